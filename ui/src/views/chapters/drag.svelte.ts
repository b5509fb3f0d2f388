import type { Position } from "../../lib/bindings";

/** Less than this is a click that slipped. */
const LEAST_PIXELS = 8;
/** Held this near to the list's top or bottom, a row makes it scroll. */
const EDGE_PIXELS = 32;
const SCROLL_PIXELS = 12;

/** A row being dragged. It goes by pointer events: the window takes HTML drags for dropped files. */
export class Drag {
  id: string | null = $state(null);
  target: { id: string; side: "before" | "after" } | null = $state.raw(null);
  #pressed: { id: string; y: number } | null = null;
  #pointer = { x: 0, y: 0 };
  #list: Element | null = null;
  #scrolling: ReturnType<typeof setInterval> | undefined;
  #ondrop: (id: string, to: Position) => void;

  constructor(ondrop: (id: string, to: Position) => void) {
    this.#ondrop = ondrop;
  }

  press(id: string, event: PointerEvent): void {
    if (event.button !== 0) return;
    this.#pressed = { id, y: event.clientY };
    this.#list = (event.target as Element).closest(".card > *");
  }

  move = (event: PointerEvent): void => {
    if (!this.#pressed || (!this.id && Math.abs(event.clientY - this.#pressed.y) < LEAST_PIXELS)) return;
    this.id = this.#pressed.id;
    this.#pointer = { x: event.clientX, y: event.clientY };
    this.#scrolling ??= setInterval(() => this.#scrollAtEdge(), 16);
    this.#aim();
  };

  #scrollAtEdge(): void {
    if (!this.#list) return;
    const { top, bottom } = this.#list.getBoundingClientRect();
    if (this.#pointer.y < top + EDGE_PIXELS) this.#list.scrollTop -= SCROLL_PIXELS;
    if (this.#pointer.y > bottom - EDGE_PIXELS) this.#list.scrollTop += SCROLL_PIXELS;
    this.#aim();
  }

  #aim(): void {
    const { x, y } = this.#pointer;
    const row = document.elementFromPoint(x, y)?.closest<HTMLElement>("[data-chapter]");
    const id = row?.dataset.chapter;
    // A list takes no pointer while it scrolls, so there the last aim stands.
    if (!row && this.#list?.contains(document.elementFromPoint(x, y))) return;
    if (!row || !id || id === this.id) return void (this.target = null);
    const { top, height } = row.getBoundingClientRect();
    this.target = { id, side: y < top + height / 2 ? "before" : "after" };
  }

  release = (): void => {
    const { id, target } = this;
    this.cancel();
    if (id && target)
      this.#ondrop(id, target.side === "before" ? { before: target.id } : { after: target.id });
  };

  cancel = (): void => {
    clearInterval(this.#scrolling);
    this.#scrolling = undefined;
    [this.id, this.target, this.#pressed] = [null, null, null];
  };
}
