// How often the real server speaks of an author's own later chapters, in the whole novels that neither the
// table nor a style rule was made from. SHOW=1 prints each serious finding.
//   npm run measure:quiet -- CORPUS
import fs from "node:fs";
import path from "node:path";
import { Sandbox } from "../tests/support/sandbox.js";
import { chaptersOf, corpusFolder, entriesOf } from "./corpus.ts";
import { scoped } from "./scoped.ts";

interface Check {
  drift: { basis: string; verdict: string; passages: unknown[] };
  findings: { key: string; severity: number; quote: string }[];
}

const PIECE_CHARS = 3000;
const BASELINE = 10;
const MOST_JUDGED = 50;

/** A novel's paragraphs, in pieces that are as long as the corpus's chapters and end with a sentence. */
function piecesOf(chapters: string[]): string[] {
  const pieces: string[] = [];
  let piece = "";
  for (const line of chapters.flatMap((chapter) => chapter.split("\n"))) {
    if (line.startsWith("#") || !line.trim()) continue;
    piece += `${line}\n`;
    if (piece.length >= PIECE_CHARS && /[。！？”」]$/.test(line.trim())) {
      pieces.push(piece);
      piece = "";
    }
  }
  return pieces;
}

function checksOf(file: string): Promise<Check[]> {
  return scoped(async (scope) => {
    const box = new Sandbox(scope);
    box.write("novels/原稿.txt", fs.readFileSync(file));
    const server = await box.connect();
    await server.call("novel_split", { novel_name: "原稿.txt", action: "apply", book: "原书" });
    const pieces = piecesOf(chaptersOf(box.path("novels/原书"))).slice(0, BASELINE + MOST_JUDGED);
    box.book("本书", pieces);
    const checks: Check[] = [];
    for (let chapter = BASELINE + 1; chapter <= pieces.length; chapter += 1) {
      checks.push((await server.call("novel_style_check", { book: "本书", chapter })) as Check);
    }
    return checks;
  });
}

const known = fs.readdirSync(path.join(corpusFolder(), "human")).join();
console.log("| Novel | Pieces | Serious finding | Passage | Drifted |\n|---|---|---|---|---|");
for (const file of entriesOf(path.join(corpusFolder(), "raw"))) {
  const [title = ""] = path.basename(file).split("-");
  if (known.includes(title)) continue;
  const checks = await checksOf(file);
  const serious = checks.map(({ findings }) => findings.filter(({ severity }) => severity >= 3));
  const counts = [
    checks.length,
    serious.filter((findings) => findings.length).length,
    checks.filter(({ drift }) => drift.passages.length).length,
    checks.filter(({ drift }) => drift.verdict === "drifted").length,
  ];
  console.log(`| ${title} | ${counts.join(" | ")} |`);
  if (process.env.SHOW) serious.flat().forEach(({ key, quote }) => console.log(`  ${key} ${quote}`));
}
