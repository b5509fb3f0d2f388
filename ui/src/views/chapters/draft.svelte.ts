import { app } from "../../lib/app.svelte";
import { api, type Opened } from "../../lib/bindings";
import { asFailure, ask, say } from "../../lib/feedback.svelte";
import { withNewlines } from "../../lib/manuscript";

/** An edit in progress. Until it is saved it is also kept in the window's storage, which outlives a crash. */
export class Draft {
  current: Opened | null = $state.raw(null);
  #book: string;
  #chapter: string;
  #key: string;
  #typed = false;
  #onsaved: (saved: Opened) => void;

  /** Earlier releases kept a draft under the chapter's `file`. */
  constructor(book: string, chapter: string, place: string, onsaved: (saved: Opened) => void, file?: string) {
    this.#onsaved = onsaved;
    [this.#book, this.#chapter] = [book, chapter];
    const byFile = `draft:${place}/${file}`;
    this.#key = localStorage.getItem(byFile) ? byFile : `draft:${place}/${chapter}`;
    this.current = JSON.parse(localStorage.getItem(this.#key) ?? "null") as Opened | null;
    this.#typed = this.current !== null;
    if (this.#typed) say({ text: "已找回上次没有保存的修改" });
  }

  get isUnsaved(): boolean {
    return this.#typed;
  }

  begin({ text, hash }: Opened): void {
    this.current = { text: withNewlines(text), hash };
  }

  type(text: string): void {
    if (!this.current) return;
    this.current = { ...this.current, text };
    this.#typed = true;
    localStorage.setItem(this.#key, JSON.stringify(this.current));
  }

  /** With `goOn`, editing continues from the saved text. */
  async save(goOn = false, confirmed = false): Promise<void> {
    const draft = this.current;
    if (!draft || !this.#typed) return goOn ? undefined : this.#end();
    try {
      const { hash, revision } = await api.saveChapter(this.#book, this.#chapter, draft, confirmed);
      this.#onsaved({ text: draft.text, hash });
      const latest = this.current?.text ?? draft.text;
      this.#end();
      if (goOn || latest !== draft.text) this.current = { text: latest, hash };
      if (latest !== draft.text) this.type(latest);
      say({ text: revision ? "已保存，旧版本在「历史」里" : "已保存" });
    } catch (error) {
      await this.#recover(error, draft, goOn).catch((cause: unknown) =>
        say({ text: asFailure(cause).message, failed: true }),
      );
    }
    app.changed(["chapters"]);
  }

  async #recover(error: unknown, draft: Opened, goOn: boolean): Promise<void> {
    const { code } = asFailure(error);
    if (code === "needs_confirmation") {
      const text = "这次修改删去了三成以上的文字。保存后，原来的版本仍可在「历史」里恢复。";
      if (await ask({ title: "确定保存？", text, yes: "保存" })) await this.save(goOn, true);
    } else if (code === "conflict") {
      await api.keepDraft(this.#book, this.#chapter, draft.text);
      const text = "你编辑的时候，模型或别的程序也改了它。无论选哪个，另一个都会留在「历史」里。";
      if (!(await ask({ title: "这一章有两个版本", text, yes: "用我的", no: "用别处改的" })))
        return this.#end();
      this.current = { text: draft.text, hash: (await api.openChapter(this.#book, this.#chapter)).hash };
      await this.save(goOn, true);
    } else {
      throw error;
    }
  }

  #end(): void {
    [this.current, this.#typed] = [null, false];
    localStorage.removeItem(this.#key);
  }
}
