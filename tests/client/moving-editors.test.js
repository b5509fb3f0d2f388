// A book that editors, git and its author's own hands change between calls.
import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import {
  assertChapters,
  body,
  BOOK,
  fileOf,
  firstLine,
  mayFail,
  openBook,
  OWN,
  textOf,
  withChapters,
} from "../support/moving/cases.js";
import { gitOn, SAVES } from "../support/moving/editors.js";
import { ENCODINGS } from "../support/moving/prose.js";

const FIVE = "借伞 还伞 夜渡 旧灯 开船";

async function assertStillTheThird(book, id, hashes) {
  const { id: now, locked, published } = (await book.rows())[2];
  assert.deepEqual([now, locked, published], [id, true, true]);
  assert.equal((await book.summariesInOrder())[2], "夜渡的摘要");
  await book.assertHasVersions(3, hashes);
  await assert.rejects(book.revise(3, { content: body(60) }), /锁定/);
}

for (const [how, save] of Object.entries(SAVES)) {
  for (const encoding of ["UTF-8", "GBK with CRLF"]) {
    test(`a published chapter saved with wholly new text ${how}, in ${encoding}, is still that chapter`, async (t) => {
      const book = await withChapters(t);
      await book.arrange("publish", { chapter: 3 });
      const { id } = (await book.rows())[2];
      const old = await book.hashOf(3);
      save(book.path(fileOf(3)), ENCODINGS[encoding](textOf(3, body(50))));
      await assertStillTheThird(book, id, [old]);
    });
  }
}

test("a published chapter of which git checks out other versions is still that chapter", async (t) => {
  const book = await withChapters(t);
  const git = gitOn(book.box, book.path(""));
  const hashes = [await book.hashOf(3)];
  const draft = git.commit();
  hashes.push((await book.revise(3, { content: textOf(3, body(50)) })).hash);
  const final = git.commit();
  await book.arrange("publish", { chapter: 3 });
  const { id } = (await book.rows())[2];
  for (const commit of [draft, final]) {
    git.checkOut(commit);
    await assertStillTheThird(book, id, hashes);
  }
});

const LOSSES = {
  emptied: (file) => fs.writeFileSync(file, ""),
  "emptied through a temporary file": (file) => SAVES["through a temporary file"](file, ""),
  "written over": (file) => fs.writeFileSync(file, textOf(2, body(50))),
};

for (const [how, lose] of Object.entries(LOSSES)) {
  test(`an edit from elsewhere that was only read, and then ${how}, is in the chapter's history`, async (t) => {
    const book = await withChapters(t);
    const file = book.path(fileOf(2));
    const edited = `${textOf(2)}\n灯是后半夜灭的。\n`;
    fs.writeFileSync(file, edited);
    const hash = await book.hashOf(2);
    lose(file);
    await book.assertHasVersions(2, [hash]);
    const { id } = (await book.history(2)).find((revision) => revision.hash === hash);
    await book.revise(2, { action: "restore", revision: id });
    assert.equal(fs.readFileSync(file, "utf8"), edited);
  });
}

test("a chapter that was saved, emptied and sent again is saved", async (t) => {
  for (const again of [{}, { chapter: 6 }]) {
    const book = await withChapters(t);
    const chapter = { title: "桐油", content: body(6) };
    const { file } = await book.call("novel_new_chapter", chapter);
    fs.writeFileSync(book.path(file), "");
    const saved = await book.call("novel_new_chapter", { ...chapter, ...again }).catch((error) => error);
    // Naming a chapter that exists may be refused, but never answered as though the text were there.
    if (saved instanceof Error && again.chapter) assert.match(saved.message, /已存在/);
    else assert.ok(fs.readFileSync(book.path(saved.file), "utf8").includes(body(6)), saved.text);
  }
});

test("the words of a card, a summary or a thread that a model replaces are in the log", async (t) => {
  const book = await withChapters(t);
  await book.call("novel_settings", { action: "add", name: "周伯", description: "左手少一根指头" });
  const [{ id }] = (await book.call("novel_plot", { action: "add", content: "账本缺了末页" })).entries;
  await book.call("novel_settings", { action: "update", name: "周伯", description: "摆渡人" });
  await book.call("novel_summary", { action: "update", chapter: 2, summary: "过河。" });
  await book.call("novel_plot", { action: "delete", id });
  for (const words of ["左手少一根指头", "还伞的摘要", "账本缺了末页"]) await book.assertInLog(words);
});

test("what the author typed into a record's file is in the log once a model has replaced it", async (t) => {
  const book = await withChapters(t);
  const file = `${OWN}/records/summaries.json`;
  book.box.write(file, book.box.read(file).replace("还伞的摘要", "作者亲手改的"));
  await book.call("novel_summary", { action: "update", chapter: 2, summary: "过河。" });
  for (const words of ["还伞的摘要", "作者亲手改的"]) await book.assertInLog(words);
});

test("a record file that is deleted is rebuilt from the log", async (t) => {
  const book = await withChapters(t);
  await book.call("novel_settings", { action: "add", name: "周伯", status: "死于第4章" });
  for (const kind of ["summaries", "characters"]) fs.rmSync(book.box.path(`${OWN}/records/${kind}.json`));
  const later = await openBook(book.box);
  await later.call("novel_settings", { action: "add", name: "顺子" });
  await assertChapters(later, FIVE);
  assert.equal((await later.card("周伯")).status, "死于第4章");
});

