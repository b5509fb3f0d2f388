// Turns clean chapters into one file, with the noise that downloaded novels have.
import { oneIn, pick, random } from "../random.ts";
import { inChinese, type Style, titleFrom } from "./headings.ts";

/** A piece is right if it starts after the story before it has ended, and not after its heading. */
export interface Boundary {
  earliest: number;
  latest: number;
  number: number;
}

export interface Dressed {
  text: string;
  boundaries: Boundary[];
  noises: Noise[];
}

const NOISES = [
  "Advertisements",
  "A contents list",
  "Numbered lists in the story",
  "Headings printed twice",
  "A missing chapter",
  "Volumes",
  "A preface and an afterword",
  "HTML",
] as const;
type Noise = (typeof NOISES)[number];

const ADVERTISEMENTS = [
  "（本章完）",
  "（本章未完，请点击下一页继续阅读）",
  "更多精彩小说请访问 www.example.com",
  "求月票，求推荐票！",
];
const LIST_ITEMS = ["天黑以前回来。", "不许跟生人说话。", "钱要分两处放。", "带上伞"];
const CHAPTERS_A_VOLUME = 5;

export function dress(chapters: string[], style: Style): Dressed {
  const noises = NOISES.filter(() => oneIn(4));
  const has = (noise: Noise): boolean => noises.includes(noise);
  const [lineEnd, indent] = [pick(["\n", "\r\n", "\n\n", "\r\n\r\n"]), pick(["", "　　", "    "])];
  const [headingIndent, gap] = [pick(["", "", indent]), pick(["", lineEnd])];
  const missing = has("A missing chapter") && style.isNumbered ? 2 + random(chapters.length - 3) : -1;
  const headings = chapters.map((chapter, at) => style.heading(at + 1, titleFrom(chapter)));
  const boundaries: Boundary[] = [];
  let text = "";

  const addLine = (line: string): void => void (text += line + lineEnd);
  const addParagraph = (words: string): void =>
    addLine(has("HTML") ? `<p>&nbsp;&nbsp;${words}</p>` : indent + words);

  if (has("A preface and an afterword")) {
    addLine("内容简介");
    addParagraph("一个人离开了家，很久以后又回来了。这本书写的就是中间的事。");
  }
  if (has("A contents list")) ["目录", ...headings].forEach(addLine);
  for (const [at, chapter] of chapters.entries()) {
    if (at === missing) continue;
    const earliest = text.length;
    if (has("Advertisements") && at > 0) addLine(pick(ADVERTISEMENTS));
    if (has("Volumes") && at % CHAPTERS_A_VOLUME === 0)
      addLine(`第${inChinese(at / CHAPTERS_A_VOLUME + 1)}卷 远行`);
    text += gap + headingIndent;
    boundaries.push({ earliest, latest: text.length, number: at + 1 });
    addLine(headings[at] ?? "");
    if (has("Headings printed twice")) addLine(headings[at] ?? "");

    const paragraphs = chapter.split("\n").filter((line) => line.trim());
    if (has("Numbered lists in the story") && oneIn(3)) {
      const items = LIST_ITEMS.slice(0, 2 + random(3)).map((item, nth) => `${nth + 1}、${item}`);
      paragraphs.splice(1 + random(Math.max(1, paragraphs.length - 1)), 0, "纸上写着：", ...items);
    }
    paragraphs.forEach(addParagraph);
  }
  if (has("A preface and an afterword")) {
    addLine("后记");
    addParagraph("这本书写了两年，谢谢每一位读到这里的人。");
  }
  return { text, boundaries, noises };
}
