// Plans, planning files and the order of chapters, when steps are taken back or files arrive from elsewhere.
import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import {
  assertChapters,
  body,
  BOOK,
  fileOf,
  firstLine,
  textOf,
  withChapters,
  withSecondMachine,
} from "../support/moving/cases.js";
import { numberIn } from "../support/moving/invariants.js";

const OUTLINE = `novels/创作资料/${BOOK}/剧情大纲.md`;
const LINES = "- 1 甲\n- 2 乙\n- 3 丙\n- 4 丁\n- 5 戊\n";

const insert = (book, after = 1) => book.arrange("insert", { after, title: "插曲", content: body(60) });
/** Without the reminder that follows it. */
const outlineOf = async (book) => (await book.sheet("outline")).split("\n⚠")[0];
const lastChange = async (book) => (await book.call("novel_changes")).changes[0].id;
const undo = (book, id) => book.call("novel_changes", { action: "undo", id });
const restore = (book, { trashId }) => book.server.call("novel_delete_book", { action: "restore", trashId });
const warningsOf = async (book, tool, args) => ((await book.call(tool, args)).warnings ?? []).join("\n");

async function withOutline(t, lines = LINES) {
  const book = await withChapters(t);
  book.box.write(OUTLINE, lines);
  await book.rows();
  return book;
}

const TAKING_AWAY = {
  deleted: (book) => book.arrange("delete", { chapter: 6 }),
  undone: async (book) => undo(book, await lastChange(book)),
};

for (const [how, takeAway] of Object.entries(TAKING_AWAY)) {
  test(`what was planned for a chapter that is ${how} holds for the next try`, async (t) => {
    const book = await withOutline(t, "- 6 过桥\n- 7 进城\n");
    await book.call("novel_plot", { action: "add", content: "桥何时通", chapter: 1, dueChapter: 6 });
    const plans = async () => [await outlineOf(book), (await book.thread("桥何时通")).dueChapter];
    await book.call("novel_new_chapter", { content: body(50) });
    await takeAway(book);
    assert.deepEqual(await plans(), ["- 6 过桥\n- 7 进城\n", 6]);
    await book.call("novel_new_chapter", { content: body(51) });
    assert.deepEqual(await plans(), ["- 6 过桥\n- 7 进城\n", 6]);
    await insert(book);
    assert.deepEqual(await plans(), ["- 7 过桥\n- 8 进城\n", 7]);
  });
}

test("ranges and lists of chapters move whole, in a card, an event and a character sheet", async (t) => {
  const book = await withChapters(t);
  await book.call("novel_settings", { action: "add", name: "老吴", status: "第2-3章卧床；第4、5章在外" });
  await book.call("novel_settings", {
    action: "add",
    category: "timeline",
    day: "初一",
    event: "赶路",
    chapter: "3-4",
  });
  const sheet = `novels/创作资料/${BOOK}/主要人物设定.md`;
  book.box.write(sheet, "- 周伯：每3章出场一次，死于第五章\n");
  await insert(book);
  assert.equal((await book.card("老吴")).status, "第3-4章卧床；第5、6章在外");
  assert.equal((await book.call("novel_settings", { category: "timeline" })).timeline[0].chapter, "4-5章");
  assert.equal(book.box.read(sheet), "- 周伯：每3章出场一次，死于第六章\n");
});

for (const deleted of [
  [3, 3],
  [4, 3],
  [1, 1],
  [4, 4],
]) {
  for (const order of [
    [0, 1],
    [1, 0],
  ]) {
    test(`chapters deleted as ${deleted} come back to their places in the order ${order}`, async (t) => {
      const book = await withChapters(t);
      const results = [];
      for (const chapter of deleted) results.push(await book.arrange("delete", { chapter }));
      for (const nth of order) await restore(book, results[nth]);
      await assertChapters(book, "借伞 还伞 夜渡 旧灯 开船");
    });
  }
}

test("two moves are undone in the order that they were made", async (t) => {
  const book = await withChapters(t);
  const moves = [];
  for (let nth = 0; nth < 2; nth++) {
    await book.arrange("move", { chapter: 3, after: 5 });
    moves.push(await lastChange(book));
  }
  for (const id of moves) await undo(book, id);
  await assertChapters(book, "借伞 还伞 夜渡 旧灯 开船");
});

