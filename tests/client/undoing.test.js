// Undo after the book has moved on.
import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { body, openBook, withChapters } from "../support/moving/cases.js";
import { Sandbox } from "../support/sandbox.js";
import { unpack } from "../support/stored/fixture.js";
import { VERSION_2 } from "../support/stored/whole.js";

const changesOf = async (book) => (await book.call("novel_changes")).changes;
const newest = async (book) => (await changesOf(book))[0].id;
const undo = (book, id, hunks) => book.call("novel_changes", { action: "undo", id, hunks });
const textOf = async (book, at) => fs.readFileSync(book.path((await book.rows())[at].file), "utf8");

test("a new chapter or a replacement whose words were merged into another chapter is not half undone", async (t) => {
  const book = await withChapters(t);
  await book.call("novel_new_chapter", { content: "老周到了渡口。" });
  const written = await newest(book);
  await book.call("novel_replace", { action: "apply", find: "老周", replace: "老吴" });
  await book.arrange("merge", { chapter: (await book.rows()).length - 1 });
  await assert.rejects(book.call("novel_replace", { action: "undo" }), /并入/);
  await assert.rejects(undo(book, written), /并入/);
});

test("undoing a split joins the summaries of its halves", async (t) => {
  const book = await withChapters(t);
  await book.revise(3, { content: `# 第3章 夜渡\n\n${body(70)}\n\n后半从这里开始。\n` });
  const line = (await textOf(book, 2)).split("\n").indexOf("后半从这里开始。") + 1;
  await book.arrange("split", { chapter: 3, line, title: "后半" });
  await book.summarise(3, "前半的事");
  await book.summarise(4, "后半的事");
  await book.arrange("undo");
  const own = (await book.summaries()).filter(({ chapter }) => chapter === "第03章");
  assert.deepEqual(
    own.map(({ summary }) => summary),
    ["前半的事 后半的事"],
  );
});

test("a choice of baseline is undone after its chapters were renumbered", async (t) => {
  const book = await withChapters(t);
  const before = await book.baseline();
  await book.call("novel_baseline", { action: "set", mode: "custom", chapters: ["2-4"] });
  const chosen = await newest(book);
  await book.arrange("move", { chapter: 1, after: 4 });
  await undo(book, chosen);
  assert.equal((await book.baseline()).length, before.length);
});

test("one hunk is undone once, and the other stays", async (t) => {
  const book = await withChapters(t);
  await book.call("novel_new_chapter", { content: "天亮了。\n\n船还没来。\n\n雨停了。" });
  const last = (await book.rows()).length;
  await book.revise(last, {
    edits: [
      { find: "天亮", replace: "天黑" },
      { find: "雨停", replace: "雪停" },
    ],
  });
  const id = await newest(book);
  await assert.rejects(undo(book, id, []), /一处也没有撤销.*不要给 hunks/);
  await undo(book, id, [2]);
  assert.match(await textOf(book, last - 1), /天黑了.*雨停了/s);
  await assert.rejects(undo(book, id, [2]), /已经撤销过/);
  const shown = () => book.call("novel_changes", { action: "show", id });
  const undone = async () => (await shown()).hunks.map((hunk) => hunk.undone);
  assert.deepEqual(await undone(), [false, true]);
  assert.match((await shown()).text, /【1】[^（\n]*\n[^]*【2】.*（已撤销）/);
  await undo(book, id);
  assert.match(await textOf(book, last - 1), /天亮了.*雨停了/s);
  assert.deepEqual(await undone(), [true, true]);
});

test("what an earlier release did is listed, and not undone in part", async (t) => {
  const book = await openBook(unpack(new Sandbox(t), VERSION_2));
  const { id } = (await changesOf(book)).find(({ by }) => by === "model");
  await assert.rejects(undo(book, id), /历史里恢复/);
});

test("an insert or a split is not undone once its new chapter has been written in", async (t) => {
  const book = await withChapters(t);
  await book.revise(3, { content: `# 第3章 夜渡\n\n${body(70)}\n\n后半从这里开始。\n` });
  const line = (await textOf(book, 2)).split("\n").indexOf("后半从这里开始。") + 1;
  for (const [action, args] of [
    ["split", { chapter: 3, line, title: "后半" }],
    ["insert", { after: 3, title: "插曲" }],
  ]) {
    await book.arrange(action, args);
    fs.appendFileSync(book.path((await book.rows())[3].file), "\n新写的一段。\n");
    await assert.rejects(book.arrange("undo"), /又改过/);
    assert.match(await textOf(book, 3), /新写的一段/);
  }
});

test("a refusal names the change that is in the way, not the latest", async (t) => {
  const book = await withChapters(t);
  await book.revise(1, { content: "# 第1章 借伞\n\n雨停了。\n\n她推开门。\n\n灯灭了。\n" });
  const edit = async (...pairs) => {
    await book.revise(1, { edits: pairs.map(([find, replace]) => ({ find, replace })) });
    return (await changesOf(book))[0];
  };
  const first = await edit(["雨停", "雪停"], ["推开", "拉开"]);
  const second = await edit(["拉开", "撞开"]);
  await undo(book, first.id, [1]);
  await assert.rejects(undo(book, first.id, [2]), ({ message }) => message.includes(`（${second.summary}）`));
});
