import { api, type BaselineView, type Overview, type Scope } from "./bindings";
import { save } from "./feedback.svelte";
import { type Query, query } from "./query.svelte";

/** What several views show of the open book, loaded once. */
export class Book {
  readonly name: string;
  readonly overview: Query<Overview>;
  readonly baseline: Query<BaselineView>;
  /** The author's latest choice, shown at once and until the engine reports it back. */
  #chosen: Scope | null = $state.raw(null);
  #saving = $state(false);

  constructor(name: string) {
    this.name = name;
    this.overview = query(["chapters"], api.overview, () => [name]);
    this.baseline = query(["chapters", "scope", "settings"], api.baseline, () => [name]);
    $effect(() => {
      if (!this.baseline.loading && !this.#saving) this.#chosen = null;
    });
  }

  get scope(): Scope {
    return this.#chosen ?? this.baseline.value?.scope ?? { mode: null, chapters: [], fromBook: null };
  }

  /** Makes exactly these files the baseline. */
  choose(files: string[], undoable?: string): Promise<void> {
    return this.setScope({ mode: "custom", chapters: files, fromBook: null }, undoable);
  }

  /** Choices made while one is being saved wait, and only the last of them is saved. */
  async setScope(scope: Scope, undoable?: string): Promise<void> {
    const before = this.scope;
    this.#chosen = scope;
    if (this.#saving) return;
    this.#saving = true;
    for (let saved: Scope | null = null; saved !== this.#chosen;) {
      saved = this.#chosen;
      await save(
        api.setScope(this.name, saved),
        ["scope"],
        undoable,
        undoable ? () => this.setScope(before) : undefined,
      );
    }
    this.#saving = false;
  }
}
