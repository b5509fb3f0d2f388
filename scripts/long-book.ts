import fs from "node:fs";
import path from "node:path";

const CHAPTER_CHARS = 3000;

/** Chapters of about 3,000 characters from a corpus folder's human books, going round again if they run out. */
export function longBook(corpus: string | undefined, count: number): string[] {
  if (!corpus) throw new Error("give the corpus folder as the first argument");
  const human = path.join(corpus, "human");
  const files = fs
    .readdirSync(human, { recursive: true, encoding: "utf8" })
    .filter((file) => file.endsWith(".md"));
  const paragraphs = files
    .sort()
    .flatMap((file) => fs.readFileSync(path.join(human, file), "utf8").match(/.{1,900}/gu) ?? []);
  let [next, written] = [0, 0];
  return Array.from({ length: count }, (_, at) => {
    let chapter = `# 第${at + 1}章\n\n`;
    while (written + chapter.length < (at + 1) * CHAPTER_CHARS)
      chapter += `${paragraphs[next++ % paragraphs.length]}\n\n`;
    written += chapter.length;
    return chapter;
  });
}

export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1] ?? NaN;
}
