// Every paragraph and record that Inkline has shown, and the search for those that have left the book.
import fs from "node:fs";
import { Broken } from "./invariants.js";
import { decode, paragraphsIn } from "./prose.js";
import { allRows, rowsOf, unlessRefused, wordsOfChange } from "./server.js";

export class Seen {
  /** Each piece of text, with the ids of the chapters that have held it. */
  #holders = new Map();
  #hashes = new Map();
  #texts = new Map();
  #found = new Set();

  textOf(hash) {
    return this.#texts.get(hash);
  }

  /** Reads the chapters that are new to it, and gives each its `hash`. */
  async note({ call, shown, book, isLeftOut }) {
    for (const chapter of shown) {
      const bytes = `${chapter.chars} ${chapter.updated} ${chapter.text}`;
      if (!this.#hashes.has(bytes))
        this.#hashes.set(bytes, (await call("novel_read", { chapter: chapter.number })).hash);
      chapter.hash = this.#hashes.get(bytes);
      this.#texts.set(chapter.hash, paragraphsIn(chapter.text));
      for (const line of this.textOf(chapter.hash))
        this.#holders.set(line, new Set(this.#holders.get(line)).add(chapter.id));
    }
    if (!isLeftOut("oldRecords")) for (const { words } of book.records) this.#holders.set(words, new Set());
  }

  /** So that the next check looks for everything again. */
  forgetFinds() {
    this.#found.clear();
  }

  async check({ call, book, box }) {
    const present = new Set([
      ...book.chapters.flatMap(({ paragraphs }) => paragraphs),
      ...book.records.map(({ words }) => words),
    ]);
    const missing = () =>
      [...this.#holders.keys()].filter((line) => !present.has(line) && !this.#found.has(line));
    const lookIn = (text) =>
      missing()
        .filter((line) => text.includes(line))
        .forEach((line) => this.#found.add(line));

    for (const chapter of new Set(missing().flatMap((line) => [...this.#holders.get(line)]))) {
      const history = await unlessRefused(
        allRows(call, "novel_revise", "revisions", { chapter, action: "history" }),
      );
      lookIn((history ?? []).flatMap(({ hash }) => this.textOf(hash) ?? []));
    }
    if (!missing().length) return;
    lookIn(textInTrash(box));
    if (!missing().length) return;
    try {
      for await (const { id } of rowsOf(call, "novel_changes", "changes")) {
        lookIn(await wordsOfChange(call, id));
        if (!missing().length) return;
      }
    } catch (error) {
      throw new Broken(
        "reachable",
        `${missing()[0]} is in no history and not in the trash, and ${error.message}`,
      );
    }
    throw new Broken("reachable", `${missing()[0]} is in no history, not in the trash and in no change`);
  }
}

function textInTrash(box) {
  const trash = box.path(".novel-writer/trash");
  const files = fs.existsSync(trash) ? fs.readdirSync(trash, { recursive: true }) : [];
  return files
    .filter((file) => file.endsWith(".md"))
    .map((file) => decode(fs.readFileSync(`${trash}/${file}`)))
    .join("\n");
}
