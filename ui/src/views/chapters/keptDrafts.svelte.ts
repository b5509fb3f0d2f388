// Edits that no file holds yet. They are kept in the window's storage, which outlives a crash.
import { SvelteSet } from "svelte/reactivity";
import type { ChapterRow, Opened } from "../../lib/bindings";

export type DraftOwner = Pick<ChapterRow, "id" | "file">;

const keys = new SvelteSet(Object.keys(localStorage));

/** `place` is the library and the book. Earlier releases kept a draft under the chapter's file. */
function keyOf(place: string, { id, file }: DraftOwner): string {
  const byFile = `draft:${place}/${file}`;
  return keys.has(byFile) ? byFile : `draft:${place}/${id}`;
}

export function hasDraft(place: string, chapter: DraftOwner): boolean {
  return keys.has(keyOf(place, chapter));
}

export function keptDraft(place: string, chapter: DraftOwner): Opened | null {
  return JSON.parse(localStorage.getItem(keyOf(place, chapter)) ?? "null") as Opened | null;
}

export function keepDraft(place: string, chapter: DraftOwner, draft: Opened): void {
  const key = keyOf(place, chapter);
  localStorage.setItem(key, JSON.stringify(draft));
  keys.add(key);
}

export function dropDraft(place: string, chapter: DraftOwner): void {
  const key = keyOf(place, chapter);
  localStorage.removeItem(key);
  keys.delete(key);
}
