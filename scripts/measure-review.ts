// The second reader's trial, through the real server. docs/accuracy.md describes it.
//   INKLINE_BINARIES=target/release npm run measure:review -- TRIAL packets|score
// TRIAL holds:
//   library/novels/书/   the first chapters, which one model has recorded through the tools
//   later/               the chapters after those, untouched
//   planted.jsonl        another model's changes to those: {chapter, kind, before, after}, where `kind` is
//                        `typo` or a sort of contradiction, and `before` stands once in that chapter
//   packets/N.txt        written by `packets`, for a third model
//   findings/N.json      that model's findings, which `score` submits
import fs from "node:fs";
import path from "node:path";
import { Sandbox } from "../tests/support/sandbox.js";
import { entriesOf } from "./corpus.ts";
import { scoped } from "./scoped.ts";
import { BOOK } from "./story/books.ts";
import { Tally } from "./tally.ts";

interface Planted {
  chapter: number;
  kind: string;
  before: string;
  after: string;
}

interface Finding {
  kind: string;
  quote: string;
  why?: string;
  fix?: string;
}

interface Chapter {
  number: number;
  file: string;
  text: string;
  planted: Planted[];
}

type Call = <T>(tool: string, args: object) => Promise<T>;

const [trial = "", step] = process.argv.slice(2);
if (step !== "packets" && step !== "score") throw new Error("give the trial's folder, then packets or score");
const lines = fs.readFileSync(path.join(trial, "planted.jsonl"), "utf8").trim().split("\n");
const key: Planted[] = lines.map((line) => JSON.parse(line));

const lettersOf = (text: string): string => text.replace(/[^\p{L}\p{N}]/gu, "");

function withPlantings(source: string): Chapter {
  const file = path.basename(source);
  const number = Number(file.match(/\d+/)?.[0]);
  const planted = key.filter(({ chapter }) => chapter === number);
  let text = fs.readFileSync(source, "utf8");
  for (const { before, after } of planted) {
    if (text.split(before).length !== 2) throw new Error(`${file} must have this exactly once: ${before}`);
    text = text.replace(before, () => after);
  }
  return { number, file, text, planted };
}

/** Whether the quote takes in some of the letters that were changed. */
function covers(text: string, quote: string, planted: Planted): boolean {
  const [whole, quoted] = [lettersOf(text), lettersOf(quote)];
  const [before, after] = [lettersOf(planted.before), lettersOf(planted.after)];
  const shorter = Math.min(before.length, after.length);
  let head = 0;
  while (head < shorter && before[head] === after[head]) head++;
  let tail = 0;
  while (head + tail < shorter && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  const [at, quotedAt] = [whole.indexOf(after), whole.indexOf(quoted)];
  return quotedAt <= at + after.length - tail && at + head <= quotedAt + quoted.length;
}

async function writePackets(chapters: Chapter[], call: Call): Promise<void> {
  fs.mkdirSync(path.join(trial, "packets"), { recursive: true });
  for (const { number } of chapters) {
    const { text } = await call<{ text: string }>("novel_review", { chapter: number });
    fs.writeFileSync(path.join(trial, "packets", `${number}.txt`), text);
    console.log(`Chapter ${number}: ${text.length} characters`);
  }
}

/** Prints what was missed, and the findings on nothing planted, which someone must still judge. */
async function score(chapters: Chapter[], call: Call): Promise<void> {
  const tally = new Tally();
  for (const { number, text, planted } of chapters) {
    const file = path.join(trial, "findings", `${number}.json`);
    const findings: Finding[] = JSON.parse(fs.readFileSync(file, "utf8"));
    const submission = { chapter: number, action: "submit", findings };
    const { rejected } = await call<{ rejected: { n: number }[] }>("novel_review", submission);
    const accepted = findings.filter((_, at) => !rejected.some(({ n }) => n === at + 1));
    const finds = (finding: Finding, row: Planted): boolean =>
      finding.kind === (row.kind === "typo" ? "typo" : "contradiction") && covers(text, finding.quote, row);
    for (const row of planted) {
      const isFound = accepted.some((finding) => finds(finding, row));
      tally.add(row.kind === "typo" ? "Slips found" : "Contradictions found", isFound);
      if (!isFound) console.log("missed", JSON.stringify(row));
    }
    for (const finding of findings) tally.add("Findings accepted", accepted.includes(finding));
    for (const finding of accepted) {
      const isOther = !planted.some((row) => finds(finding, row));
      tally.add("Accepted findings on nothing planted", isOther);
      if (isOther) console.log("other", number, JSON.stringify(finding));
    }
  }
  tally.print("The second reader");
}

await scoped(async (scope) => {
  const box = new Sandbox(scope);
  fs.cpSync(path.join(trial, "library"), box.root, { recursive: true });
  const chapters = entriesOf(path.join(trial, "later")).map(withPlantings);
  for (const { file, text } of chapters) box.write(`novels/${BOOK}/${file}`, text);
  const server = await box.connect();
  const call: Call = <T>(tool: string, args: object) =>
    server.call(tool, { book: BOOK, ...args }) as Promise<T>;
  await (step === "packets" ? writePackets : score)(chapters, call);
});
