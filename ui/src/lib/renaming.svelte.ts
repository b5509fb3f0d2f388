// A book may be renamed by a model or in a file manager while the author is typing in it.
import { untrack } from "svelte";
import { app } from "./app.svelte";
import { api, type Shelf } from "./bindings";

/** The open book's name now, and the one that it had when the view in sight was opened. */
let renamed: { name: string; inView: string } | undefined = $state.raw();

/** The shelf, with the open book followed to its new name. */
export async function shelfFollowingRenames(): Promise<Shelf> {
  const open = untrack(() => app.book);
  const shelf = await api.shelf();
  const name = open && !shelf.books.includes(open) ? await api.renamedBook(open) : null;
  if (!open || !name) return shelf;
  // 总览 shows the name, and takes no typing.
  renamed = app.view === "overview" ? undefined : { name, inView: nameInView(open) };
  return { ...shelf, lastBook: name };
}

/** Making a view anew would take the keyboard, so it keeps the old name, which the engine still answers to. */
export function nameInView(book: string): string {
  return renamed?.name === book ? renamed.inView : book;
}

export function forgetOldName(): void {
  renamed = undefined;
}
