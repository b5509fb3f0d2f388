/** Whether an input method is in the middle of a word. Nothing is saved, checked or redrawn meanwhile. */
export const typing = $state({ isComposing: false });

addEventListener("compositionstart", () => (typing.isComposing = true), true);
for (const end of ["compositionend", "focusout"]) {
  // Later, so that the editor has taken in the word.
  addEventListener(end, () => setTimeout(() => (typing.isComposing = false)), true);
}
// The next word may begin before that.
addEventListener("compositionupdate", () => setTimeout(() => (typing.isComposing = true)), true);

/** Acts once the author has stopped typing for a while, and never within a word. */
export class Pause {
  #timer: ReturnType<typeof setTimeout> | undefined;
  #length: number;
  #act: () => unknown;

  constructor(milliseconds: number, act: () => unknown) {
    [this.#length, this.#act] = [milliseconds, act];
  }

  get isAwaited(): boolean {
    return this.#timer !== undefined;
  }

  restart(): void {
    this.cancel();
    this.#timer = setTimeout(() => (typing.isComposing ? this.restart() : this.#end()), this.#length);
  }

  cancel(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
  }

  #end(): void {
    this.cancel();
    this.#act();
  }
}

/** Ctrl, or ⌘ on a Mac, with that key, whether or not Caps Lock is on. */
export function isShortcut(event: KeyboardEvent, key: string): boolean {
  return (event.ctrlKey || event.metaKey) && !event.altKey && event.key.toLowerCase() === key;
}

/** Follows `source` once it has stayed the same for `pause` milliseconds. */
export function settled<T>(source: () => T, pause: number): () => T {
  let value = $state.raw(source());
  const wait = new Pause(pause, () => (value = source()));
  $effect(() => {
    source();
    wait.restart();
    return () => wait.cancel();
  });
  return () => value;
}
