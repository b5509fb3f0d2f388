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

const FRONT_MATTER = /^---\n[^]*?\n---\n/;
const TRIALS_A_BOOK = 20;
const [FEWEST_CHAPTERS, MOST_CHAPTERS] = [6, 30];

async function split(text: string): Promise<{ method: string; pieces: Piece[] }> {
  return scoped(async (scope) => {
    const box = new Sandbox(scope);
    box.write("novels/书.txt", text);
    const server = await box.connect();
    const args = { novel_name: "书", action: "apply" };
    const { method } = (await server.call("novel_split", args)) as { method: string };
    const pieces: Piece[] = [];
    let start = 0;
    for (const line of box.read("chapters/书/index.jsonl").trim().split("\n")) {
      const { kind, number, raw_file } = JSON.parse(line);
      const raw = box.read(`chapters/书/${path.basename(raw_file)}`).replace(FRONT_MATTER, "");
      pieces.push({ kind, number, raw, start });
      start += raw.length;
    }
    return { method, pieces };
  });
}

/** Each piece that should not start where it does, and each chapter that no piece starts. */
function faults(pieces: Piece[], boundaries: Boundary[]): string[] {
  const fits = ({ kind, number, start }: Piece, boundary: Boundary): boolean =>
    kind === "chapter" &&
    number === boundary.number &&
    boundary.earliest <= start &&
    start <= boundary.latest;
  const [first, last] = [boundaries[0]?.latest ?? 0, boundaries.at(-1)?.latest ?? 0];
  const isMatter = ({ kind, start }: Piece): boolean => kind !== "chapter" && (start < first || start > last);
  const stray = pieces.filter(
    (piece) => !isMatter(piece) && !boundaries.some((boundary) => fits(piece, boundary)),
  );
  const missed = boundaries.filter((boundary) => !pieces.some((piece) => fits(piece, boundary)));
  return [
    ...stray.map(
      ({ number, raw }) =>
        `${number}: ${raw
          .trim()
          .split(/[\r\n]/)[0]
          ?.slice(0, 20)}`,
    ),
    ...missed.map(({ number }) => `missed ${number}`),
  ];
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
    const wrong = faults(pieces, boundaries);
    const isRight = wrong.length === 0;
    byStyle.add(style.name, isRight);
    for (const noise of noises) byNoise.add(noise, isRight);
    overall.add("Split exactly", isRight);
    overall.add("Pieces rejoin to the source", pieces.map(({ raw }) => raw).join("") === text);
    if (!isRight && process.env.SHOW) {
      const file = path.join(process.env.SHOW, `${path.basename(book)}-${trial}.txt`);
      fs.writeFileSync(file, text);
      console.error(file, style.heading(2, "题"), noises.join(), wrong.slice(0, 4).join(" | "), wrong.length);
    }
  }
  const bare = await split(all.join("\n"));
  overall.add("Left without headings, is cut by length", bare.method === "length");
  if (bare.method !== "length" && process.env.SHOW)
    console.error(book, faults(bare.pieces, []).slice(0, 8).join(" | "));
}
overall.print("Novels");
byStyle.print("Exact, by heading");
byNoise.print("Exact, by noise");
