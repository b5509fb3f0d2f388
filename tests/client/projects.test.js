import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { CLUTTER, inProject, LAYOUTS, manuscriptsOf } from "../support/projects.js";
import { SAMPLE, Sandbox } from "../support/sandbox.js";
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

const headed = (heading, at) => `${heading}\n\n${bodyOf(SAMPLE[at])}`;

async function opened(t, files) {
  const box = new Sandbox(t);
  box.root = `${box.home}/渡口`;
  for (const [file, text] of Object.entries(files)) box.write(file, text);
  const server = await box.connect();
  const call = (name, args) => server.call(name, { book: "渡口", ...args });
  const rows = async (field) => (await call("novel_chapters")).chapters.map((row) => row[field] ?? null);
  const exported = async () => box.read((await call("novel_export")).path);
  const books = async () => (await server.call("novel_books")).books.map(({ name }) => name);
  return { box, server, call, rows, exported, books };
}

test("books are found at any depth and beside novels/, and their copies are not", async (t) => {
  const { books } = await opened(t, {
    "novels/试笔/第01章.md": SAMPLE[0],
    "docs/novels/渡口/01.md": SAMPLE[1],
    "docs/novels/渡口/02.md": SAMPLE[2],
    "works/雪夜/第1章.md": SAMPLE[3],
    "给编辑/第1章.txt": SAMPLE[0],
    "评审/第三章_意见.md": SAMPLE[4],
  });
  assert.deepEqual((await books()).sort(), ["渡口", "试笔", "雪夜"]);
});

test("a new chapter is headed as the last one is", async (t) => {
  for (const [file, heading, next] of [
    ["novels/渡口/第11章.md", "## 第十一章 渡口", "## 第十二章 夜渡"],
    ["正文/第11章.txt", "第11章　渡口", "第12章　夜渡"],
    ["正文/第11章.md", "### 第011回：渡口", "### 第012回：夜渡"],
    ["正文/第11章.md", "# Chapter 11 渡口", "# Chapter 12 夜渡"],
    ["正文/第11章.md", "## 渡口", "## 夜渡"],
  ]) {
    const { box, call } = await opened(t, { [file]: headed(heading, 0) });
    const request = { title: "夜渡", content: bodyOf(SAMPLE[1]) };
    assert.equal(box.read((await call("novel_new_chapter", request)).path).split("\n")[0], next);
    assert.equal((await call("novel_new_chapter", request)).outcome, "alreadySaved");
  }
});

test("files give the order and headings the numbers, also as the book moves", async (t) => {
  const headings = ["# 楔子", "# 第1章", "# 插曲", "# 第2章"];
  for (const [stems, moved] of [
    [
      ["01 楔子", "02 第1章", "03 插曲", "04 第2章"],
      ["01 楔子", "02 第1章", "03 第2章", "04 插曲", "05 第3章"],
    ],
    [
      ["01", "02", "03", "04"],
      ["01", "02", "03", "04", "05"],
    ],
  ]) {
    const files = stems.map((stem, at) => [`正文/${stem}.md`, headed(headings[at], at)]);
    const { box, call, rows } = await opened(t, Object.fromEntries(files));
    assert.deepEqual(await rows("number"), [null, 1, null, 2]);
    await call("novel_import", { src: "正文", mode: "apply", book: "另存" });
    const { chapters } = await call("novel_chapters", { book: "另存" });
    assert.deepEqual(
      chapters.map(({ number }) => number ?? null),
      [null, 1, null, 2],
    );
    await call("novel_new_chapter", { title: "夜渡", content: bodyOf(SAMPLE[5]) });
    await call("novel_arrange", { action: "move", chapter: 3, after: 1 });
    assert.deepEqual(await rows("number"), [null, 1, 2, null, 3]);
    assert.deepEqual(
      box.list("正文"),
      moved.map((stem) => `${stem}.md`),
    );
    assert.match(box.read(`正文/${moved[2]}.md`), /^# 第2章 夜渡/);
  }
});

test("an export has each heading and each volume once, in a form that reading apps find", async (t) => {
  const { exported } = await opened(t, {
    "1.借伞.md": headed("1.借伞", 0),
    "2.还伞.md": headed("# 第一卷 春\n## 2、还伞", 1),
    "3.夜渡.txt": headed("第一卷 春\r\n\r\n第3章 夜渡", 2),
    "4.旧灯.txt": headed("第二卷 夏\n第4章 旧灯", 3),
  });
  assert.deepEqual(
    (await exported()).match(/^\s*(第.[章卷]|\d).*/gm).map((line) => line.trim()),
    ["第1章 借伞", "第一卷 春", "第2章 还伞", "第3章 夜渡", "第二卷 夏", "第4章 旧灯"],
  );
});
