// Times every tool on a very long book with many records, each in a new process, and measures its reply.
//   INKLINE_BINARIES=target/release npm run bench:scale -- CORPUS [CHAPTERS THREADS]
import fs from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { Sandbox } from "../tests/support/sandbox.js";
import { corpusFolder } from "./corpus.ts";
import { longBook, median, writeRecords } from "./long-book.ts";
import { scoped } from "./scoped.ts";

const [chapterCount, threadCount] = [Number(process.argv[3] ?? 3000), Number(process.argv[4] ?? 500)];
const book = "长篇";
const chapters = longBook(corpusFolder(), chapterCount);
const CALLS: [string, object][] = [
  ["novel_chapters", {}],
  ["novel_chapter_brief", {}],
  ["novel_chapter_brief", { budget: "full" }],
  ["novel_new_chapter", { content: `${chapters[7]}又一遍。` }],
  ["novel_style_report", {}],
  ["novel_style_check", { chapter: 500 }],
  ["novel_fix_plan", { chapter: 500 }],
  ["novel_baseline", { action: "timeline" }],
  ["novel_baseline", { action: "suggest" }],
  ["novel_search", { query: "忽然" }],
  ["novel_search", { query: "老太太为什么不肯让他出门" }],
  ["novel_continuity_check", {}],
  ["novel_plot", { action: "scan" }],
  ["novel_plot", { action: "graph" }],
  ["novel_settings", { action: "list" }],
  ["novel_settings", { action: "scan" }],
  ["novel_summary", {}],
  ["novel_outline", { action: "read", file: "outline" }],
  ["novel_lexicon", { action: "audit" }],
  ["novel_lexicon", { action: "scan" }],
  ["novel_proofread", {}],
  ["novel_replace", { find: "祥子", replace: "阿祥", action: "apply" }],
  ["novel_export", { format: "epub" }],
  ["novel_export", { format: "docx" }],
  ["novel_arrange", { action: "insert", after: 0 }],
  ["novel_diagnose", {}],
  ["novel_delete_book", {}],
];

await scoped(async (scope) => {
  const box = new Sandbox(scope).book(book, chapters);
  writeRecords(box, book, chapters, threadCount);
  await sleep(2500);
  const time = async (tool: string, args: object): Promise<{ ms: number; chars: number }> => {
    const { client, raw } = await box.connect();
    const began = performance.now();
    const { content, structuredContent, isError } = await raw(tool, { book, ...args });
    const ms = performance.now() - began;
    await client.close();
    const [{ text }] = content as [{ text: string }];
    if (isError) throw new Error(text);
    return { ms, chars: Math.max(text.length, JSON.stringify(structuredContent).length) };
  };
  const colds = [];
  for (let round = 0; round < 3; round++) {
    fs.rmSync(box.path(".novel-writer/inkline"), { recursive: true, force: true });
    colds.push((await time("novel_chapters", {})).ms);
  }
  const cold = median(colds);
  console.log(`A cold read of ${chapterCount} chapters takes ${cold.toFixed(0)} ms.\n`);
  console.log("| Call | ms | Cold reads | Reply, characters |\n|---|---|---|---|");
  for (const [tool, args] of CALLS) {
    const { ms, chars } = await time(tool, args);
    const words = Object.values(args).filter((value) => String(value).length < 15);
    console.log(
      `| \`${tool}\` ${words.join(" ")} | ${ms.toFixed(0)} | ${(ms / cold).toFixed(1)} | ${chars} |`,
    );
  }
});
