// The labelled corpus books, each in a library of its own with the real server.
import fs from "node:fs";
import path from "node:path";
import { Sandbox } from "../../tests/support/sandbox.js";
import { chaptersOf } from "../corpus.ts";
import { scoped } from "../scoped.ts";

export interface Labels {
  folder: string;
  main: string;
  others: string;
  deaths: Record<string, number | undefined>;
}

export interface OpenBook {
  chapters: string[];
  box: Sandbox;
  call: <T>(tool: string, args: object) => Promise<T>;
}

export const BOOK = "书";
export const LABELLED: Labels[] = JSON.parse(
  fs.readFileSync(path.join(import.meta.dirname, "cast.json"), "utf8"),
).books;

/** Each main character's names. */
export const mainOf = (labels: Labels): string[][] =>
  labels.main.split(" ").map((person) => person.split("/"));

export function withCorpusBook<T>(folder: string, work: (book: OpenBook) => Promise<T>): Promise<T> {
  const chapters = chaptersOf(folder);
  return scoped(async (scope) => {
    const box = new Sandbox(scope).book(BOOK, chapters);
    const server = await box.connect();
    const call = <T>(tool: string, args: object): Promise<T> =>
      server.call(tool, { book: BOOK, ...args }) as Promise<T>;
    return work({ chapters, box, call });
  });
}
