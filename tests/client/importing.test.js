import assert from "node:assert/strict";
import test from "node:test";
import { SAMPLE, Sandbox } from "../support/sandbox.js";

test("volumes are numbered through, and importing twice duplicates nothing", async (t) => {
  const box = new Sandbox(t);
  ["第一卷/第1章 甲.txt", "第一卷/第2章 乙.txt", "第二卷/第1章 丙.txt", "楔子.md"].forEach((file, at) =>
    box.write(`稿/渡口/${file}`, SAMPLE[at]),
  );
  box.write("稿/渡口/杂记.txt", "买米。");
  box.write("稿/渡口/第9章.docx", "不是文档");
  const { call } = await box.connect();
  const scan = await call("novel_import", { src: "稿" });
  assert.deepEqual(
    [scan.groups.map(({ book }) => book), scan.skipped.length, box.list("novels")],
    [["未分类", "渡口"], 2, []],
  );
  assert.equal((await call("novel_import", { src: "稿", mode: "apply" })).importedCount, 4);
  assert.equal((await call("novel_import", { src: "稿", mode: "apply" })).importedCount, 0);
  assert.deepEqual(box.list("novels/渡口"), ["楔子.md", "第03章丙.md", "第1章 甲.txt", "第2章 乙.txt"]);
});

test("a taken number is previewed, and the existing file keeps its bytes", async (t) => {
  const box = new Sandbox(t).book("渡口", [SAMPLE[0]]);
  box.write("稿/渡口-第1章.txt", SAMPLE[1]);
  const { call } = await box.connect();
  assert.match((await call("novel_import", { src: "稿" })).text, /章号被占用/);
  await call("novel_import", { src: "稿", mode: "apply" });
  assert.deepEqual(
    box.list("novels/渡口").map((file) => box.read(`novels/渡口/${file}`)),
    SAMPLE.slice(0, 2),
  );
});

test("move sends sources to the trash, and an outside folder needs the flag", async (t) => {
  const box = new Sandbox(t);
  const src = `${box.home}/外面`;
  box.write(`${src}/第1章.txt`, SAMPLE[0]);
  await assert.rejects((await box.connect()).call("novel_import", { src }), /--allow-external-src/);
  const { call } = await box.connect({ args: ["--root", box.root, "--allow-external-src"] });
  const { trashId } = await call("novel_import", { src, mode: "apply", book: "渡口", move: true });
  assert.deepEqual(box.list(src), []);
  await call("novel_import", { src: "novels/渡口", mode: "apply", book: "渡口", move: true });
  await call("novel_delete_book", { action: "restore", trashId });
  assert.deepEqual([box.read(`${src}/第1章.txt`), box.read("novels/渡口/第1章.txt")], [SAMPLE[0], SAMPLE[0]]);
});

async function withSource(t, files) {
  const box = new Sandbox(t);
  files.forEach((file, at) => box.write(`稿/${file}`, SAMPLE[at]));
  const { call } = await box.connect();
  const apply = (args) => call("novel_import", { src: "稿", mode: "apply", ...args });
  const rows = async (book = "渡口") => (await call("novel_chapters", { book })).chapters;
  return { box, call, apply, rows };
}

test("folders that count on are volumes of one book, whatever they are called", async (t) => {
  for (const [first, second] of [
    ["Vol1", "Vol2"],
    ["01 风起", "02 云涌"],
    ["第一册", "第二册"],
    ["上部", "下部"],
  ]) {
    const files = [`${first}/ch01.md`, `${first}/ch02.md`, `${second}/ch03.md`, `${second}/ch04.md`];
    const { apply, rows } = await withSource(
      t,
      files.map((file) => `渡口/${file}`),
    );
    await apply();
    const chapters = await rows();
    assert.deepEqual(
      chapters.map(({ number }) => number),
      [1, 2, 3, 4],
    );
    assert.equal(new Set(chapters.map(({ volume }) => volume).filter(Boolean)).size, 2, first);
  }
});

test("a title that holds a number or a book's name is only a title", async (t) => {
  const titles = ["借伞", "第二回合", "卷帘", "第一篇日记", "《静夜思》"];
  const { box, apply, rows } = await withSource(
    t,
    titles.map((title, at) => `渡口/第${at + 1}章 ${title}.md`),
  );
  await apply();
  assert.deepEqual(box.list("novels"), ["渡口"]);
  assert.deepEqual(
    (await rows()).map(({ number, title }) => [number, title]),
    titles.map((title, at) => [at + 1, title]),
  );
});

test("importing again offers a changed chapter as a revision, and never a copy", async (t) => {
  const { box, call, apply, rows } = await withSource(t, ["渡口/第1章.md", "渡口/第2章.md", "渡口/第3章.md"]);
  await apply();
  const edited = `${SAMPLE[1]}\n雨停了。\n`;
  box.write("稿/渡口/第2章.md", edited);
  const fates = ({ groups }) => groups[0].files.map(({ placement }) => placement.fate);
  assert.deepEqual(fates(await apply()), ["present", "changed", "present"]);
  assert.equal(box.read("novels/渡口/第2章.md"), SAMPLE[1]);
  assert.deepEqual(fates(await apply({ revise: true })), ["present", "revised", "present"]);
  assert.equal(box.read("novels/渡口/第2章.md"), edited);
  const { revisions } = await call("novel_revise", { book: "渡口", chapter: 2, action: "history" });
  assert.equal(revisions.length, 1);

  await call("novel_arrange", { book: "渡口", action: "merge", chapter: 2 });
  for (const src of ["稿", "novels", "novels/渡口", "."])
    assert.equal((await apply({ src })).importedCount, 0, src);
  assert.deepEqual([(await rows()).length, box.list("novels")], [2, ["渡口"]]);
});

test("chapters nine folders deep are not passed over in silence", async (t) => {
  const deep = "a/b/c/d/e/f/g/h/i";
  const { call } = await withSource(t, [`${deep}/第1章.md`, `${deep}/第2章.md`]);
  assert.match((await call("novel_import", { src: "稿" })).text, /a\/b\/c\/d\/e/);
});

test("front matter and comments stay in the file, and are not prose", async (t) => {
  const noted = [
    "---\ntitle: 借伞\ntags: [暗号]\n---\n雨停了。\n",
    "%%暗号%%雨停了。\n",
    "雨停了。\n<!--\n暗号\n-->\n",
  ];
  const box = new Sandbox(t).book("渡口", noted);
  const { call } = await box.connect();
  const { chapters } = await call("novel_chapters", { book: "渡口" });
  assert.deepEqual([chapters.map(({ wordCount }) => wordCount), chapters[0].title], [[4, 4, 4], "借伞"]);
  assert.deepEqual((await call("novel_search", { book: "渡口", query: "暗号" })).hits, []);
  await call("novel_arrange", { book: "渡口", action: "move", chapter: 1, after: 3 });
  assert.deepEqual(
    box.list("novels/渡口").map((file) => box.read(`novels/渡口/${file}`)),
    [noted[1], noted[2], noted[0]],
  );
});
