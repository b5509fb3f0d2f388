import { app } from "../lib/app.svelte";
import { api, type Failure } from "../lib/bindings";
import { asFailure } from "../lib/feedback.svelte";
import { Pause, typing } from "../lib/typing.svelte";
import { forget, keep, type Kept, newKey } from "./kept";
import { areSame, merge } from "./merging";
import { type Fields, type Store, type Stored, storeOf, type Subject } from "./stores";

const PAUSE_MS = 1000;
/** Another writer may get in between the reading and the writing. */
const MOST_TRIES = 5;
/** The window's storage is small, and a whole novel pasted to try it must leave room for real drafts. */
const MOST_SCRAP_CHARS = 200_000;

/** Reads and saves go one after another, so that each starts from what the last one wrote. */
let queue: Promise<unknown> = Promise.resolve();

/**
 * Anything that the author types into. Each keystroke is kept in the window's storage until it is saved, and
 * what is changed elsewhere meanwhile is merged in. It outlives the view that shows it.
 */
export class Draft {
  readonly key: string;
  readonly root: string;
  readonly label: string;
  subject: Subject;
  /** Undefined until it has been read. */
  fields: Fields | undefined = $state.raw();
  isUnsaved = $state(false);
  /** Why it could not be read or saved. */
  problem: Failure | undefined = $state.raw();
  /** A paragraph was changed both here and elsewhere, and stands twice. */
  hasBoth = $state(false);
  /** How many views show it. */
  viewers = $state(0);
  #base: Fields = {};
  #baseHash: string | undefined;
  /** What `revert` goes back to. It follows changes made elsewhere. */
  #original: Fields | undefined;
  #setAside: string | undefined;
  #pause = new Pause(PAUSE_MS, () => this.flush());

  constructor(root: string, subject: Subject, label: string, key = newKey()) {
    this.root = root;
    this.subject = $state.raw(subject);
    this.label = label;
    this.key = key;
  }

  static recover(key: string, { root, subject, label, fields, base, baseHash }: Kept): Draft {
    const draft = new Draft(root, subject, label, key);
    draft.fields = fields;
    draft.isUnsaved = true;
    draft.#base = base;
    draft.#original = baseHash ? undefined : base;
    draft.#baseHash = baseHash;
    return draft;
  }

  get text(): string {
    return this.fields?.text ?? "";
  }

  /** A card is saved only when the author says so: half a name is no name. Scrap never is. */
  get isHeld(): boolean {
    return this.subject.kind === "card" || this.subject.kind === "scrap";
  }

  /** Its chapter or its book has gone. */
  get isHomeless(): boolean {
    return this.isUnsaved && this.problem?.code === "not_found";
  }

  /** What a view already knows to be stored, so that it need not wait for the first reading. */
  seed(stored: Fields): void {
    if (this.fields) return;
    this.fields = stored;
    this.#base = stored;
  }

  type(changed: Fields): void {
    this.#original ??= this.#base;
    this.fields = { ...this.fields, ...changed };
    this.isUnsaved = true;
    this.#pause.restart();
    this.#keep();
  }

  /** For a number that is being erased to type another: it is kept, and not saved at the next pause. */
  erase(changed: Fields): void {
    this.type(changed);
    this.#pause.cancel();
  }

