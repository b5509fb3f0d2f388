// Times inkline-mcp over stdio, beside dsh-novel-writer if a command that starts it is given.
//   INKLINE_BINARIES=target/release npm run bench -- CORPUS [COMMAND…]
// INKLINE_EARLIER names the inkline-mcp of an earlier release, to be timed too.
import fs from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { SERVER } from "../tests/support/platform.js";
import { chapterFile, Sandbox } from "../tests/support/sandbox.js";
import { longBook, median } from "./long-book.ts";
import { scoped } from "./scoped.ts";
import { start } from "./timed-server.ts";

type Figures = Record<string, number>;

const [corpus, ...rival] = process.argv.slice(2);
const ROUNDS = 5;
const book = "长篇";

/** Each round is a new process with no cache: one call, an edit to one chapter, the same call again. */
function measure(command: string[], chapters: string[]): Promise<Figures> {
  return scoped(async (scope) => {
    const box = new Sandbox(scope).book(book, chapters);
    box.write(box.state, { features: { semanticEmbedding: false } });
    // An author's chapters are older than the moment in which a file's stamp cannot be trusted.
    await sleep(2500);
    const samples: Record<string, number[]> = {};
    const record = (name: string, value: number): number => (samples[name] ??= []).push(value);
    // Each new chapter has a text of its own, since one sent again is not saved.
    let saved = 0;
    const calls = {
      novel_new_chapter: () => ({ book, content: `${chapters[7]}第${saved++}遍。` }),
      novel_style_check: () => ({ book, chapter: "500" }),
    };
    for (let round = 0; round < ROUNDS; round++) {
      for (const [tool, args] of Object.entries(calls)) {
        fs.rmSync(box.path(".novel-writer"), { recursive: true, force: true });
        const server = await start(box, command);
        record("Start to `initialize` answered, ms", server.startMs);
        record(`\`${tool}\`, no cache, ms`, (await server.time(tool, args())).ms);
        fs.appendFileSync(box.path(`novels/${book}/${chapterFile(300)}`), "雨停了。\n");
        record(`\`${tool}\`, one chapter edited, ms`, (await server.time(tool, args())).ms);
        record("Peak memory, MB", server.stop());
      }
    }
    return Object.fromEntries(
      Object.entries(samples).map(([name, values]) => [
        name,
        name.startsWith("Peak") ? Math.max(...values) : median(values),
      ]),
    );
  });
}

function otherFigures(chapters: string[]): Promise<Figures> {
  return scoped(async (scope) => {
    const box = new Sandbox(scope).book(book, chapters);
    const figures: Figures = {};
    for (const preset of ["all", "writing"]) {
      const server = await start(box, [SERVER, "--preset", preset]);
      const definitions = (await server.ask("tools/list", {})).tools.map(
        ({ name, description, inputSchema }) => ({ name, description, inputSchema }),
      );
      figures[`Tool definitions, preset ${preset}, characters`] = JSON.stringify(definitions).length;
      for (const tool of preset === "all"
        ? ["novel_chapters", "novel_style_report", "novel_chapter_brief", "novel_style_check"]
        : []) {
        const args = tool === "novel_style_check" ? { book, chapter: "500" } : { book };
        figures[`\`${tool}\` reply, characters`] = (await server.time(tool, args)).text.length;
      }
      server.stop();
    }
    const source = Buffer.from(
      [...chapters, ...chapters].map((text, at) => text.replace(/^.*/, `第${at + 1}章`)).join(""),
    );
    box.write("novels/整本.txt", source.subarray(0, source.lastIndexOf("\n", 10 * 2 ** 20)));
    const previews = [];
    for (let round = 0; round < ROUNDS; round++) {
      const server = await start(box, [SERVER]);
      previews.push((await server.time("novel_split", { novel_name: "整本" })).ms);
      figures["`novel_split` preview of 10 MB, peak MB"] = server.stop();
    }
    return { ...figures, "`novel_split` preview of 10 MB, ms": median(previews) };
  });
}

/** Every file is renamed and every heading rewritten, and each chapter has a summary to carry along. */
function insertAtFront(chapters: string[]): Promise<number> {
  return scoped(async (scope) => {
    const box = new Sandbox(scope).book(book, chapters);
    const summaries = chapters.map((_, at) => ({ chapter: `第${at + 1}章`, summary: "雨停了。".repeat(25) }));
    box.write(`.novel-writer/summaries/${book}.json`, { summaries });
    const server = await start(box, [SERVER]);
    const samples = [];
    for (let round = 0; round < ROUNDS; round++) {
      await server.time("novel_chapters", { book });
      samples.push((await server.time("novel_arrange", { book, action: "insert", after: 0 })).ms);
    }
    server.stop();
    return median(samples);
  });
}

/** In a book that the server has already opened. */
function searches(chapters: string[]): Promise<Figures> {
  return scoped(async (scope) => {
    const box = new Sandbox(scope).book(book, chapters);
    await sleep(2500);
    const server = await start(box, [SERVER]);
    await server.time("novel_chapters", { book });
    const figures: Figures = {};
    for (const [kind, query] of Object.entries({ word: "忽然", question: "老太太为什么不肯让他出门" })) {
      const samples = [];
      for (let round = 0; round < ROUNDS; round++)
        samples.push((await server.time("novel_search", { book, query })).ms);
      figures[`\`novel_search\` for a ${kind} in a million characters, ms`] = median(samples);
    }
    server.stop();
    return figures;
  });
}

const thousand = longBook(corpus, 1000);
const ours = await measure([SERVER], thousand);
const theirs = rival.length ? await measure(rival, thousand) : {};
const earlier = process.env.INKLINE_EARLIER ? await measure([process.env.INKLINE_EARLIER], thousand) : {};
const tenfold = await measure([SERVER], longBook(corpus, 10_000));
console.log("| | Inkline | dsh-novel-writer | Ratio | Earlier release | Ratio | 10,000 chapters | Growth |");
console.log("|---".repeat(8) + "|");
for (const [name, value] of Object.entries(ours)) {
  const beside = (other = NaN): string => `${other.toFixed(0)} | ${(other / value).toFixed(1)}×`;
  const others = [theirs, earlier, tenfold].map((figures) => beside(figures[name]));
  console.log(`| ${name} | ${value.toFixed(1)} | ${others.join(" | ")} |`);
}
console.log("\n| | Inkline |\n|---|---|");
const others = { ...(await otherFigures(thousand)), ...(await searches(longBook(corpus, 334))) };
others["`novel_arrange`, inserting at the front of 3,000 chapters, ms"] = await insertAtFront(
  longBook(corpus, 3000),
);
for (const [name, value] of Object.entries(others)) console.log(`| ${name} | ${value.toFixed(0)} |`);
