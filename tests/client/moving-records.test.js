// Records that name chapters, while those chapters are merged, moved, deleted and brought back.
import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import {
  assertChapters,
  body,
  BOOK,
  fileOf,
  mayFail,
  openBook,
  OWN,
  textOf,
  TITLES,
  withChapters,
} from "../support/moving/cases.js";
import { numberIn } from "../support/moving/invariants.js";
import { Sandbox } from "../support/sandbox.js";

const firstTitles = (count) => TITLES.slice(0, count).join(" ");
const restore = (book, trashId) => book.server.call("novel_delete_book", { action: "restore", trashId });

const WAYS_BACK = {
  undo: (book) => book.arrange("undo"),
  "undo of the change": async (book) =>
    book.call("novel_changes", { action: "undo", id: (await book.call("novel_changes")).changes[0].id }),
  "restoring from the trash": (book, { trashId }) => restore(book, trashId),
};

/** What is done, and the number that chapter 9 then has, if any. */
const SHIFTS = [
  ["delete", 9],
  ["delete", 8, 8],
  ["merge", 8, 8],
  ["merge", 9, 9],
  ["merge", 3, 8],
];

for (const [action, chapter, between] of SHIFTS) {
  for (const [way, goBack] of Object.entries(WAYS_BACK)) {
    test(`a status and a due thread of chapter 9 are as before after ${action} ${chapter} and ${way}`, async (t) => {
      const book = await withChapters(t, 10);
      await book.call("novel_settings", { action: "add", name: "周伯", status: "死于第9章" });
      await book.call("novel_plot", { action: "add", content: "账本缺页", chapter: 1, dueChapter: 9 });
      await book.call("novel_plot", { action: "add", content: "桥何时通", chapter: 1, dueChapter: 30 });
      const named = async () => [
        (await book.card("周伯")).status,
        (await book.thread("账本缺页")).dueChapter,
        (await book.thread("桥何时通")).dueChapter,
      ];
      const result = await book.arrange(action, { chapter });
      if (between) assert.deepEqual(await named(), [`死于第${between}章`, between, 29]);
      await goBack(book, result);
      assert.deepEqual(await named(), ["死于第9章", 9, 30]);
      await assertChapters(book, firstTitles(10));
    });
  }
}

for (const [chapter, after] of [
  [1, 11],
  [10, 2],
  [10, 12],
  [12, 4],
  [3, 11],
  [10, 0],
]) {
  test(`the summary of 1-10 is a true run or marked stale once ${chapter} has moved after ${after}`, async (t) => {
    const book = await withChapters(t, 12);
    await book.summarise("1-10", "头十章的摘要");
    await book.arrange("move", { chapter, after });
    const row = (await book.summaries()).find(({ summary }) => summary === "头十章的摘要");
    const [from, to] = row.chapter.match(/\d+/g).map(Number);
    assert.ok(from <= to, row.chapter);
    const covered = (await book.titles()).split(" ").slice(from - 1, to);
    const isTrue = `${covered.sort()}` === `${TITLES.slice(0, 10).sort()}`;
    assert.ok(
      isTrue || row.stale,
      `${row.chapter} holds other chapters than it did, and is not marked stale`,
    );
    await book.arrange("undo");
    const back = (await book.summaries()).find(({ summary }) => summary === "头十章的摘要");
    assert.deepEqual([back.chapter, Boolean(back.stale)], ["第1–10章", false]);
  });
}

test("the baseline, a status and a thread follow a chapter into the one that it is merged with", async (t) => {
  const book = await withChapters(t, 7);
  await book.call("novel_baseline", { action: "set", mode: "custom", chapters: ["1", "6"] });
  await book.call("novel_settings", {
    action: "add",
    name: "周伯",
    firstSeen: 6,
    status: "第6章右腿骨折；死于第7章",
  });
  await book.call("novel_plot", { action: "add", content: "账本缺页", chapter: 6, dueChapter: 6 });
  await book.arrange("merge", { chapter: 5 });
  const card = await book.card("周伯");
  const thread = await book.thread("账本缺页");
  assert.deepEqual(await book.baseline(), [fileOf(1), fileOf(5)]);
  assert.equal(card.status, "第5章右腿骨折；死于第6章");
  assert.deepEqual([card.firstSeen, thread.chapter, thread.dueChapter].map(numberIn), [5, 5, 5]);
  await book.arrange("undo");
  assert.deepEqual(await book.baseline(), [fileOf(1), fileOf(6)]);
});

const inVolumes = (number) => `${number < 3 ? "第一卷" : "第二卷"}/${fileOf(number)}`;
const volumeOfSummary = async (book) =>
  (await book.summaries()).find(({ summary }) => summary === "后半的摘要").chapter;

test("a volume's summary follows its new name", async (t) => {
  const book = await withChapters(t);
  await book.arrange("volume", { chapter: 1, title: "上卷" });
  await book.arrange("volume", { chapter: 3, title: "下卷" });
  await book.summarise("下卷", "后半的摘要");
  await book.arrange("volume", { chapter: 3, title: "风雪卷" });
  assert.equal(await volumeOfSummary(book), "风雪卷");
  await book.arrange("undo");
  assert.equal(await volumeOfSummary(book), "下卷");
});

test("a volume's summary follows its folder when that is renamed by hand", async (t) => {
  const book = await withChapters(t, 5, inVolumes);
  await book.summarise("第二卷", "后半的摘要");
  fs.renameSync(book.path("第二卷"), book.path("第三卷 风雪"));
  assert.equal(await volumeOfSummary(book), "第三卷 风雪");
});

