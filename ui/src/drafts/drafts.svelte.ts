// The drafts that are shown or unsaved.
import { untrack } from "svelte";
import { SvelteSet } from "svelte/reactivity";
import { app } from "../lib/app.svelte";
import { Draft } from "./draft.svelte";
import { keptIn } from "./kept";
import { storeOf, type Subject } from "./stores";

const all = new SvelteSet<Draft>();
let root = $state("");

/** Saves what was left unsaved in that library when the window last closed. */
export function openDrafts(library: string): void {
  if (library === root) return;
  root = library;
  const known = [...all].map(({ key }) => key);
  for (const [key, kept] of keptIn(root)) {
    if (!known.includes(key)) all.add(Draft.recover(key, kept));
  }
  for (const draft of unsavedDrafts()) void draft.flush();
}

export function unsavedDrafts(): Draft[] {
  return [...all].filter((draft) => draft.isUnsaved && draft.root === root);
}

export function hasDraft(book: string, chapter: string): boolean {
  return unsavedDrafts().some(({ subject }) => isSame(subject, { book, kind: "chapter", name: chapter }));
}

/** The draft of `subject`, kept up to date for as long as the calling component is shown. */
export function useDraft(subject: Subject, label: string): Draft {
  const draft = untrack(
    () => unsavedDrafts().find((other) => isSame(other.subject, subject)) ?? new Draft(root, subject, label),
  );
  const { area } = storeOf(subject);
  $effect(() => {
    untrack(() => {
      all.add(draft);
      draft.viewers += 1;
    });
    // Not during the teardown itself, in which state reads as it was before.
    return () => setTimeout(() => release(draft));
  });
  $effect(() => {
    void app.versions[area];
    untrack(() => void draft.refresh());
  });
  return draft;
}

async function release(draft: Draft): Promise<void> {
  if (draft.isUnsaved) await draft.flush();
  draft.viewers -= 1;
  if (!draft.isUnsaved && !draft.viewers) all.delete(draft);
}

function isSame(one: Subject, other: Subject): boolean {
  const [a, b] = [one, other].map((subject) =>
    [subject.book, subject.kind === "card" ? subject.table : subject.kind, subject.name].join("/"),
  );
  return a === b;
}
