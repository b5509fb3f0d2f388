import type { JsonValue, Table } from "../../lib/bindings";
import { splitLines } from "../../lib/words";

export type Row = Record<string, JsonValue>;

export interface Field {
  key: string;
  label: string;
  /** The engine parts a list of names; `lines` are one item each, whatever they hold. */
  kind?: "long" | "names" | "lines";
  hint?: string;
  choices?: Record<string, string>;
}

interface Layout {
  noun: string;
  why: string;
  /** The field by which the engine finds a row. */
  id: string;
  /** What the button says that looks for such rows in the chapters. */
  scan?: string;
  hasFacts?: boolean;
  /** The first is the row's heading. */
  fields: [Field, ...Field[]];
}

const name: Field = { key: "name", label: "名称" };
const description: Field = { key: "description", label: "说明", kind: "long" };
const notes: Field = { key: "notes", label: "备注" };
const alias: Field = { key: "alias", label: "别名", kind: "names" };
const since: Field = { key: "chapter", label: "从第几章起", hint: "留空则一直如此" };
const TERM_FIELDS: Layout["fields"] = [
  { key: "term", label: "词" },
  { key: "avoid", label: "别写成", kind: "names" },
  { key: "scene", label: "用在什么场景" },
  { key: "kind", label: "类别", hint: "专名、称呼、口头禅…" },
  { key: "note", label: "备注" },
];

export const TABLES: Record<Table, Layout> = {
  characters: {
    noun: "人物",
    why: "登记之后，这个人出场的那一章，模型动笔前会先读到这张卡。",
    scan: "从正文里找人物",
    hasFacts: true,
    id: "name",
    fields: [
      { key: "name", label: "名字" },
      alias,
      { key: "status", label: "现状", hint: "如：第 3 章右腿骨折；死于第 9 章" },
      { key: "state", label: "生死去向", choices: { alive: "在世", dead: "已死", away: "已离开" } },
      since,
      { ...description, hint: "写上年龄、境界或职位，墨线会拿它核对正文" },
      { key: "traits", label: "性格" },
      { key: "relationships", label: "关系" },
      notes,
    ],
  },
  locations: {
    noun: "地点",
    why: "记下反复出现的地方，免得前后不一。",
    scan: "从正文里找地点",
    hasFacts: true,
    id: "name",
    fields: [name, alias, description, notes],
  },
  items: {
    noun: "道具",
    why: "记下要紧的东西现在在谁手里。",
    scan: "从正文里找道具",
    hasFacts: true,
    id: "name",
    fields: [
      name,
      alias,
      { key: "status", label: "现状", hint: "如：第 12 章丢失" },
      { key: "state", label: "还在不在", choices: { held: "还在", lost: "已不在" } },
      since,
      { key: "owner", label: "持有者" },
      description,
      notes,
    ],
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
      { key: "bannedWords", label: "禁用词", kind: "names" },
    ],
  },
  threads: {
    noun: "伏笔",
    why: "埋下还没有交代的事。到了该回收的那一章，模型会被提醒。",
    id: "id",
    fields: [
      { key: "content", label: "内容" },
      { key: "chapter", label: "埋在第几章" },
      { key: "dueChapter", label: "该在第几章回收" },
      { key: "secretUntil", label: "保密到第几章", hint: "这一章之前，写作的模型不会知道它" },
      { key: "resolvedIn", label: "收在第几章" },
      { key: "keywords", label: "关键词", kind: "names", hint: "正文里出现其中一个就算提到；留空由墨线来挑" },
      { key: "priority", label: "要紧程度", choices: { high: "高", medium: "中", low: "低" } },
      { key: "payoffCondition", label: "回收的条件" },
      { key: "note", label: "备注", kind: "long" },
    ],
  },
  summaries: {
    noun: "摘要",
    why: "每章几句话。模型会读到最近几章的；更早的情节，请每卷记一条。",
    id: "chapter",
    fields: [
      { key: "chapter", label: "章", hint: "如 12；整卷的写 第一卷 或 1-30" },
      { key: "summary", label: "摘要", kind: "long" },
      { key: "when", label: "故事里的时间" },
      { key: "keyEvents", label: "关键事件", kind: "lines" },
    ],
  },
  facts: {
    noun: "事实",
    why: "正文写定的事，各有一句原文为据。",
    id: "id",
    fields: [{ key: "text", label: "事实" }],
  },
  terms: {
    noun: "必用词",
    why: "这本书里该怎么叫。模型动笔前会读到，写成别的会被标出来。",
    id: "term",
    fields: TERM_FIELDS,
  },
  sharedTerms: { noun: "各书通用的词", why: "对书库里的每一本书都有效。", id: "term", fields: TERM_FIELDS },
};

export function inWords(value: JsonValue | undefined): string {
  if (value === null || value === undefined) return "";
  return typeof value === "object" ? Object.values(value).map(inWords).join("、") : String(value);
}

/** A field as it is edited. */
function typedForm({ kind }: Field, value: JsonValue | undefined): string {
  return kind === "lines" && Array.isArray(value) ? value.map(inWords).join("\n") : inWords(value);
}

export function typedFields(table: Table, row: Row): Record<string, string> {
  return Object.fromEntries(
    TABLES[table].fields.map((field) => [field.key, typedForm(field, row[field.key])]),
  );
}

export function storedForm({ kind }: Field, typed: string): JsonValue {
  return kind === "lines" ? splitLines(typed) : typed.trim();
}
