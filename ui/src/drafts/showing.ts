import { diff } from "@codemirror/merge";
import type { Attachment } from "svelte/attachments";

/** Puts `text` in a field by replacing only what differs, so that the caret stays where it is. */
export function showing(text: string): Attachment<HTMLInputElement | HTMLTextAreaElement> {
  return (field) => {
    if (field.value === text) return;
    if (document.activeElement !== field) return void (field.value = text);
    for (const { fromA, toA, fromB, toB } of diff(field.value, text, { scanLimit: 5000 }).toReversed())
      field.setRangeText(text.slice(fromB, toB), fromA, toA, "preserve");
  };
}
