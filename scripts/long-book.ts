import fs from "node:fs";
import path from "node:path";
import type { Sandbox } from "../tests/support/sandbox.js";
import { pick } from "./random.ts";

const CHAPTER_CHARS = 3000;
const CHARACTERS = 200;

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

/** Cards for speakers in the text, threads made of its clauses, and a summary and an outline line for each chapter. */
export function writeRecords(box: Sandbox, book: string, chapters: string[], threadCount: number): void {
  const speakers = new Set(chapters.join("").match(/(?<=[。\n”])\p{sc=Han}{2,3}(?=笑?道：)/gu));
  const clause = (text: string): string => pick(text.match(/\p{sc=Han}{8,20}/gu) ?? ["雨停了"]);
  const characters = [...speakers]
    .slice(0, CHARACTERS)
    .map((name) => ({ name, description: clause(pick(chapters)) }));
  const entries = Array.from({ length: threadCount }, (_, at) => {
    const planted = at % chapters.length;
    return {
      id: `p${at}`,
      status: "open",
      content: clause(chapters[planted] ?? ""),
      chapter: `第${planted + 1}章`,
      dueChapter: `第${planted + 50}章`,
    };
  });
  const summaries = chapters.map((text, at) => ({ chapter: `第${at + 1}章`, summary: text.slice(10, 110) }));
  box.write(`.novel-writer/settings/${book}.json`, { characters });
  box.write(`.novel-writer/plots/${book}.json`, { entries });
  box.write(`.novel-writer/summaries/${book}.json`, { summaries });
  box.write(
    `novels/创作资料/${book}/剧情大纲.md`,
    chapters.map((text, at) => `- ${at + 1} ${clause(text)}\n`).join(""),
  );
}

export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1] ?? NaN;
}
