import { api, type ChapterRow } from "./bindings";
import { Resource } from "./resource.svelte";
import { chapterName } from "./words";

/** Finds chapters by a part of their name, or by their number however it is spelt. */
export class ChapterFilter {
  typed = $state("");
  #number = new Resource([], async () => {
    const typed = this.typed;
    return { typed, number: typed ? await api.chapterNumber(typed) : null };
  });

  get number(): number | undefined {
    const read = this.#number.value;
    return read?.typed === this.typed ? (read.number ?? undefined) : undefined;
  }

  apply(chapters: ChapterRow[]): ChapterRow[] {
    const [wanted, number] = [this.typed.replace(/\s/g, ""), this.number];
    const isNamed = (row: ChapterRow): boolean =>
      (chapterName(row).replace(/\s/g, "") + row.file).includes(wanted);
    return wanted ? chapters.filter((row) => row.number === number || isNamed(row)) : chapters;
  }
}
