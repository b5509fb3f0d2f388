// Measures the name scan, the continuity check and search, through the real server. SHOW=1 prints the misses.
//   INKLINE_BINARIES=target/release npm run measure:story -- CORPUS
import fs from "node:fs";
import path from "node:path";
import { corpusFolder } from "./corpus.ts";
import { LABELLED, type Labels, mainOf, type OpenBook, withCorpusBook } from "./story/books.ts";
import { measureContinuity } from "./story/continuity.ts";
import { Tally } from "./tally.ts";

interface Question {
  book: string;
  question: string;
  quote: string;
  kind: string;
}

const corpus = corpusFolder();
const SHOWN_NAMES = 15;
const SHOWN_PASSAGES = 5;

async function measureScan(labels: Labels, book: OpenBook, tally: Tally): Promise<void> {
  const { candidates } = await book.call<{ candidates: string[] }>("novel_settings", { action: "scan" });
  const names = candidates.map((candidate) => candidate.split("（")[0] ?? "");
  const main = mainOf(labels);
  const missed = main.filter((forms) => !forms.some((form) => names.includes(form)));
  const people = [...main.flat(), ...labels.others.split(" ")];
  const strays = names.slice(0, SHOWN_NAMES).filter((name) => !people.includes(name));
  for (const person of main) tally.add("Main characters found", !missed.includes(person));
  tally.add("Books with nine in ten found", missed.length * 10 <= main.length);
  tally.add("Books with at most 2 non-names in the first 15", strays.length <= 2);
  if (process.env.SHOW)
    console.error(labels.folder, "missed", missed.join(" "), "non-names", strays.join(" "));
}

const [scan, found, alarms, answers] = [new Tally(), new Tally(), new Tally(), new Tally()];
for (const labels of LABELLED) {
  await withCorpusBook(path.join(corpus, labels.folder), async (book) => {
    await measureScan(labels, book, scan);
    await measureContinuity(labels, book, found, alarms);
  });
}
const lines = fs.readFileSync(path.join(corpus, "questions.jsonl"), "utf8").trim().split("\n");
const questions: Question[] = lines.map((line) => JSON.parse(line));
for (const name of new Set(questions.map(({ book }) => book))) {
  await withCorpusBook(path.join(corpus, "human", name), async ({ call }) => {
    for (const { question, quote, kind } of questions.filter(({ book }) => book === name)) {
      const { hits } = await call<{ hits: { sentence: string }[] }>("novel_search", {
        query: question,
        limit: SHOWN_PASSAGES,
      });
      for (const row of [`\`${kind}\` questions`, "All"])
        answers.add(
          row,
          hits.some(({ sentence }) => sentence.includes(quote)),
        );
    }
  });
}
scan.print("Name scan");
found.print("Planted contradictions found");
alarms.print("False alarms");
answers.print("Answer in the top five");
