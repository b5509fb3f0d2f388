import type { SearchOrder, Sheet } from "../../lib/bindings";

export const PARTS = [
  "人物与设定",
  "伏笔",
  "大纲",
  "摘要",
  "过时的",
  "图表",
  "搜索",
  "用语",
  "模型会读到什么",
  "回收站",
] as const;
export const HITS_AT_A_TIME = 50;

export class TypedQuery {
  text = $state("");
  range = $state("");
  order: SearchOrder = $state("relevance");
  limit = $state(HITS_AT_A_TIME);
  /** The index of the hit that was opened last. */
  opened: number | undefined;
}

/** What lies open in 资料. It stays while the author is in another view of the same book. */
export class Desk {
  part: (typeof PARTS)[number] = $state(PARTS[0]);
  sheet: Sheet = $state("outline");
  query = new TypedQuery();
}
