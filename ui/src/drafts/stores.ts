// Where each kind of draft is saved.
import { api, type Area, type Metric, type Sheet, type Table } from "../lib/bindings";
import { withNewlines } from "../lib/manuscript";
import { splitLines } from "../lib/words";
import { inWords, storedForm, TABLES, typedFields } from "../views/story/tables";

export type TypedRule = "bannedPhrases" | "allowedPhrases" | "voiceNote";
export type NumberRule = "targetChars" | "dailyGoal";

const MOST_PERCENT = 99;

/** What is typed into. A card with an empty name is a new one. Scrap is kept, and saved nowhere. */
export type Subject = { book: string } & (
  | { kind: "chapter"; name: string }
  | { kind: "sheet"; name: Sheet }
  | { kind: "rule"; name: TypedRule }
  | { kind: "number"; name: NumberRule }
  | { kind: "tolerance"; name: Metric }
  | { kind: "scrap"; name: string }
  | { kind: "card"; table: Table; name: string }
);

/** A card has several, a tolerance `low` and `high`, and anything else only `text`. */
export type Fields = Record<string, string>;

export interface Stored {
  fields: Fields;
  /** For a text that the engine only replaces in the version that was read. */
  hash?: string;
  isMissing?: boolean;
}

export interface Store {
  area: Area;
  read: () => Promise<Stored>;
  /** Gives the fields as they would now be read. With `apart`, what they replace keeps its place in history. */
  write: (fields: Fields, over: Stored, apart: boolean) => Promise<Fields>;
  /** Puts into the log what could not be saved. */
  setAside?: (text: string) => Promise<unknown>;
  /** For a field that cannot hold two versions one above the other. */
  fit?: (key: string, merged: string, own: string) => string;
}

export function storeOf(subject: Subject): Store {
  switch (subject.kind) {
    case "chapter":
      return chapterStore(subject.book, subject.name);
    case "sheet":
      return sheetStore(subject.book, subject.name);
    case "rule":
      return ruleStore(subject.book, subject.name);
    case "number":
      return numberStore(subject.book, subject.name);
    case "tolerance":
      return toleranceStore(subject.name);
    case "scrap":
      return SCRAP_STORE;
    case "card":
      return cardStore(subject.book, subject.table, subject.name);
  }
}

function chapterStore(book: string, chapter: string): Store {
  return {
    area: "chapters",
    async read() {
      const { text, hash } = await api.openChapter(book, chapter);
      return { fields: { text: withNewlines(text) }, hash };
    },
    async write({ text = "" }, { hash = "" }, apart) {
      await api.saveChapter(book, chapter, { text, hash }, apart);
      return { text };
    },
    setAside: (text) => api.keepDraft(book, chapter, text),
  };
}

function sheetStore(book: string, sheet: Sheet): Store {
  return {
    area: "records",
    async read() {
      const { text, hash } = await api.openSheet(book, sheet);
      return { fields: { text: withNewlines(text) }, hash };
    },
    async write({ text = "" }, { hash = "" }) {
      const saved = await api.saveSheet(book, sheet, { text, hash });
      return { text: withNewlines(saved.text) };
    },
    setAside: (text) => api.keepSheetDraft(book, sheet, text),
  };
}

function ruleStore(book: string, rule: TypedRule): Store {
  const asFields = (value: string | string[]): Fields => ({ text: [value].flat().join("\n") });
  return {
    area: "chapters",
    read: async () => ({ fields: asFields((await api.rules(book))[rule]) }),
    async write({ text = "" }) {
      const value = rule === "voiceNote" ? text.trim() : [...new Set(splitLines(text))];
      await api.setRules(book, { [rule]: value });
      return asFields(value);
    },
  };
}

function numberStore(book: string, rule: NumberRule): Store {
  return {
    area: "chapters",
    read: async () => ({ fields: { text: String((await api.rules(book))[rule] ?? "") } }),
    async write({ text = "" }) {
      const value = Math.round(Math.abs(Number(text))) || null;
      await api.setRules(book, { [rule]: value });
      return { text: String(value ?? "") };
    },
    fit: (_key, _merged, own) => own,
  };
}

/** Both sides are empty while the recommended one serves. */
function toleranceStore(metric: Metric): Store {
  const percent = (typed: string): number => Math.min(MOST_PERCENT, Math.abs(Number(typed)));
  async function read(): Promise<Stored> {
    const chosen = await api.tolerance(metric);
    return { fields: chosen ? { low: String(Math.abs(chosen.low)), high: String(chosen.high) } : {} };
  }
  return {
    area: "settings",
    read,
    async write({ low, high }) {
      if (low && high) await api.setTolerance(metric, { low: -percent(low), high: percent(high) });
      return (await read()).fields;
    },
    fit: (_key, _merged, own) => own,
  };
}

const SCRAP_STORE: Store = {
  area: "settings",
  read: () => Promise.resolve({ fields: {}, isMissing: true }),
  write: (fields) => Promise.resolve(fields),
};

function cardStore(book: string, table: Table, name: string): Store {
  const layout = TABLES[table];
  return {
    area: "records",
    async read() {
      const rows = name ? await api.rows(book, table) : [];
      const row = rows.find((each) => inWords(each[layout.id]) === name);
      if (!row) return { fields: {}, isMissing: true };
      // A thread with no keywords of its own is shown with those that the engine chose.
      const traces = table === "threads" ? await api.threadTraces(book) : [];
      const keywords = traces.find(({ id }) => id === name)?.words;
      return { fields: typedFields(table, keywords ? { ...row, keywords } : row) };
    },
    /** Only what differs is sent. A card that has gone meanwhile is added again. */
    async write(fields, over) {
      const changed = layout.fields.filter(({ key }) => (fields[key] ?? "") !== (over.fields[key] ?? ""));
      const values = Object.fromEntries(
        changed.map((field) => [field.key, storedForm(field, fields[field.key] ?? "")]),
      );
      const row = over.isMissing ? api.addRow(book, table, values) : api.updateRow(book, table, name, values);
      return typedFields(table, await row);
    },
    fit(key, merged, own) {
      const field = layout.fields.find((each) => each.key === key);
      if (field?.choices) return own;
      return field?.kind === "long" || field?.kind === "lines" ? merged : merged.replaceAll("\n", "；");
    },
  };
}
