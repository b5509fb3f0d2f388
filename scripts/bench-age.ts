// Times calls on a book with a short log and a long one, and the listing of a small library and a large one.
//   INKLINE_BINARIES=target/release npm run bench:age -- CORPUS [CHANGES]
import fs from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { SERVER } from "../tests/support/platform.js";
import { Sandbox } from "../tests/support/sandbox.js";
import { longBook, median } from "./long-book.ts";
import { scoped } from "./scoped.ts";
import { type Server, start } from "./timed-server.ts";

const [corpus, most = "100000"] = process.argv.slice(2);
const ROUNDS = 15;
const IDLE_MS = 2500;
const book = "长篇";
let serial = 0;

const editCard = (): object => ({ book, action: "update", name: "周伯", notes: `第${serial++}稿` });

async function medianOf(server: Server, tool: string, args: () => object): Promise<number> {
  const samples = [];
  for (let round = 0; round < ROUNDS; round++) samples.push((await server.time(tool, args())).ms);
  return median(samples);
}

/** The log gets copies of its last line, each a millisecond later, since making so many calls takes minutes. */
function lengthenLog(box: Sandbox, count: number): void {
  const folder = box.path(`.novel-writer/inkline/books/${book}/changes`);
  const file = `${folder}/${fs.readdirSync(folder)[0]}`;
  const lines = fs.readFileSync(file, "utf8").trimEnd().split("\n");
  const last = JSON.parse(lines.at(-1) ?? "");
  const added = Array.from({ length: count - lines.length }, (_, nth) => ({
    ...last,
    at: last.at + nth + 1,
  }));
  fs.appendFileSync(file, added.map((change) => `${JSON.stringify(change)}\n`).join(""));
}

function callsAfter(changes: number): Promise<Record<string, number>> {
  return scoped(async (scope) => {
    const chapters = longBook(corpus, 1000);
    const box = new Sandbox(scope).book(book, chapters);
    box.write(box.state, { backupFolder: null });
    await sleep(IDLE_MS);
    async function settled(work: (server: Server) => Promise<unknown>): Promise<void> {
      const server = await start(box, [SERVER]);
      await work(server);
      await sleep(IDLE_MS);
      server.stop();
    }
    await settled((server) => server.time("novel_settings", { book, action: "add", name: "周伯" }));
    await settled((server) => server.time("novel_settings", editCard()));
    lengthenLog(box, changes);
    await settled((server) => server.time("novel_settings", editCard()));
    const server = await start(box, [SERVER]);
    const newChapter = (): object => ({ book, content: `${chapters[7]}第${serial++}遍。` });
    const figures = {
      "First call of a process": (await server.time("novel_chapters", { book })).ms,
      "`novel_style_check`": await medianOf(server, "novel_style_check", () => ({ book, chapter: "500" })),
      "`novel_new_chapter`": await medianOf(server, "novel_new_chapter", newChapter),
      "`novel_settings` update": await medianOf(server, "novel_settings", editCard),
      "`novel_changes`": await medianOf(server, "novel_changes", () => ({ book })),
    };
    server.stop();
    return figures;
  });
}

function listing(count: number): Promise<number> {
  return scoped(async (scope) => {
    const box = new Sandbox(scope);
    const chapters = longBook(corpus, count * 5);
    for (let nth = 0; nth < count; nth++) box.book(`第${nth}部`, chapters.slice(nth * 5, nth * 5 + 5));
    await sleep(IDLE_MS);
    const server = await start(box, [SERVER]);
    const ms = await medianOf(server, "novel_books", () => ({}));
    server.stop();
    return ms;
  });
}

const short = await callsAfter(100);
const long = await callsAfter(Number(most));
console.log(`| ms | After 100 changes | After ${most} |\n|---|---|---|`);
for (const [name, ms] of Object.entries(short))
  console.log(`| ${name} | ${ms.toFixed(1)} | ${long[name]?.toFixed(1)} |`);
for (const count of [20, 200])
  console.log(`\n\`novel_books\` with ${count} books: ${(await listing(count)).toFixed(1)} ms`);
