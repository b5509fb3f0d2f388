import { app } from "../../lib/app.svelte";
import { api, type Arranged, type Arrangement } from "../../lib/bindings";
import { say, sayFailure } from "../../lib/feedback.svelte";

/** A second click before the first has shown would act on a list that is no longer true. */
let isBusy = false;

/** Throws, for a dialog to show why. Undefined means that another action was still under way. */
export async function arrange(book: string, action: Arrangement): Promise<Arranged | undefined> {
  if (isBusy) return undefined;
  isBusy = true;
  try {
    const arranged = await api.arrange(book, action);
    const undo = (): unknown => tryToArrange(arranged.book, { kind: "undo" });
    say({ text: `已${arranged.summary}`, undo: action.kind === "undo" ? undefined : undo });
    if (arranged.book !== book) app.openBook(arranged.book);
    return arranged;
  } finally {
    isBusy = false;
    app.changed(["chapters", "scope", "records"]);
  }
}

export async function tryToArrange(book: string, action: Arrangement): Promise<void> {
  await arrange(book, action).catch(sayFailure);
}