  /** Saves, and then shows what was stored of it: a number may have been rounded, or left as it was. */
  settle(): Promise<void> {
    return this.#inTurn(async () => {
      if (this.isUnsaved) await this.#sync(true);
      if (!this.isUnsaved && this.fields) this.fields = this.#base;
    });
  }

  /** Takes in what has changed elsewhere, and tries again a save that failed. */
  refresh(): Promise<void> {
    return this.#inTurn(() => this.#sync(this.problem !== undefined && !this.isHeld));
  }

  /** Does now what the next pause would. */
  flush(): Promise<void> {
    return this.#inTurn(() => this.#sync(!this.isHeld));
  }

  /** Returns whether nothing is left unsaved. */
  async save(apart = false): Promise<boolean> {
    await this.#inTurn(() => this.#sync(true, apart));
    return !this.isUnsaved;
  }

  /** From here on, `revert` comes back to the text as it is now. */
  begin(): void {
    if (!this.isUnsaved) this.#original = undefined;
  }

  /** Takes back the typing, which stays in history. Returns whether that could be done. */
  async revert(): Promise<boolean> {
    if (!(await this.save())) await this.drop();
    const original = this.#original;
    if (!original || areSame(original, this.#base)) return true;
    this.type(original);
    return this.save(true);
  }

  /** Gives up what is unsaved. */
  drop(): Promise<void> {
    return this.#inTurn(async () => {
      this.fields = this.#base;
      this.hasBoth = false;
      this.#markSaved();
    });
  }

  #inTurn(work: () => Promise<void>): Promise<void> {
    const done = queue.then(work).catch((error: unknown) => this.#fail(error));
    queue = done;
    return done;
  }

  async #fail(error: unknown): Promise<void> {
    this.problem = asFailure(error);
    const text = this.text;
    if (!this.isUnsaved || this.#pause.isAwaited || text === this.#setAside) return;
    try {
      await storeOf(this.subject).setAside?.(text);
      this.#setAside = text;
    } catch {
      // The window's storage still has it, and the author is told that it is unsaved.
    }
  }

  async #sync(writes: boolean, apart = false): Promise<void> {
    if (this.isUnsaved && !(await this.#findBook())) return;
    const store = storeOf(this.subject);
    for (let tries = 1; ; tries++) {
      const stored = await store.read();
      if (!(await this.#takeIn(store, stored))) return this.#pause.restart();
      if (!this.isUnsaved) this.problem = undefined;
      if (!this.isUnsaved || !writes) return;
      try {
        return await this.#write(store, stored, apart);
      } catch (error) {
        if (asFailure(error).code !== "conflict" || tries === MOST_TRIES) throw error;
      }
    }
  }

  /** Follows a book that was renamed. False while another library is open. */
  async #findBook(): Promise<boolean> {
    const { root, books } = await api.shelf();
    if (root !== this.root) return false;
    if (!this.subject.book || books.includes(this.subject.book)) return true;
    const book = await api.renamedBook(this.subject.book);
    if (book) this.subject = { ...this.subject, book };
    return true;
  }

  /** False means that it must wait: changing the text would break off a word that is being composed. */
  async #takeIn(store: Store, { fields: theirs, hash, isMissing }: Stored): Promise<boolean> {
    if (this.#baseHash && this.#baseHash === hash) this.#base = theirs;
    if (isMissing || (this.fields && areSame(theirs, this.#base))) return true;
    const base = this.#base;
    const original = this.#original && (await merge(base, this.#original, theirs));
    let merged = { fields: theirs, hasBoth: false };
    for (let own: Fields | undefined; this.isUnsaved && own !== this.fields;) {
      own = this.fields;
      merged = await merge(base, own ?? {}, theirs, store.fit);
    }
    if (typing.isComposing) return false;
    this.fields = merged.fields;
    this.hasBoth ||= merged.hasBoth;
    this.#base = theirs;
    this.#baseHash = undefined;
    this.#original = original?.hasBoth ? theirs : original?.fields;
    if (this.isUnsaved) this.#keep();
    return true;
  }

  async #write(store: Store, over: Stored, apart: boolean): Promise<void> {
    const sent = this.fields ?? {};
    if (over.isMissing || !areSame(sent, over.fields)) this.#base = await store.write(sent, over, apart);
    this.problem = undefined;
    this.#baseHash = undefined;
    if (this.fields === sent) this.#markSaved();
    else this.#keep();
    app.changed([store.area]);
  }

  #keep(): void {
    const { root, subject, label, fields = {} } = this;
    if (subject.kind === "scrap" && this.text.length > MOST_SCRAP_CHARS) return forget(this.key);
    keep(this.key, { root, subject, label, fields, base: this.#base, baseHash: this.#baseHash });
  }

  #markSaved(): void {
    this.#pause.cancel();
    this.isUnsaved = false;
    this.problem = undefined;
    forget(this.key);
  }
}
