// Dresses corpus books in random headings and noise, and splits them with the real server.
// SHOW=FOLDER keeps each novel that was split wrongly.
//   INKLINE_BINARIES=target/release npm run measure:splitting -- CORPUS
import fs from "node:fs";
import path from "node:path";
import { Sandbox } from "../tests/support/sandbox.js";
import { chaptersOf, corpusFolder, entriesOf } from "./corpus.ts";
import { random } from "./random.ts";
import { scoped } from "./scoped.ts";
import { type Boundary, dress } from "./splitting/dress.ts";
import { randomStyle } from "./splitting/headings.ts";
import { Tally } from "./tally.ts";

interface Piece {
  kind: string;
  number: number | null;
  raw: string;
  start: number;
}

const TRIALS_A_BOOK = 20;
const [FEWEST_CHAPTERS, MOST_CHAPTERS] = [6, 30];

async function split(text: string): Promise<{ method: string; pieces: Piece[] }> {
  return scoped(async (scope) => {
    const box = new Sandbox(scope);
    box.write("novels/书.txt", text);
    const server = await box.connect();
    const { method } = await server.call("novel_split", { novel_name: "书", action: "apply" });
    const pieces: Piece[] = [];
    let start = 0;
    for (const line of box.read("chapters/书/index.jsonl").trim().split("\n")) {
      const { kind, number, raw_file } = JSON.parse(line);
      const raw = box.read(`chapters/书/${path.basename(raw_file)}`);
      pieces.push({ kind, number, raw, start });
      start += raw.length;
    }
    return { method, pieces };
  });
}

function isExact(pieces: Piece[], boundaries: Boundary[]): boolean {
  const chapters = pieces.filter(({ kind }) => kind === "chapter");
  const fits = ({ earliest, latest, number }: Boundary, at: number): boolean => {
    const chapter = chapters[at];
    return chapter?.number === number && earliest <= chapter.start && chapter.start <= latest;
  };
  const [first, last] = [boundaries[0]?.latest ?? 0, boundaries.at(-1)?.latest ?? 0];
  const isInside = ({ kind, start }: Piece): boolean => kind !== "chapter" && first < start && start < last;
  return chapters.length === boundaries.length && boundaries.every(fits) && !pieces.some(isInside);
}

const [byStyle, byNoise, overall] = [new Tally(), new Tally(), new Tally()];
const books = ["human", "model"].flatMap((part) => entriesOf(path.join(corpusFolder(), part)));
for (const book of books) {
  const all = chaptersOf(book);
  if (all.length < FEWEST_CHAPTERS) continue;
  for (let trial = 0; trial < TRIALS_A_BOOK; trial++) {
    const count = Math.min(all.length, FEWEST_CHAPTERS + random(MOST_CHAPTERS - FEWEST_CHAPTERS + 1));
    const style = randomStyle();
    const { text, boundaries, noises } = dress(
      all.slice(random(all.length - count + 1)).slice(0, count),
      style,
    );
    const { pieces } = await split(text);
    const isRight = isExact(pieces, boundaries);
    byStyle.add(style.name, isRight);
    for (const noise of noises) byNoise.add(noise, isRight);
    overall.add("Split exactly", isRight);
    overall.add("Pieces rejoin to the source", pieces.map(({ raw }) => raw).join("") === text);
    if (!isRight && process.env.SHOW) {
      const file = path.join(process.env.SHOW, `${path.basename(book)}-${trial}.txt`);
      fs.writeFileSync(file, text);
      const found = pieces.map(
        ({ number, raw }) => `${number}:${raw.trim().split("\n")[0]?.trim().slice(0, 14)}`,
      );
      console.error(file, style.heading(2, "题"), noises.join(), boundaries.length, found.join(" | "));
    }
  }
  overall.add("Left without headings, is cut by length", (await split(all.join("\n"))).method === "length");
}
overall.print("Novels");
byStyle.print("Exact, by heading");
byNoise.print("Exact, by noise");
