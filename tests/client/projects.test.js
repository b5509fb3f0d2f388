import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { CLUTTER, inProject, LAYOUTS, manuscriptsOf } from "../support/projects.js";
import { SAMPLE } from "../support/sandbox.js";
import { bodyOf } from "../support/serial.js";

for (const { chapter, beside, next } of LAYOUTS) {
  test(`a project laid out as ${chapter(1, "标题")} opens where it lies`, async (t) => {
    const box = inProject(t, chapter, { ...beside, ...CLUTTER });
    const before = manuscriptsOf(box);
    const { call } = await box.connect();
    const { books } = await call("novel_books");
    assert.deepEqual(
      books.map(({ name, chapters }) => [name, chapters]),
      [["渡口", 6]],
    );
    const book = "渡口";
    assert.match(
      (await call("novel_read", { book, chapter: 5 })).text,
      new RegExp(bodyOf(SAMPLE[4]).slice(0, 8)),
    );
    assert.ok((await call("novel_style_check", { book, chapter: 6 })).drift.verdict);
    await call("novel_summary", { book, action: "add", chapter: 2, summary: "还了伞" });
    await call("novel_outline", { book, action: "chapter", number: 7, title: "过河" });
    assert.match((await call("novel_chapter_brief", { book })).text, /过河/);
    assert.deepEqual(manuscriptsOf(box), before);

    await call("novel_new_chapter", { book, title: "开船", content: bodyOf(SAMPLE[6]) });
    assert.deepEqual(
      Object.keys(manuscriptsOf(box)).filter((file) => !(file in before)),
      [next],
    );
  });

  test(`a project laid out as ${chapter(1, "标题")} is imported by the same judgement`, async (t) => {
    const box = inProject(t, chapter, { ...beside, ...CLUTTER });
    const [src, library] = [box.root, `${box.home}/书库`];
    fs.mkdirSync(`${library}/novels`, { recursive: true });
    const { call } = await box.connect({ args: ["--root", library, "--allow-external-src"] });
    const { groups, importedCount, skippedCount } = await call("novel_import", { src, mode: "apply" });
    assert.deepEqual([groups.map(({ book }) => book), importedCount], [["渡口"], 6]);
    assert.equal(skippedCount, Object.keys({ ...beside, ...CLUTTER }).length);
    const { chapters } = await call("novel_chapters", { book: "渡口" });
    assert.deepEqual(
      chapters.map(({ number }) => number),
      [1, 2, 3, 4, 5, 6],
    );
    assert.equal((await call("novel_import", { src, mode: "apply" })).importedCount, 0);
  });
}

const inBody = (number, title) => `正文/第${number}章-${title}.md`;

test("a chapter that another program adds is found, and its notes are not", async (t) => {
  const box = inProject(t, inBody);
  const { call } = await box.connect();
  const count = async () => (await call("novel_chapters", { book: "渡口" })).chapters.length;
  assert.equal(await count(), 6);
  box.write(inBody(7, "开船"), SAMPLE[6]);
  box.write("正文/第7章-审查报告.md", "# 审查\n\n- 节奏：好\n- 人物：好\n- 错字：无\n");
  assert.equal(await count(), 7);
});

test("chapters are revised, arranged, deleted and restored where they lie", async (t) => {
  const box = inProject(t, inBody, CLUTTER);
  const before = manuscriptsOf(box);
  const server = await box.connect();
  const call = (name, args) => server.call(name, { book: "渡口", ...args });
  const { hash } = await call("novel_read", { chapter: 1 });
  await call("novel_revise", { chapter: 1, baseHash: hash, content: `${SAMPLE[0]}\n雨停了。\n` });
  assert.match(box.read(inBody(1, "借伞")), /雨停了。\n$/);
  await call("novel_arrange", { action: "delete", chapter: 2 });
  assert.equal(box.list("正文").length, 5);

  const kept = manuscriptsOf(box);
  const { trashId } = await call("novel_delete_book", { action: "apply" });
  assert.deepEqual(Object.keys(manuscriptsOf(box)), Object.keys(CLUTTER).sort());
  assert.deepEqual((await server.call("novel_books")).books, []);
  await server.call("novel_delete_book", { action: "restore", trashId });
  assert.deepEqual(manuscriptsOf(box), kept);
  assert.equal((await call("novel_chapters")).chapters.length, 5);
  for (const file of Object.keys(CLUTTER)) assert.equal(kept[file], before[file]);
});

test("renaming a book in a project leaves its files where they are", async (t) => {
  const box = inProject(t, inBody);
  const before = manuscriptsOf(box);
  const { call } = await box.connect();
  await call("novel_summary", { book: "渡口", action: "add", chapter: 2, summary: "还了伞" });
  await call("novel_arrange", { book: "渡口", action: "rename", title: "白鹭渡" });
  assert.deepEqual(
    (await call("novel_books")).books.map(({ name }) => name),
    ["白鹭渡"],
  );
  assert.match((await call("novel_summary", { book: "白鹭渡" })).text, /还了伞/);
  assert.deepEqual(manuscriptsOf(box), before);
});
