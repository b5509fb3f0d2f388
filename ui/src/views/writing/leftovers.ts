import type { Draft } from "../../drafts/draft.svelte";
import type { Leftover, Taken } from "../../lib/bindings";

export type Kept = Leftover & { chapter: string | null };

/** What answers had that could not be used. It stays in the window's storage until the author lets it go. */
export class Leftovers {
  readonly #draft: Draft;

  constructor(draft: Draft) {
    this.#draft = draft;
  }

  get all(): Kept[] {
    return JSON.parse(this.#draft.text || "[]") as Kept[];
  }

  set all(kept: Kept[]) {
    this.#draft.type({ text: JSON.stringify(kept) });
  }

  /** Those that the next request to revise the chapter asks for again. */
  recordsOf(chapter: string): Kept[] {
    return this.all.filter((kept) => kept.isRecord && kept.chapter === chapter);
  }

  /** Facts that an answer records take the place of those that it was asked to mend. */
  add({ chapter, leftovers, facts }: Taken): void {
    const earlier = this.all.filter((kept) => !(facts && kept.isRecord && kept.chapter === chapter));
    this.all = [...earlier, ...leftovers.map((leftover) => ({ ...leftover, chapter }))];
  }
}
