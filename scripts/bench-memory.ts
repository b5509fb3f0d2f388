// Times the brief on a book of 1,000 chapters, before and after 20,000 facts are recorded.
//   INKLINE_BINARIES=target/release npm run bench:memory -- CORPUS
// INKLINE_EARLIER names another `inkline-mcp` to time on the book without facts.
import { setTimeout as sleep } from "node:timers/promises";
import { SERVER } from "../tests/support/platform.js";
import { Sandbox } from "../tests/support/sandbox.js";
import { longBook, median, writeRecords } from "./long-book.ts";
import { scoped } from "./scoped.ts";
import { type Server, start } from "./timed-server.ts";

const CHAPTERS = 1000;
const FACTS_A_CALL = 200;
const ROUNDS = 5;
const IDLE_MS = 2500;
const book = "长篇";
const chapters = longBook(process.argv[2], CHAPTERS);

const namesIn = (box: Sandbox): string[] =>
  box.json(`.novel-writer/settings/${book}.json`).characters.map(({ name }: { name: string }) => name);

/** Every tenth chapter gets the facts of ten, since a thousand calls take minutes. */
async function recordFacts(box: Sandbox, server: Server): Promise<void> {
  const names = namesIn(box);
  for (let at = 0; at < CHAPTERS; at += 10) {
    const quotes = chapters[at]?.match(/\p{sc=Han}{5,20}/gu) ?? [];
    const facts = Array.from({ length: FACTS_A_CALL }, (_, nth) => {
      const quote = quotes[nth % quotes.length];
      return { about: names[(at + nth * nth) % names.length], text: `${quote}（${nth}）`, quote };
    });
    const { ms, text } = await server.time("novel_record", { book, chapter: at + 1, facts });
    if (at + 10 === CHAPTERS)
      console.log(`The last novel_record took ${ms.toFixed()} ms: ${text.slice(0, 150)}`);
  }
}

async function inProcess<T>(box: Sandbox, program: string, work: (server: Server) => Promise<T>): Promise<T> {
  const server = await start(box, [program]);
  const result = await work(server);
  await sleep(IDLE_MS);
  server.stop();
  return result;
}

async function briefs(box: Sandbox, program: string): Promise<Record<string, number>> {
  const plan = namesIn(box).slice(0, 5).join("和");
  const samples: Record<string, number[]> = {};
  const note = (name: string, figure: number): unknown => (samples[name] ??= []).push(figure);
  for (let round = 0; round < ROUNDS; round++) {
    await inProcess(box, program, async (server) => {
      const brief = (): ReturnType<Server["time"]> => server.time("novel_chapter_brief", { book, plan });
      note("First call of a process, ms", (await brief()).ms);
      note("Again, ms", (await brief()).ms);
      const content = `${chapters[round]}${performance.now()}`;
      note("`novel_new_chapter`, ms", (await server.time("novel_new_chapter", { book, content })).ms);
      const { ms, text } = await brief();
      note("After that chapter, ms", ms);
      note("Characters", text.length);
    });
  }
  return Object.fromEntries(Object.entries(samples).map(([name, figures]) => [name, median(figures)]));
}

function measure(program: string, hasFacts: boolean): Promise<Record<string, number>> {
  return scoped(async (scope) => {
    const box = new Sandbox(scope).book(book, chapters);
    box.write(box.state, { backupFolder: null });
    writeRecords(box, book, chapters, 100);
    await sleep(IDLE_MS);
    const warm = (server: Server): Promise<unknown> => server.time("novel_chapter_brief", { book });
    await inProcess(box, program, warm);
    if (hasFacts) await inProcess(box, program, (server) => recordFacts(box, server));
    await inProcess(box, program, warm);
    return briefs(box, program);
  });
}

const earlier = process.env.INKLINE_EARLIER;
console.table({
  ...(earlier && { Earlier: await measure(earlier, false) }),
  "No facts": await measure(SERVER, false),
  "20,000 facts": await measure(SERVER, true),
});
