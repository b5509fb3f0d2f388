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