test("records stay with the book that keeps its name when most of its chapters go to another", async (t) => {
  const book = await withChapters(t);
  await book.call("novel_settings", { action: "add", name: "周伯" });
  fs.mkdirSync(book.box.path("novels/第二部"));
  for (const number of [2, 3, 4, 5])
    fs.renameSync(book.path(fileOf(number)), book.other("第二部").path(fileOf(number)));
  await book.server.call("novel_books");
  assert.equal(await book.other("第二部").card("周伯"), undefined);
  await assertChapters(book, "借伞");
  assert.ok(await book.card("周伯"));
});

test("records stay with a book that is rewritten after its folder was copied as a first draft", async (t) => {
  const book = await withChapters(t);
  await book.arrange("publish", { chapter: 1 });
  fs.cpSync(book.path(""), book.box.path("novels/渡口初稿"), { recursive: true });
  for (const number of [2, 3, 4, 5])
    fs.writeFileSync(book.path(fileOf(number)), textOf(number, body(50 + number)));
  const draft = book.other("渡口初稿");
  assert.deepEqual([await draft.marked("locked"), await draft.summaries()], [[], []]);
  assert.deepEqual(await book.marked("locked"), [1]);
  assert.deepEqual(
    await book.summariesInOrder(),
    FIVE.split(" ").map((title) => `${title}的摘要`),
  );
});

const FAILING_CALLS = {
  "a read of no such chapter": ["novel_read", { chapter: 40 }],
  "a refused revision": ["novel_revise", { chapter: 1, baseHash: "0000000000000000", content: "雨。" }],
  "a merge of the last chapter": ["novel_arrange", { action: "merge", chapter: 5 }],
};

for (const [what, [tool, args]] of Object.entries(FAILING_CALLS)) {
  test(`${what} that is the first to notice a lost chapter says so in its error`, async (t) => {
    const book = await withChapters(t);
    fs.rmSync(book.path(fileOf(3)));
    const { isError, content } = await book.server.raw(tool, { book: BOOK, ...args });
    assert.ok(isError);
    assert.match(content.map(({ text }) => text).join("\n"), /第03章夜渡/);
  });
}

for (const aside of ["临时.md", "临时.bak", "../../临时.md"]) {
  test(`status and outline follow two files swapped by way of ${aside}, with calls between`, async (t) => {
    const name = (number) => `第0${number}章.md`;
    const book = await withChapters(t, 5, name);
    await book.call("novel_settings", { action: "add", name: "周伯", status: "第2章右腿骨折；死于第4章" });
    for (const number of [2, 4])
      await book.call("novel_outline", {
        action: "chapter",
        number,
        title: `原第${"零一二三四"[number]}个方向`,
      });
    for (const [from, to] of [
      [name(2), aside],
      [name(4), name(2)],
      [aside, name(4)],
    ]) {
      fs.renameSync(book.path(from), book.path(to));
      await mayFail(book.rows());
    }
    await assertChapters(book, "借伞 旧灯 夜渡 还伞 开船");
    assert.equal((await book.card("周伯")).status, "第4章右腿骨折；死于第2章");
    for (const [chapter, direction] of [
      [2, "原第四个方向"],
      [4, "原第二个方向"],
    ])
      assert.equal((await book.call("novel_chapter_brief", { chapter })).outlineDirection, direction);
  });
}

for (const hasWrite of [false, true]) {
  test(`a volume is kept when its first chapter is moved out and back around a ${hasWrite ? "write" : "read"}`, async (t) => {
    const book = await withChapters(t);
    await book.arrange("volume", { chapter: 1, title: "上卷" });
    await book.arrange("volume", { chapter: 3, title: "下卷" });
    fs.renameSync(book.path(fileOf(3)), book.box.path("别处.md"));
    await (hasWrite
      ? book.revise(1, { edits: [{ find: firstLine(body(1)), replace: `${firstLine(body(1))}雨停了。` }] })
      : book.rows());
    fs.renameSync(book.box.path("别处.md"), book.path(fileOf(3)));
    assert.equal((await book.rows()).map(({ volume }) => volume).join(" "), "上卷 上卷 下卷 下卷 下卷");
    await assertChapters(book, FIVE);
  });
}

test("a chapter that is put back as it was keeps its lock, though one merged away ended with that text", async (t) => {
  const book = await withChapters(t);
  fs.writeFileSync(book.path(fileOf(2)), textOf(2, ""));
  await book.arrange("merge", { chapter: 2 });
  const merged = fs.readFileSync(book.path(fileOf(2)));
  await book.revise(2, { edits: [{ find: firstLine(body(3)), replace: "雨停了。" }] });
  await book.arrange("publish", { chapter: 2 });
  const { id } = (await book.rows())[1];
  fs.writeFileSync(book.path(fileOf(2)), merged);
  const { id: now, locked } = (await book.rows())[1];
  assert.deepEqual([now, locked], [id, true]);
});
