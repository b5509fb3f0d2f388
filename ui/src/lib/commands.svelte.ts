import { SvelteSet } from "svelte/reactivity";
import type { ChapterRow } from "./bindings";

export interface Command {
  label: string;
  keys?: string;
  choose: () => unknown;
}

interface Offer {
  commands?: () => Command[];
  chapters?: () => ChapterRow[];
}

/** What the palette lists. */
export const offers = new SvelteSet<Offer>();

/** It stands for as long as the calling component is shown. */
export function offer(offered: Offer): void {
  $effect(() => {
    offers.add(offered);
    return () => offers.delete(offered);
  });
}
