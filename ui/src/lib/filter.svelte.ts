import { api, type ChapterRow } from "./bindings";
import { query } from "./query.svelte";
import { chapterName } from "./words";

/** Finds chapters by a part of their name, or by their number however it is spelt. */
export class ChapterFilter {
  typed = $state("");
  #number = query([], api.chapterNumber, () => (this.typed ? [this.typed] : undefined));

  get number(): number | undefined {
    return this.#number.value ?? undefined;
  }

  apply(chapters: ChapterRow[]): ChapterRow[] {
    const [wanted, number] = [this.typed.replace(/\s/g, ""), this.number];
    const isNamed = (row: ChapterRow): boolean =>
      (chapterName(row).replace(/\s/g, "") + row.file).includes(wanted);
    return wanted ? chapters.filter((row) => row.number === number || isNamed(row)) : chapters;
  }
}
