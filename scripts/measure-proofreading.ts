// Proofreads corpus books as they are, and again with slips planted, through the real server.
// SHOW=1 prints each finding in an untouched book, and each slip that was missed.
//   INKLINE_BINARIES=target/release npm run measure:proofreading -- CORPUS
import path from "node:path";
import { Sandbox } from "../tests/support/sandbox.js";
import { chaptersOf, corpusFolder, entriesOf } from "./corpus.ts";
import { median } from "./long-book.ts";
import { PLANTS, SENSITIVE } from "./proofreading/slips.ts";
import { random } from "./random.ts";
import { scoped } from "./scoped.ts";
import { Tally } from "./tally.ts";

interface Proofread {
  wordCount: number;
  total: number;
  notes: string[];
  findings: { key: string; quote: string; detail: string }[];
}

const TRIALS_A_KIND = 10;
const PER_CHARS = 3000;
const book = "书";
const found = new Tally();

async function plantAll(paragraphs: string[], read: (text: string) => Promise<Proofread>): Promise<void> {
  for (const [kind, plant] of Object.entries(PLANTS)) {
    for (let trial = 0, tries = 0; trial < TRIALS_A_KIND && tries < paragraphs.length; tries++) {
      const paragraph = paragraphs[random(paragraphs.length)] ?? "";
      const spoilt = plant(paragraph);
      if (!spoilt) continue;
      const [before, after] = [await read(paragraph), await read(spoilt)];
      // It is off for an author who writes 的 by habit.
      if (kind.startsWith("的") && after.notes.length) break;
      trial++;
      const isFound = after.total > before.total;
      for (const row of [kind, "All"]) found.add(row, isFound);
      const place = [...spoilt].findIndex((character, at) => character !== [...paragraph][at]);
      if (!isFound && process.env.SHOW)
        console.error("missed", kind, spoilt.slice(Math.max(place - 10, 0), place + 10));
    }
  }
}

async function measure(folder: string): Promise<Proofread> {
  return scoped(async (scope) => {
    const chapters = chaptersOf(folder);
    const box = new Sandbox(scope).book(book, chapters);
    box.write(".novel-writer/inkline/sensitive-words.txt", SENSITIVE.join("\n"));
    const server = await box.connect();
    const read = (args: object): Promise<Proofread> =>
      server.call("novel_proofread", { book, ...args }) as Promise<Proofread>;
    const whole = await read({});
    while (whole.findings.length < whole.total && process.env.SHOW && whole.findings.length < 200)
      whole.findings.push(...(await read({ offset: whole.findings.length + 1 })).findings);
    for (const { key, detail, quote } of process.env.SHOW ? whole.findings : [])
      console.error(key, detail, quote);
    await plantAll(chapters.join("\n").split("\n"), (text) => read({ text }));
    return whole;
  });
}

console.log(`| Book | Characters | Findings | In ${PER_CHARS} characters |\n|---|---|---|---|`);
for (const part of ["human", "model"]) {
  const rates: number[] = [];
  for (const folder of entriesOf(path.join(corpusFolder(), part))) {
    const { wordCount, total } = await measure(folder);
    console.log(
      `| ${path.basename(folder)} | ${wordCount} | ${total} | ${((PER_CHARS * total) / wordCount).toFixed(2)} |`,
    );
    rates.push((PER_CHARS * total) / wordCount);
  }
  console.log(`| Median of ${part}/ | | | ${median(rates).toFixed(2)} |`);
}
found.print("Planted slips found");
