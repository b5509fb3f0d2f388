import type { ListedChange } from "../../lib/bindings";

/** A longer pause ends a sitting. */
const PAUSE_MS = 30 * 60 * 1000;

export interface Sitting {
  maker: string;
  /** When its latest change was made. */
  at: string;
  changes: ListedChange[];
}

export function makerOf({ by, client }: Pick<ListedChange, "by" | "client">): string {
  return { author: "你", model: client ?? "模型", elsewhere: "别处" }[by];
}

/** Runs of changes that one maker made without a long pause. They must be newest first. */
export function sittings(changes: ListedChange[]): Sitting[] {
  const all: Sitting[] = [];
  for (const change of changes) {
    const sitting = all.at(-1);
    const later = sitting?.changes.at(-1);
    if (sitting && later && goesOn(change, later)) sitting.changes.push(change);
    else all.push({ maker: makerOf(change), at: change.at, changes: [change] });
  }
  return all;
}

function goesOn(earlier: ListedChange, later: ListedChange): boolean {
  const isSameMaker = earlier.by === later.by && makerOf(earlier) === makerOf(later);
  return isSameMaker && Date.parse(later.at) - Date.parse(earlier.at) < PAUSE_MS;
}

/** Short enough to stand beside a maker's name. */
export function shortMoment(time: string): string {
  const date = new Date(time);
  const now = new Date();
  const clock = date.toLocaleTimeString("zh-CN", { timeStyle: "short" });
  if (date.toDateString() === now.toDateString()) return `今天 ${clock}`;
  if (date.getFullYear() !== now.getFullYear()) return date.toLocaleDateString("zh-CN");
  return `${date.getMonth() + 1}月${date.getDate()}日 ${clock}`;
}
