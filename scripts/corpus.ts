import fs from "node:fs";
import path from "node:path";

/** The corpus folder, which every measuring script is given as its first argument. */
export function corpusFolder(): string {
  const folder = process.argv[2];
  if (!folder) throw new Error("give the corpus folder as the first argument");
  return folder;
}

export const entriesOf = (folder: string): string[] =>
  fs
    .readdirSync(folder)
    .sort()
    .map((name) => path.join(folder, name));

export const chaptersOf = (book: string): string[] =>
  entriesOf(book).map((file) => fs.readFileSync(file, "utf8"));
