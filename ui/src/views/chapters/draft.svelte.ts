import { app } from "../../lib/app.svelte";
import { api, type Opened } from "../../lib/bindings";
import type { Book } from "../../lib/book.svelte";
import { asFailure, ask, say, sayFailure } from "../../lib/feedback.svelte";
import { withNewlines } from "../../lib/manuscript";
import { Pause } from "../../lib/typing.svelte";
import { type DraftOwner, dropDraft, keepDraft, keptDraft } from "./keptDrafts.svelte";

const PAUSE_MS = 1000;

/** Saves go one after another, so that each starts from what the last one wrote. */
let queue: Promise<unknown> = Promise.resolve();

/** A chapter being edited. It is saved at each pause in typing. */
export class Draft {
  /** The text, and the hash of the version that it goes on from. Null while the chapter is only read. */
  current: Opened | null = $state.raw(null);
  isUnsaved = $state(false);
  /** The chapter was changed elsewhere too, and the author has yet to choose. */
  clashes = $state(false);
  /** What 放弃修改 goes back to. */
  #original: string | undefined;
  #book: Book;
  #chapter: DraftOwner;
  #onsaved: (saved: Opened) => void;
  #pause = new Pause(PAUSE_MS, () => this.#inTurn(() => this.#store()));

  constructor(book: Book, chapter: DraftOwner, onsaved: (saved: Opened) => void) {
    [this.#book, this.#chapter, this.#onsaved] = [book, chapter, onsaved];
    void this.#inTurn(async () => this.#recover());
  }

  begin({ text, hash }: Opened): void {
    this.current ??= { text: withNewlines(text), hash };
    this.#original = text;
  }

  /** Takes up a version from elsewhere, unless there is typing that it would replace. */
  follow(stored: Opened): void {
    if (!this.current) return;
    this.#original ??= stored.text;
    if (this.isUnsaved || stored.hash === this.current.hash) return;
    this.current = null;
    this.begin(stored);
    say({ text: "这一章刚在别处被改动了，这里已换成最新的文字" });
  }

  type(text: string): void {
    if (!this.current) return;
    [this.current, this.isUnsaved] = [{ ...this.current, text }, true];
    this.#pause.restart();
    keepDraft(this.#book.place, this.#chapter, this.current);
  }

  /** At the author's own wish, so a clash is put to them. Returns whether nothing is left unsaved. */
  async save(): Promise<boolean> {
    await this.#inTurn(() => this.#store());
    if (this.clashes) {
      const text = "你编辑的时候，模型或别的程序也改了它。无论选哪个，另一个都会留在「历史」里。";
      const isOwn = await ask({ title: "这一章有两个版本", text, yes: "用我的", no: "用别处改的" });
      if (isOwn !== undefined) await this.settle(isOwn);
    }
    return !this.isUnsaved;
  }

  async finish(): Promise<void> {
    if (await this.save()) this.current = null;
  }

  /** Ends a clash. The version that gives way goes into history. */
  settle(keepsOwn: boolean): Promise<void> {
    return this.#inTurn(async () => {
      if (!this.clashes) return;
      const theirs = await api.openChapter(this.#book.name, this.#chapter.id);
      if (!this.current) return;
      if (!keepsOwn) await api.keepDraft(this.#book.name, this.#chapter.id, this.current.text);
      const text = keepsOwn ? this.current.text : withNewlines(theirs.text);
      [this.current, this.#original, this.clashes] = [{ text, hash: theirs.hash }, theirs.text, false];
      if (keepsOwn) await this.#store(true);
      else this.#markSaved(theirs);
    });
  }

  /** Goes back to the text as it was when editing began. */
  async discard(): Promise<void> {
    await this.#inTurn(() => this.#store());
    await this.settle(false);
    await this.#inTurn(async () => {
      if (this.#original === undefined) return;
      this.type(withNewlines(this.#original));
      await this.#store(true);
    });
    if (this.isUnsaved) return;
    this.current = null;
    say({ text: "已回到编辑之前；刚才写的留在「历史」里" });
  }

  #recover(): void {
    const kept = keptDraft(this.#book.place, this.#chapter);
    if (!kept) return;
    this.current = kept;
    this.type(kept.text);
    say({ text: "已找回上次没有保存的修改" });
  }

  #inTurn(work: () => Promise<void>): Promise<void> {
    const done = queue.then(work).catch(sayFailure);
    queue = done;
    return done;
  }

  /** With `apart`, the version that it replaces keeps a place of its own in history. */
  async #store(apart = false): Promise<void> {
    const sent = this.current;
    if (!sent || !this.isUnsaved || this.clashes) return;
    this.#pause.cancel();
    try {
      const { hash } = await api.saveChapter(this.#book.name, this.#chapter.id, sent, apart);
      this.current = { text: this.current?.text ?? sent.text, hash };
      if (this.current.text === sent.text) this.#markSaved(this.current);
      else this.type(this.current.text);
    } catch (error) {
      if (asFailure(error).code !== "conflict") throw error;
      this.clashes = true;
    }
  }

  #markSaved(saved: Opened): void {
    this.isUnsaved = false;
    dropDraft(this.#book.place, this.#chapter);
    this.#onsaved(saved);
    app.changed(["chapters"]);
  }
}