test("a move is not undone once its old neighbours have changed places", async (t) => {
  const book = await withChapters(t);
  await book.arrange("move", { chapter: 2, after: 4 });
  const first = await lastChange(book);
  await book.arrange("move", { chapter: 1, after: 5 });
  await assert.rejects(undo(book, first), /邻章/);
  await assertChapters(book, "夜渡 旧灯 还伞 开船 借伞");
});

test("a merged chapter that cannot be taken out again is restored, and its words are said to be there twice", async (t) => {
  const book = await withChapters(t);
  const merged = await book.arrange("merge", { chapter: 2 });
  await book.revise(2, { edits: [{ find: firstLine(body(3)), replace: "天黑了。" }] });
  assert.match((await restore(book, merged)).warnings.join(), /同样的文字还在/);
  assert.equal(await book.titles(), "借伞 还伞 夜渡 旧灯 开船");
});

test("a status stays with a merged chapter while git checks out the text before the merge, and after it", async (t) => {
  const book = await withChapters(t);
  await book.call("novel_settings", { action: "add", name: "周伯", status: "死于第3章" });
  const files = () => fs.readdirSync(book.path("")).map((file) => [file, fs.readFileSync(book.path(file))]);
  const before = files();
  await book.arrange("merge", { chapter: 2 });
  for (const [commit, status] of [
    [before, "死于第3章"],
    [files(), "死于第2章"],
  ]) {
    for (const [file] of files()) fs.rmSync(book.path(file));
    for (const [file, bytes] of commit) fs.writeFileSync(book.path(file), bytes);
    assert.equal((await book.card("周伯")).status, status);
  }
});

test("an outline that an editor had open during an insert is read by its old numbers", async (t) => {
  const book = await withOutline(t);
  await insert(book);
  book.box.write(OUTLINE, `${LINES.replace("丙", "丙改")}- 6 己\n`);
  assert.equal(await outlineOf(book), "- 1 甲\n- 3 乙\n- 4 丙改\n- 5 丁\n- 6 戊\n- 7 己\n");
});

test("a line added to the outline after files were renumbered by hand follows the line above it", async (t) => {
  const book = await withOutline(t);
  fs.renameSync(book.path(fileOf(5)), book.path("第06章开船.md"));
  fs.writeFileSync(book.path("第05章插曲.md"), body(60));
  await book.rows();
  book.box.write(OUTLINE, `${LINES}- 6 己\n`);
  assert.match(await outlineOf(book), /- 6 戊\n- 7 己\n$/);
});

test("a write in the middle of a sync leaves the outline to the machine that moved the chapters", async (t) => {
  const first = await withOutline(t);
  const { second, sync } = await withSecondMachine(t, first);
  await second.rows();
  await first.arrange("merge", { chapter: 2 });
  fs.rmSync(second.path(""), { recursive: true });
  fs.cpSync(first.path(""), second.path(""), { recursive: true });
  await second.call("novel_plot", { action: "add", content: "账本缺页", chapter: 4 });
  assert.equal(second.box.read(OUTLINE), LINES);
  sync.settle();
  for (const book of [first, second]) {
    assert.match(await outlineOf(book), /^- 2 乙；丙$[^]*^- 3 丁\n- 4 戊$/m);
    assert.equal(numberIn((await book.thread("账本缺页")).chapter), 4);
  }
});

test("a chapter that arrives a second time under its old name is reported, as is a copy of the outline", async (t) => {
  const book = await withOutline(t);
  await insert(book);
  await book.revise(5, { edits: [{ find: firstLine(body(4)), replace: `${firstLine(body(4))}天黑了。` }] });
  fs.writeFileSync(book.path(fileOf(4)), textOf(4));
  assert.match(await warningsOf(book, "novel_chapters"), /第04章旧灯.md 和 第05章旧灯.md 是同一章的两份/);
  book.box.write(OUTLINE.replace(".md", " (冲突副本).md"), "- 4 另一台电脑写的\n");
  assert.match(await warningsOf(book, "novel_outline", { action: "read", file: "outline" }), /冲突副本/);
});
