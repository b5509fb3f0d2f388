// Measures the name scan and the continuity check, through the real server. SHOW=1 prints the misses.
//   INKLINE_BINARIES=target/release npm run measure:story -- CORPUS
import path from "node:path";
import { corpusFolder } from "./corpus.ts";
import { LABELLED, type Labels, mainOf, type OpenBook, withCorpusBook } from "./story/books.ts";
import { measureAlarms } from "./story/continuity.ts";
import { Tally } from "./tally.ts";

const corpus = corpusFolder();
const SHOWN_NAMES = 15;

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
  const ticked = names.filter((_, at) => !/拿不准|也许/.test(candidates[at] ?? ""));
  const unlabelled = ticked.filter((name) => !people.includes(name));
  for (const forms of main)
    tally.add(
      "Main characters ticked",
      forms.some((form) => ticked.includes(form)),
    );
  for (const name of ticked.filter((name) => names.indexOf(name) < SHOWN_NAMES))
    tally.add("Ticked names in the first 15 that are people", people.includes(name));
  if (process.env.SHOW)
    console.error(labels.folder, "missed", ...missed, "non-names", ...strays, "ticked", ...unlabelled);
}

const [scan, alarms] = [new Tally(), new Tally()];
for (const labels of LABELLED) {
  await withCorpusBook(path.join(corpus, labels.folder), async (book) => {
    await measureScan(labels, book, scan);
    await measureAlarms(labels, book, alarms);
  });
}
scan.print("Name scan");
alarms.print("False alarms");
