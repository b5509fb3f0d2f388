export type View =
  | "overview"
  | "writing"
  | "scope"
  | "bands"
  | "chapters"
  | "changes"
  | "replace"
  | "proofread"
  | "trial"
  | "story"
  | "import"
  | "tools"
  | "connect"
  | "diagnose";

/** The sidebar's entries. */
export const GROUPS: [View, string][][] = [
  [
    ["overview", "总览"],
    ["writing", "写下一章"],
    ["scope", "基线范围"],
    ["bands", "六维与容差"],
    ["chapters", "章节"],
    ["changes", "改动"],
    ["trial", "试一段"],
    ["story", "资料"],
  ],
  [
    ["import", "导入"],
    ["tools", "工具开关"],
    ["connect", "连接"],
    ["diagnose", "诊断"],
  ],
];

/** Views that are reached from within another. */
export const PARENTS: Partial<Record<View, View>> = { replace: "chapters", proofread: "chapters" };

/** Lists of places, to which an author goes back from the chapter that they opened. */
export const WAYS_BACK: Partial<Record<View, string>> = {
  writing: "返回写下一章",
  changes: "返回改动",
  story: "返回搜索",
  proofread: "返回检查",
};
