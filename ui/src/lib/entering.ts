import type { Attachment } from "svelte/attachments";
import { Pause } from "./typing.svelte";

const PAUSE_MS = 1000;

/**
 * Hands on the number in a field at a pause in typing, or when the field is left; NaN for one left empty.
 * A field that is being emptied to type another number says nothing yet.
 */
export function entering(take: (typed: number) => void): Attachment<HTMLInputElement> {
  return (field) => {
    let isDue = false;
    const pause = new Pause(PAUSE_MS, () => field.value && hand());
    function hand(): void {
      if (isDue) take(field.valueAsNumber);
      isDue = false;
    }
    field.oninput = (event) => {
      isDue = true;
      const isDeleting = event instanceof InputEvent && event.inputType.startsWith("delete");
      if (isDeleting) pause.cancel();
      else pause.restart();
    };
    field.onchange = hand;
    field.onblur = hand;
  };
}
