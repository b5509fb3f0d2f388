import { app } from "../../lib/app.svelte";
import { api, type Arranged, type Arrangement } from "../../lib/bindings";
import { say, sayFailure } from "../../lib/feedback.svelte";

/** A second click before the first has shown would act on a list that is no longer true. */
let isBusy = false;

/** Throws, for a dialog to show why. Undefined means that another action was still under way. */
export function arrange(book: string, action: Arrangement): Promise<Arranged | undefined> {
  return carryOut(book, () => api.arrange(book, action), undoArrangement);
}

export async function tryToArrange(book: string, action: Arrangement): Promise<void> {
  await arrange(book, action).catch(sayFailure);
}

/** The author's own last step, whatever a model has done since. */
export async function undoArrangement(book: string): Promise<void> {
  await carryOut(book, () => api.undoLast(book, "arrangement")).catch(sayFailure);
}

async function carryOut(
  book: string,
  step: () => Promise<Arranged>,
  undo?: (book: string) => unknown,
): Promise<Arranged | undefined> {
  if (isBusy) return undefined;
  isBusy = true;
  try {
    const arranged = await step();
    say({ text: `已${arranged.summary}`, undo: undo && (() => undo(arranged.book)) });
    if (arranged.book !== book) app.openBook(arranged.book);
    return arranged;
  } finally {
    isBusy = false;
    app.changed(["chapters", "scope", "records", "changes"]);
  }
}

/** Adds one at the end, and opens it for writing. */
export async function createChapter(book: string, title: string): Promise<void> {
  app.openChapter(await api.createChapter(book, title), { edits: true });
  app.changed(["chapters"]);
}
