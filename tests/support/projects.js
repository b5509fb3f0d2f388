// Project folders as authors and other writing tools keep them.
import fs from "node:fs";
import path from "node:path";
import { SAMPLE, Sandbox } from "./sandbox.js";

const TITLES = ["借伞", "还伞", "夜渡", "旧灯", "二叔", "三更天"];
const NOTES = "# 笔记\n\n- 主角：阿蒲\n- 地点：渡口\n- 节奏：慢\n\n| 项 | 分 |\n|---|---|\n| 人物 | 8 |\n";
const padded = (number, width) => String(number).padStart(width, "0");
const volumeOf = (number) => (number <= 3 ? 1 : 2);

/** What any project may have besides. */
export const CLUTTER = {
  "README.md": NOTES,
  "版本备份/V1.2/正文/第1章-借伞.md": SAMPLE[0],
  "版本备份/V1.2/正文/第2章-还伞.md": SAMPLE[1],
  "废稿/第3章-旧.md": SAMPLE[10],
  "_archived_drafts/ch04.md": SAMPLE[11],
};

/** Where chapter n lies, what lies beside the chapters, and where a seventh called 开船 belongs. */
export const LAYOUTS = [
  {
    chapter: (n, title) => `正文/第${padded(n, 4)}章-${title}.md`,
    beside: { "大纲/第1卷-大纲.md": NOTES, "设定集/人物.md": NOTES, "审查报告/第1章审查报告.md": NOTES },
    next: "正文/第0007章-开船.md",
  },
  { chapter: (n, title) => `正文/第${volumeOf(n)}卷/第${n}章-${title}.md`, next: "正文/第2卷/第7章-开船.md" },
  {
    chapter: (n, title) => `books/渡口/chapters/${padded(n, 4)}_${title}.md`,
    beside: Object.fromEntries(
      [1, 2, 3, 4, 5, 6, 7, 8].map((n) => [`books/渡口/story/snapshots/${n}/state.md`, NOTES]),
    ),
    next: "books/渡口/chapters/0007_开船.md",
  },
  { chapter: (n, title) => `chapters/${n}.${title}.md`, next: "chapters/7.开船.md" },
  {
    chapter: (n, title) => `chapters/001-100/chapter${n}_${title}.md`,
    next: "chapters/001-100/chapter7_开船.md",
  },
  { chapter: (n) => `Vol${volumeOf(n)}/ch${padded(n, 2)}.md`, next: "Vol2/ch07.md" },
  {
    chapter: (n, title) => `卷${"一二"[volumeOf(n) - 1]}/第0${n}章_${title}.md`,
    next: "卷二/第07章_开船.md",
  },
  {
    chapter: (n, title) => `drafts/volume_01/ch00${n}_${title}.md`,
    beside: { "drafts/volume_01/ch001_status.md": NOTES, "drafts/volume_01/progress.md": NOTES },
    next: "drafts/volume_01/ch007_开船.md",
  },
  {
    chapter: (n) => `chapters/ch0${n}/正文.md`,
    beside: { "chapters/ch01/outline.md": NOTES, "chapters/ch02/draft.md": SAMPLE[12] },
    next: "chapters/ch07/正文.md",
  },
  { chapter: (n, title) => `0${n} ${title}.txt`, next: "07 开船.txt" },
];

/** A sandbox whose root is the project 渡口, with six chapters and no `novels/`. */
export function inProject(test, chapter, others = {}, name = "渡口") {
  const box = new Sandbox(test);
  box.root = path.join(box.home, name);
  TITLES.forEach((title, at) => box.write(chapter(at + 1, title), SAMPLE[at]));
  for (const [file, text] of Object.entries(others)) box.write(file, text);
  return box;
}

/** Every file but Inkline's own, with its text. */
export function manuscriptsOf(box) {
  const files = fs.readdirSync(box.root, { recursive: true }).map((file) => file.replaceAll("\\", "/"));
  const isTheirs = (file) => !file.startsWith(".novel-writer") && fs.statSync(box.path(file)).isFile();
  return Object.fromEntries(
    files
      .filter(isTheirs)
      .sort()
      .map((file) => [file, box.read(file)]),
  );
}
