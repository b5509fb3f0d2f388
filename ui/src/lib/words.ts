import type { Basis, ChapterRow, DayRow, Placement, Verdict } from "./bindings";

export const VERDICTS: Record<Verdict, { mark: string; label: string }> = {
  in_style: { mark: "✓", label: "符合文风" },
  drifted: { mark: "≠", label: "偏离" },
  unsure: { mark: "?", label: "还不能断定" },
};

/** Without a voice of the author's, there is none for a chapter to match. */
export function verdictLabel(verdict: Verdict, basis: Basis): string {
  return basis === "people" && verdict === "in_style" ? "在一般作者的写法之内" : VERDICTS[verdict].label;
}

export const FATES: Record<Placement["fate"], string> = {
  new: "",
  inserted: "插到这里，后面的顺延",
  blocked: "插入会改动已发布的章号",
  present: "书里已有",
  deleted: "你删掉过，不导入",
  renumbered: "章号被占用，排到最后",
  conflict: "章号被占用，不导入",
  changed: "原稿改过",
  revised: "已更新",
  mergeable: "两边各有改动，可以合并",
  merged: "已合并",
  contested: "和你在书里的改动冲突",
  published: "原稿改过，但已发布或锁定",
  overlaps: "书里已有一部分，不导入",
};

export function chars(count: number): string {
  return count < 10_000 ? `${count} 字` : `${(count / 10_000).toFixed(1)} 万字`;
}

export function exactChars(count: number): string {
  return `${count.toLocaleString("zh-CN")} 字`;
}

export function chapterName({ number, title, file }: ChapterRow): string {
  return number === null ? title || file : `第 ${number} 章　${title}`.trim();
}

export function moment(time: string): string {
  const date = new Date(time);
  return isNaN(date.getTime())
    ? ""
    : date.toLocaleString("zh-CN", { dateStyle: "medium", timeStyle: "short" });
}

/** A list typed one item to a line. */
export function splitLines(text: string): string[] {
  return text
    .split("\n")
    .map((item) => item.trim())
    .filter(Boolean);
}

/** The engine's list of chapters for a range as typed. An empty list is the whole book. */
export function asRange(typed: string): string[] {
  return typed.trim() ? [typed.trim()] : [];
}

/** Who wrote how much of a day's words. */
export function shares({ author, model, elsewhere }: DayRow): string {
  const hands = { 亲笔: author, 模型: model, 在别处写的: elsewhere };
  return Object.entries(hands)
    .filter(([, count]) => count)
    .map(([hand, count]) => `${hand} ${exactChars(count)}`)
    .join("，");
}