for (const chapter of [3, 4, 5]) {
  for (const kind of ["folders", "marks"]) {
    test(`chapter ${chapter} comes back from the trash to its place in the second volume, where volumes are ${kind}`, async (t) => {
      const book = await withChapters(t, 5, kind === "folders" ? inVolumes : fileOf);
      if (kind === "marks")
        for (const [first, title] of [
          [1, "第一卷"],
          [3, "第二卷"],
        ])
          await book.arrange("volume", { chapter: first, title });
      const places = async () => (await book.rows()).map(({ file, volume }) => `${volume} ${file}`);
      const before = await places();
      await restore(book, (await book.arrange("delete", { chapter })).trashId);
      assert.deepEqual(await places(), before);
      await assertChapters(book, firstTitles(5));
    });
  }
}

const REMOVALS = {
  "put in the trash": (book) => book.call("novel_delete_book", { action: "apply" }),
  renamed: (book) => book.arrange("rename", { title: "旧渡口" }),
};

for (const [how, remove] of Object.entries(REMOVALS)) {
  test(`a chapter is not restored into a namesake of its book, which was ${how}`, async (t) => {
    const book = await withChapters(t);
    const { trashId } = await book.arrange("delete", { chapter: 2 });
    await remove(book);
    for (const seed of [51, 52]) await book.call("novel_new_chapter", { content: body(seed) });
    const before = book.box.list(`novels/${BOOK}`);
    await mayFail(restore(book, trashId));
    assert.deepEqual(book.box.list(`novels/${BOOK}`), before);
    const { trash } = await book.server.call("novel_delete_book", { action: "list" });
    if (!trash.some(({ id }) => id === trashId)) await assertChapters(book.other("旧渡口"), firstTitles(5));
  });
}

test("a project's book is restored whole or not at all beside a namesake", async (t) => {
  const box = new Sandbox(t);
  box.root = `${box.home}/${BOOK}`;
  for (const number of [1, 2, 3, 4])
    box.write(`正文/${fileOf(number)}`, textOf(number, body(number).repeat(3)));
  const book = await openBook(box);
  await book.summarise(2, "还伞的摘要");
  const { trashId } = await book.call("novel_delete_book", { action: "apply" });
  for (const seed of [51, 52])
    await book.call("novel_new_chapter", { title: `新${seed}`, content: body(seed) });
  await mayFail(restore(book, trashId));

  const views = (await book.server.call("novel_books")).books.map(({ name }) => book.other(name));
  const found = [];
  for (const view of views) found.push([await view.titles(), (await view.summariesInOrder()).join("")]);
  const { trash } = await book.server.call("novel_delete_book", { action: "list" });
  const isRefused = trash.some(({ id }) => id === trashId) && !box.list("正文").length;
  assert.deepEqual(found.sort(), [...(isRefused ? [] : [[firstTitles(4), "还伞的摘要"]]), ["新51 新52", ""]]);
});

const NAMES = [
  (number) => `Chapter ${number}.md`,
  (number) => `00${number}.md`,
  (number) => `第${number}章.md`,
];

for (const name of NAMES) {
  for (const title of ["后记", "楔子"]) {
    test(`retitling ${name(4)} as ${title} changes only its title`, async (t) => {
      const book = await withChapters(t, 5, name);
      await book.arrange("retitle", { chapter: 4, title });
      assert.deepEqual(
        (await book.rows()).map((row) => `${row.number}${row.title}`),
        ["1借伞", "2还伞", "3夜渡", `4${title}`, "5开船"],
      );
      assert.equal((await book.summariesInOrder())[3], "旧灯的摘要");
    });
  }
}

test("records made for a skipped number stay with the chapter that is then written there", async (t) => {
  const book = await withChapters(t, 2);
  await book.call("novel_new_chapter", { chapter: 5, title: "结局", content: body(50) });
  await book.summarise(3, "先写下的摘要");
  await book.call("novel_outline", { action: "chapter", number: 3, title: "先定下的方向" });
  for (const chapter of [3, 4])
    await book.call("novel_new_chapter", { chapter, content: body(50 + chapter) });
  await book.arrange("insert", { after: 2, title: "插曲", content: body(60) });
  assert.equal((await book.summariesInOrder())[3], "先写下的摘要");
  assert.match(await book.sheet("outline"), /^- 4 先定下的方向$/m);
});

test("a summary written ahead goes with its chapter when that is deleted", async (t) => {
  const book = await withChapters(t, 2);
  await book.summarise(3, "先写下的摘要");
  await book.call("novel_new_chapter", { content: body(50) });
  await book.arrange("delete", { chapter: 3 });
  await book.call("novel_new_chapter", { content: body(60) });
  assert.equal((await book.summariesInOrder())[2], undefined);
});

test("a status follows its chapters though it also names one that cannot be", async (t) => {
  const book = await withChapters(t);
  await book.call("novel_settings", { action: "add", name: "老吴", status: "第0章出生；死于第3章" });
  await book.arrange("insert", { after: 1, title: "插曲", content: body(60) });
  assert.equal((await book.card("老吴")).status, "第0章出生；死于第4章");
});

test("a record file that is put back as it was, as git does, is taken as it is", async (t) => {
  const book = await withChapters(t);
  const file = `${OWN}/records/characters.json`;
  await book.call("novel_settings", { action: "add", name: "老吴", status: "健在" });
  const earlier = book.box.read(file);
  await book.call("novel_settings", { action: "update", name: "老吴", status: "死于第3章" });
  book.box.write(file, earlier);
  assert.equal((await book.card("老吴")).status, "健在");
});
