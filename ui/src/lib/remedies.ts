import type { Remedy } from "./bindings";
import type { View } from "./views";

export interface Way {
  text: string;
  /** A button that goes to where it is done. */
  go?: { label: string; view: View };
}

/** What an author does about an error. The remedies that only a model can meet have no entry. */
const WAYS: Partial<Record<Remedy["kind"], Way>> = {
  list_chapters: { text: "它可能已被改名或删除。", go: { label: "看章节", view: "chapters" } },
  read_again: { text: "请看过最新的文字再改。" },
  revise_instead: { text: "要改这一章，请打开它。", go: { label: "看章节", view: "chapters" } },
  list_history: { text: "请在「历史」里重新选一个。" },
  list_changes: { text: "请在「改动」里重新选一条。" },
  list_rows: { text: "它可能刚在别处被改名或删除。" },
  update_instead: { text: "请在列表里找到它，点「修改」。" },
  list_trash: { text: "它可能已被恢复或彻底删除。" },
  upgrade: { text: "请升级墨线。" },
  turn_checks_on: { text: "", go: { label: "去打开", view: "tools" } },
  split_novel: { text: "整本小说可以导入，墨线会把它拆开。", go: { label: "去导入", view: "import" } },
};

export function wayOf(remedy: Remedy | null): Way | undefined {
  return remedy ? WAYS[remedy.kind] : undefined;
}
