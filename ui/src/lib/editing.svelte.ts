const FONT_SIZES = { least: 13, usual: 17, most: 31, step: 2 };

/** How the author likes the editor. It is the window's own, so it is kept in the window's storage. */
class Editing {
  isFullWindow = $state(false);
  shadesModels = $state(false);
  #fontSize = $state(Number(localStorage.getItem("fontSize")) || FONT_SIZES.usual);
  #indents = $state(localStorage.getItem("indents") === "true");

  get fontSize(): number {
    return this.#fontSize;
  }

  resize(steps: number): void {
    const { least, most, step } = FONT_SIZES;
    this.#fontSize = Math.min(Math.max(this.#fontSize + steps * step, least), most);
    localStorage.setItem("fontSize", String(this.#fontSize));
  }

  /** Whether copied paragraphs open with two spaces. */
  get indents(): boolean {
    return this.#indents;
  }

  set indents(on: boolean) {
    this.#indents = on;
    localStorage.setItem("indents", String(on));
  }
}

export const editing = new Editing();
