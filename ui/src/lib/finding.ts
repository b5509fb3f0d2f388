import { search, searchKeymap } from "@codemirror/search";
import { EditorState, type Extension } from "@codemirror/state";
import { keymap } from "@codemirror/view";

const PHRASES = {
  Find: "查找",
  Replace: "替换为",
  next: "下一个",
  previous: "上一个",
  replace: "替换",
  "replace all": "全部替换",
  close: "关闭",
  "current match": "当前这一处",
  "on line": "所在行",
  "replaced match on line $": "替换了第 $ 行的一处",
  "replaced $ matches": "替换了 $ 处",
};
const KEYS = ["Mod-f", "F3", "Mod-g", "Escape"];

/** Find and replace within a chapter. */
export const finding: Extension = [
  search({ top: true, literal: true }),
  keymap.of(searchKeymap.filter(({ key }) => KEYS.includes(key ?? ""))),
  EditorState.phrases.of(PHRASES),
];
