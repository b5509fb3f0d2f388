// Splits, cleans, adopts, checks and exports each whole novel with the real server, and accounts for
// every character of it that is not white space. SHOW=1 prints each distinct removal and each loss.
//   npm run measure:cleaning -- CORPUS
import fs from "node:fs";
import path from "node:path";
import { Sandbox } from "../tests/support/sandbox.js";
import { corpusFolder, entriesOf } from "./corpus.ts";
import { scoped } from "./scoped.ts";

interface Cut {
  id: number;
  reason: string;
  before: string;
  text: string;
  after: string;
}

interface Journey {
  source: string;
  /** In bytes. A heading that is glued to a paragraph starts a piece inside a line. */
  pieceLengths: number[];
  cuts: Cut[];
  headings: Set<string>;
  exported: string;
}

interface Account {
  source: number;
  exported: number;
  headings: number;
  rules: number;
  removed: number;
  lost: number;
}

const PIECE_HEADER = /^---\n[^]*?\n---\n/;
/** An export adds a title page and headings of its own, but never this much between two lines. */
const MOST_ADDED = 200;
/** An export prints a ruled line as a scene break. */
const RULE = /^[-*_=]{3,}$/;
const SCENE_BREAK = "＊＊＊";

const visible = (text: string): string => text.replace(/[\s\u200B]/g, "");
const han = (text: string): string => text.replace(/\P{Script=Han}/gu, "");
const count = (text: string): number => [...visible(text)].length;

async function travel(file: string): Promise<Journey> {
  return scoped(async (scope) => {
    const box = new Sandbox(scope);
    box.write("novels/原稿.txt", fs.readFileSync(file));
    const server = await box.connect();
    const [novel_name, book] = ["原稿", "书"];
    const cuts: Cut[] = [];
    let offset: number | undefined = 1;
    while (offset) {
      const page = (await server.call("novel_split", { novel_name, offset })) as {
        cuts: Cut[];
        nextOffset?: number;
      };
      cuts.push(...page.cuts);
      offset = page.nextOffset;
    }
    await server.call("novel_split", { novel_name, action: "apply", book });
    await server.call("novel_style_check", { book, chapter: 5 });
    await server.call("novel_proofread", { book, chapters: ["1-2"] });
    const exported = (await server.call("novel_export", { book, format: "txt" })) as { path: string };

    const pieces = (ending: string): string[] =>
      entriesOf(box.path("chapters/原稿"))
        .filter((piece) => piece.endsWith(ending))
        .map((piece) => fs.readFileSync(piece, "utf8").replace(PIECE_HEADER, ""));
    const headings = pieces(".clean.txt").flatMap((piece) => piece.match(/(?<=^##? ).*/gm) ?? []);
    return {
      source: pieces(".raw.txt").join(""),
      pieceLengths: pieces(".raw.txt").map((piece) => Buffer.byteLength(piece)),
      cuts,
      headings: new Set(headings.map(visible)),
      exported: fs.readFileSync(path.resolve(box.root, exported.path), "utf8"),
    };
  });
}

/** The raw pieces stand for the file only if another decoder reads the same, in every line that it can read. */
function checkSource(file: string, source: string): void {
  const lines = source.split("\n").map(visible);
  const agrees = (encoding: string): boolean => {
    const others = new TextDecoder(encoding).decode(fs.readFileSync(file)).split("\n").map(visible);
    const readable = [...others.entries()].filter(([, line]) => !/[\uFFFD\p{Private_Use}]/u.test(line));
    const isMostlyRead = others.length === lines.length && readable.length > lines.length / 2;
    return isMostlyRead && readable.every(([at, line]) => han(line) === han(lines[at] ?? ""));
  };
  if (!["utf-8", "gb18030", "big5"].some(agrees)) throw new Error(`the raw pieces are not ${file}`);
}

function withoutCuts({ source, pieceLengths, cuts }: Journey): string {
  const bytes = Buffer.from(source);
  for (const { id, text } of cuts) {
    const end = id + Buffer.byteLength(text);
    if (bytes.toString("utf8", id, end) !== text) throw new Error(`the source has no ${text} at ${id}`);
    bytes.fill(" ", id, end);
  }
  let end = 0;
  return pieceLengths.map((length) => bytes.toString("utf8", end, (end += length))).join("\n");
}

/** Each line must follow the one before it in the export. One that is not whole is followed by the character. */
function account(journey: Journey): Account {
  const removed = count(journey.cuts.map((cut) => cut.text).join(""));
  const sums = { source: count(journey.source), exported: 0, headings: 0, rules: 0, removed, lost: 0 };
  const exported = visible(journey.exported);
  let from = 0;
  for (const line of withoutCuts(journey)
    .split(/[\r\n]/)
    .map(visible)
    .filter(Boolean)) {
    const at = exported.slice(from, from + MOST_ADDED + line.length).indexOf(line);
    if (journey.headings.has(line)) {
      sums.headings += count(line);
    } else if (RULE.test(line) && exported.startsWith(SCENE_BREAK, from)) {
      sums.rules += count(line);
      from += SCENE_BREAK.length;
    } else if (at >= 0) {
      sums.exported += count(line);
      from += at + line.length;
    } else {
      for (const character of line) {
        const isExported = exported.startsWith(character, from);
        sums[isExported ? "exported" : "lost"] += 1;
        if (isExported) from += character.length;
        else if (process.env.SHOW) console.error(`  lost ${character} from ${line.slice(0, 20)}`);
      }
    }
  }
  return sums;
}

function show(cuts: Cut[]): void {
  const rows = cuts.map(({ reason, before, text, after }) => `  ${reason}: ${before}⟦${text}⟧${after}`);
  for (const row of new Set(rows)) console.error(row);
}

console.log(
  "| Novel | Characters | In the export | In a heading | A scene break | Previewed removals | Lost |",
);
console.log("|---|---|---|---|---|---|---|");
for (const file of entriesOf(path.join(corpusFolder(), "raw"))) {
  const journey = await travel(file);
  checkSource(file, journey.source);
  if (process.env.SHOW) show(journey.cuts);
  const { source, exported, headings, rules, removed, lost } = account(journey);
  console.log(
    `| ${[path.basename(file, ".txt"), source, exported, headings, rules, removed, lost].join(" | ")} |`,
  );
  if (exported + headings + rules + removed !== source) process.exitCode = 1;
}
