// Names and paths that Windows treats in its own way.
import assert from "node:assert/strict";
import path from "node:path";
import test from "node:test";
import { asServerSees, WINDOWS_ONLY } from "../support/platform.js";
import { SAMPLE, Sandbox } from "../support/sandbox.js";

async function assertWorks({ call }, book) {
  const created = await call("novel_new_chapter", { book, title: "题".repeat(24), content: SAMPLE[0] });
  await call("novel_revise", { book, chapter: 1, baseHash: created.hash, content: SAMPLE[0] + SAMPLE[1] });
  await call("novel_arrange", { book, action: "insert", after: 0, content: "雨停了。" });
  await call("novel_summary", { book, action: "add", chapter: 2, summary: "回乡。" });
  const { trashId } = await call("novel_delete_book", { book: created.book, action: "apply" });
  await call("novel_delete_book", { action: "restore", trashId });
  assert.equal((await call("novel_revise", { book, chapter: 2, action: "history" })).revisionCount, 1);
  assert.equal((await call("novel_summary", { book })).summaries[0].summary, "回乡。");
  return created;
}

test("a library works where its files' paths pass 260 characters, and where its own does", async (t) => {
  for (const depth of [3, 5]) {
    const box = new Sandbox(t);
    const root = path.join(box.home, ...Array(depth).fill(`很深的文件夹 ${"x".repeat(48)}`));
    box.write(`${root}/说明.txt`, "");
    const created = await assertWorks(
      await box.connect({ args: ["--root", asServerSees(root)] }),
      "长".repeat(60),
    );
    assert.ok(created.path.length > 260 && !created.path.startsWith("\\\\?"), created.path);
  }
});

test("a name that Windows reserves or forbids becomes one that it takes", async (t) => {
  const box = new Sandbox(t);
  const server = await box.connect();
  const names = { CON: "_CON", "nul.txt": "_nul.txt", "com¹": "_com¹", "问: 谁? ...": "问 谁" };
  for (const [typed, folder] of Object.entries(names))
    assert.equal((await assertWorks(server, typed)).book, folder);
  await server.call("novel_arrange", { book: "CON", action: "retitle", chapter: 1, title: "AUX." });
  assert.equal(box.list("novels/_CON")[0], "第01章AUX.md");
});

test("names that differ only in case are one book, and a change of case is a renaming", async (t) => {
  const box = new Sandbox(t).book("Echo", SAMPLE.slice(0, 2));
  const { call } = await box.connect();
  assert.equal((await call("novel_new_chapter", { book: "ECHO", title: "ab", content: "雨。" })).number, 3);
  await call("novel_arrange", { book: "echo", action: "retitle", chapter: 3, title: "AB" });
  await call("novel_arrange", { book: "Echo", action: "rename", title: "ECHO" });
  assert.deepEqual([box.list("novels"), box.list("novels/ECHO")[2]], [["ECHO"], "第03章AB.md"]);
  assert.equal((await call("novel_chapters", { book: "ECHO" })).chapters[2].modelWritten, true);
});

test("a drive letter in either case, and either slash, mean the same library", WINDOWS_ONLY, async (t) => {
  const box = new Sandbox(t).book("渡口");
  box.write("稿子/第1章.txt", SAMPLE[0]);
  const root = asServerSees(box.root);
  const lower = root[0].toLowerCase() + root.slice(1);
  const spellings = [root, lower, lower.replaceAll("\\", "/"), `${root}\\`, `\\\\?\\${root}`];
  for (const own of spellings) {
    const { call } = await box.connect({ args: ["--root", own] });
    for (const other of spellings) {
      const { total, warnings } = await call("novel_books", { root: other });
      assert.deepEqual([total, warnings], [1, undefined], `${other} in ${own}`);
      assert.equal((await call("novel_import", { src: path.win32.join(other, "稿子") })).fileCount, 1);
    }
  }
});
