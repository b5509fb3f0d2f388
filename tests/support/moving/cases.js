// A book of five or more chapters, and ways to see what became of it through the tools alone.
import assert from "node:assert/strict";
import fs from "node:fs";
import { seeded } from "../random.js";
import { Sandbox } from "../sandbox.js";
import { numberIn } from "./invariants.js";
import { bodyWith, paragraphs } from "./prose.js";
import { allRows, wordsOfChange } from "./server.js";
import { Sync } from "./sync.js";

export const BOOK = "渡口";
export const OWN = `.novel-writer/inkline/books/${BOOK}`;
export const TITLES = "借伞 还伞 夜渡 旧灯 开船 桐油 大雾 通知 账本 结冰 开春 新桥".split(" ");

/** A body that shares nothing with that of any other `seed`. Chapter n starts with `body(n)`. */
export const body = (seed) => bodyWith(paragraphs(seeded(seed * 1009)));
export const firstLine = (text) => text.split("\n")[0];
export const fileOf = (number) => `第${String(number).padStart(2, "0")}章${TITLES[number - 1]}.md`;
export const textOf = (number, text = body(number)) => `# 第${number}章 ${TITLES[number - 1]}\n\n${text}`;

/** A server on `box`. `options` are those of `Sandbox.connect`. */
export async function openBook(box, { book = BOOK, ...options } = {}) {
  const server = await box.connect(options);
  return viewOf(box, server, book);
}

export function viewOf(box, server, book) {
  const call = (tool, args) => server.call(tool, { book, ...args });
  const rows = async () => (await call("novel_chapters", { limit: 200 })).chapters;
  const history = (chapter) => allRows(call, "novel_revise", "revisions", { chapter, action: "history" });
  const hashOf = async (chapter) => (await call("novel_read", { chapter })).hash;
  const summaries = () => allRows(call, "novel_summary", "summaries");
  return {
    box,
    server,
    call,
    rows,
    history,
    hashOf,
    summaries,
    other: (name) => viewOf(box, server, name),
    path: (file) => box.path(`novels/${book}/${file}`),
    arrange: (action, args) => call("novel_arrange", { action, ...args }),
    summarise: (chapter, summary) => call("novel_summary", { action: "add", chapter, summary }),
    revise: async (chapter, args) =>
      call("novel_revise", { chapter, baseHash: await hashOf(chapter), confirm: true, ...args }),
    titles: async () => (await rows()).map(({ title }) => title).join(" "),
    marked: async (mark) => (await rows()).filter((row) => row[mark]).map(({ number }) => number),
    card: async (name) =>
      (await allRows(call, "novel_settings", "characters")).find((card) => card.name === name),
    thread: async (content) =>
      (await allRows(call, "novel_plot", "entries")).find((row) => row.content === content),
    sheet: async (file) => (await call("novel_outline", { action: "read", file })).content,
    baseline: async () => (await call("novel_baseline", { action: "get" })).chapters,

    /** Each chapter's summary, in the book's order. */
    async summariesInOrder() {
      const all = await summaries();
      return (await rows()).map(
        ({ number }) => all.find(({ chapter }) => numberIn(chapter) === number)?.summary,
      );
    },

    /** The versions of these hashes are the chapter's text or in its history. */
    async assertHasVersions(chapter, hashes) {
      const kept = [await hashOf(chapter), ...(await history(chapter)).map(({ hash }) => hash)];
      assert.deepEqual(
        hashes.filter((hash) => !kept.includes(hash)),
        [],
        "versions that the chapter's history lacks",
      );
    },

    async assertInLog(words) {
      for (const { id } of await allRows(call, "novel_changes", "changes"))
        if ((await wordsOfChange(call, id)).includes(words)) return;
      assert.fail(`no change shows ${words}`);
    },
  };
}

/** Each chapter has the summary `<its title>的摘要`. */
export async function withChapters(test, count = 5, name = fileOf) {
  const box = new Sandbox(test);
  for (let number = 1; number <= count; number++) box.write(`novels/${BOOK}/${name(number)}`, textOf(number));
  const book = await openBook(box);
  const entries = TITLES.slice(0, count).map((title, at) => ({ chapter: at + 1, summary: `${title}的摘要` }));
  await book.call("novel_summary", { action: "add", entries });
  return book;
}

/** The book's chapters have these titles, and each has its own summary and text. */
export async function assertChapters(book, titles) {
  assert.equal(await book.titles(), titles);
  assert.deepEqual(
    await book.summariesInOrder(),
    titles.split(" ").map((title) => (TITLES.includes(title) ? `${title}的摘要` : undefined)),
  );
  for (const { file, title } of await book.rows())
    if (TITLES.includes(title))
      assert.ok(
        fs.readFileSync(book.path(file), "utf8").includes(firstLine(body(TITLES.indexOf(title) + 1))),
        file,
      );
}

/** Another machine with a copy of the book. */
export async function withSecondMachine(test, first) {
  const box = new Sandbox(test);
  const sync = new Sync(first.box, box);
  return { second: await openBook(box), sync };
}

/** Lets a call be refused, as one may be in the middle of something. */
export const mayFail = (calling) => calling.catch((error) => assert.match(error.message, /^错误/));
