// Proofreads real typing slips and the corpus novels through the real server.
// It prints the figures, and on stderr the fixes that only reading can judge.
//   INKLINE_BINARIES=target/release npm run measure:proofreading -- CORPUS 2> to-read.tsv
import fs from "node:fs";
import path from "node:path";
import { gunzipSync } from "node:zlib";
import { Sandbox } from "../tests/support/sandbox.js";
import { chaptersOf, corpusFolder, entriesOf } from "./corpus.ts";
import { median } from "./long-book.ts";
import { random } from "./random.ts";
import { scoped } from "./scoped.ts";
import { Tally } from "./tally.ts";

interface Finding {
  key: string;
  quote: string;
  found: string;
  fix?: string;
}

interface Proofread {
  wordCount: number;
  total: number;
  findings: Finding[];
}

type Reader = (args: object) => Promise<Proofread>;

const SAMPLE_SIZE = 200;
const PER_CHARS = 3000;
const PUNCTUATION = ["half_width", "doubled_mark", "unpaired"];
const book = "书";

function withBook<T>(chapters: string[], work: (read: Reader) => Promise<T>): Promise<T> {
  return scoped(async (scope) => {
    const server = await new Sandbox(scope).book(book, chapters).connect();
    return work((args) => server.call("novel_proofread", { book, ...args }) as Promise<Proofread>);
  });
}

function printToRead(source: string, { key, found, fix, quote }: Finding): void {
  console.error([source, key, found, fix, quote].join("\t"));
}

/** Where the finding starts in its sentence: its quote has up to twelve characters before it. */
function startOf({ quote, found }: Finding, typed: string): number {
  const quoteStarts = typed.indexOf(quote);
  const lead = quoteStarts > 0 ? [...quote].slice(0, 12).join("").length : quote.indexOf(found);
  return quoteStarts + lead;
}

async function measureTypos(read: Reader): Promise<void> {
  const table = gunzipSync(fs.readFileSync(path.join(corpusFolder(), "typos.tsv.gz"))).toString();
  const tally = new Tally();
  for (const row of table.trimEnd().split("\n")) {
    const [typed = "", corrected = ""] = row.split("\t");
    const flagged = new Set<number>();
    const mended = new Set<number>();
    for (const finding of (await read({ text: typed })).findings) {
      const { key, found, fix } = finding;
      if (PUNCTUATION.includes(key) || key === "contact") {
        if (fix) printToRead("typos", finding);
        continue;
      }
      const start = startOf(finding, typed);
      const labelled = corrected.slice(start, start + found.length);
      for (let at = start; at < start + found.length; at++) {
        flagged.add(at);
        if (fix === labelled) mended.add(at);
      }
      if (fix) tally.add("Fixes to words that are the label's", fix === labelled);
      else tally.add("Hints about words that are on a labelled slip", found !== labelled);
      if (fix && fix !== labelled) printToRead("typos", finding);
    }
    for (let at = 0; at < typed.length; at++) {
      if (typed[at] === corrected[at]) continue;
      tally.add("Wrong characters found", flagged.has(at));
      tally.add("Wrong characters that a fix mends", mended.has(at));
    }
  }
  tally.print("Real typing slips");
}

/** The rules were adjusted on the odd-numbered chapters, so only the even ones are read. */
function proofreadNovel(folder: string): Promise<Proofread> {
  const unseen = chaptersOf(folder).filter((_, at) => at % 2 === 1);
  return withBook(unseen, async (read) => {
    const whole: Proofread = { wordCount: 0, total: 0, findings: [] };
    for (let number = 1; number <= unseen.length; number++) {
      const chapters = [String(number)];
      const { wordCount, total, findings } = await read({ chapters });
      while (findings.length < total)
        findings.push(...(await read({ chapters, offset: findings.length + 1 })).findings);
      whole.wordCount += wordCount;
      whole.total += total;
      whole.findings.push(...findings);
    }
    return whole;
  });
}

/** Each book and kind gives one in turn, or one book's commas would fill the sample. */
function printSample(groups: Map<string, Finding[]>): void {
  const turns = [...groups];
  for (let printed = 0; printed < SAMPLE_SIZE; printed++) {
    const turn = turns.shift();
    if (!turn) return;
    const [name, fixes] = turn;
    for (const fix of fixes.splice(random(fixes.length), 1)) printToRead(name, fix);
    if (fixes.length) turns.push(turn);
  }
}

await withBook(["雨停了。"], measureTypos);

console.log(`\n| Findings in ${PER_CHARS} characters | Median book | Least | Most |\n|---|---|---|---|`);
const fixesByGroup = new Map<string, Finding[]>();
for (const part of ["human", "model"]) {
  const rates: number[] = [];
  for (const folder of entriesOf(path.join(corpusFolder(), part))) {
    const { wordCount, total, findings } = await proofreadNovel(folder);
    rates.push((PER_CHARS * total) / wordCount);
    for (const finding of findings.filter(({ fix }) => fix)) {
      const group = `${path.basename(folder)} ${finding.key}`;
      if (!fixesByGroup.has(group)) fixesByGroup.set(group, []);
      fixesByGroup.get(group)?.push(finding);
    }
  }
  const figures = [median(rates), Math.min(...rates), Math.max(...rates)];
  console.log(`| ${rates.length} ${part} | ${figures.map((rate) => rate.toFixed(2)).join(" | ")} |`);
}
printSample(fixesByGroup);
