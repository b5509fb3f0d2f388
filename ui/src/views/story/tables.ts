import type { JsonValue, Table } from "../../lib/bindings";

export type Row = Record<string, JsonValue>;

export interface Field {
  key: string;
  label: string;
  kind?: "long" | "list";
  choices?: Record<string, string>;
}

interface Layout {
  noun: string;
  why: string;
  /** The field by which the engine finds a row. */
  id: string;
  /** The first is the row's heading. */
  fields: [Field, ...Field[]];
}

const name: Field = { key: "name", label: "名称" };
const description: Field = { key: "description", label: "说明", kind: "long" };
const notes: Field = { key: "notes", label: "备注" };

export const TABLES: Record<Table, Layout> = {
  characters: {
    noun: "人物",
    why: "登记之后，这个人出场的那一章，模型动笔前会先读到这张卡。",
    id: "name",
    fields: [
      { key: "name", label: "名字" },
      { key: "alias", label: "别名", kind: "list" },
      description,
      { key: "traits", label: "性格" },
      { key: "relationships", label: "关系" },
      notes,
    ],
  },
  locations: {
    noun: "地点",
    why: "记下反复出现的地方，免得前后不一。",
    id: "name",
    fields: [name, description, notes],
  },
  items: {
    noun: "道具",
    why: "记下要紧的东西现在在谁手里。",
    id: "name",
    fields: [name, description, { key: "owner", label: "持有者" }, { key: "status", label: "现状" }, notes],
  },
  timeline: {
    noun: "时间点",
    why: "记下哪一天发生了什么。",
    id: "name",
    fields: [
      { key: "day", label: "时间" },
      { key: "event", label: "事件", kind: "long" },
      { key: "chapter", label: "在第几章" },
    ],
  },
  worldview: {
    noun: "世界观",
    why: "写下故事的背景，以及这个世界里不该出现的词。",
    id: "name",
    fields: [
      name,
      { key: "basis", label: "背景", kind: "long" },
      { key: "ritual", label: "礼俗" },
      { key: "bannedWords", label: "禁用词", kind: "list" },
    ],
  },
  threads: {
    noun: "伏笔",
    why: "埋下还没有交代的事。搁得越久，模型越会被提醒。",
    id: "id",
    fields: [
      { key: "content", label: "内容" },
      { key: "chapter", label: "埋在第几章" },
      { key: "priority", label: "要紧程度", choices: { high: "高", medium: "中", low: "低" } },
      { key: "payoffCondition", label: "何时回收" },
      { key: "note", label: "备注", kind: "long" },
    ],
  },
  summaries: {
    noun: "摘要",
    why: "每章几句话。模型写新章之前，会读到最近三章的摘要。",
    id: "chapter",
    fields: [
      { key: "chapter", label: "章" },
      { key: "summary", label: "摘要", kind: "long" },
      { key: "keyEvents", label: "关键事件", kind: "list" },
    ],
  },
};

export function inWords(value: JsonValue | undefined): string {
  if (value === null || value === undefined) return "";
  return typeof value === "object" ? Object.values(value).map(inWords).join("、") : String(value);
}
