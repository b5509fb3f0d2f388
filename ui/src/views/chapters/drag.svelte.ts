import type { Position } from "../../lib/bindings";

/** Less than this is a click that slipped. */
const LEAST_PIXELS = 8;

/** A row being dragged. It goes by pointer events: the window takes HTML drags for dropped files. */
export class Drag {
  id: string | null = $state(null);
  target: { id: string; side: "before" | "after" } | null = $state.raw(null);
  #pressed: { id: string; y: number } | null = null;
  #ondrop: (id: string, to: Position) => void;

  constructor(ondrop: (id: string, to: Position) => void) {
    this.#ondrop = ondrop;
  }

  press(id: string, event: PointerEvent): void {
    if (event.button === 0) this.#pressed = { id, y: event.clientY };
  }

  move = (event: PointerEvent): void => {
    if (!this.#pressed || (!this.id && Math.abs(event.clientY - this.#pressed.y) < LEAST_PIXELS)) return;
    this.id = this.#pressed.id;
    const row = document
      .elementFromPoint(event.clientX, event.clientY)
      ?.closest<HTMLElement>("[data-chapter]");
    const id = row?.dataset.chapter;
    if (!row || !id || id === this.id) return void (this.target = null);
    const { top, height } = row.getBoundingClientRect();
    this.target = { id, side: event.clientY < top + height / 2 ? "before" : "after" };
  };

  release = (): void => {
    const { id, target } = this;
    this.cancel();
    if (id && target)
      this.#ondrop(id, target.side === "before" ? { before: target.id } : { after: target.id });
  };

  cancel = (): void => {
    [this.id, this.target, this.#pressed] = [null, null, null];
  };
}
