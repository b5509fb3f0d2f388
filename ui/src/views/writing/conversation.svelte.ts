import type { Errand, Taken } from "../../lib/bindings";

/** Where the author is in a round with a chat page. It lasts while the book is open. */
export class Conversation {
  kind: Errand["kind"] = $state("write");
  /** The id of the chapter to revise or review. Until one is picked, it is the last. */
  chapter: string | undefined = $state();
  /** The model has been sent the author's voice, and needs only the short form. */
  isUnderWay = $state(false);
  /** What the last answer did. */
  taken: Taken | undefined = $state.raw();

  turnTo(kind: Errand["kind"], chapter = this.chapter): void {
    this.kind = kind;
    this.chapter = chapter;
    this.taken = undefined;
  }
}
