import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { NOT_UNDER_WINE, LINUX_ONLY, SERVER } from "../support/platform.js";
import { SAMPLE, Sandbox, withBook } from "../support/sandbox.js";
import { Wire } from "../support/wire.js";

const book = "渡口";

/** A server under the shell's `limits`. */
const limited = (box, limits) =>
  box.connect({ command: "bash", args: ["-c", `${limits}; exec "$0" --root "$1"`, SERVER, box.root] });

/** A server that file permissions bind: root ignores them unless it gives that power up. */
const unprivileged = (box) =>
  box.connect(
    process.getuid() === 0
      ? {
          command: "setpriv",
          args: ["--bounding-set=-dac_override", "--inh-caps=-dac_override", SERVER, "--root", box.root],
        }
      : {},
  );

function makeReadOnly(box, folder) {
  fs.chmodSync(folder, 0o555);
  box.defer(() => fs.chmodSync(folder, 0o755));
}

test("a full disk fails the write, leaves the old text, and the server lives on", LINUX_ONLY, async (t) => {
  const box = new Sandbox(t).book(book);
  // A cap on file size fails a write part-way, as a full disk does, and needs no mount.
  const { call } = await limited(box, "trap '' XFSZ; ulimit -f 8");
  const { hash } = await call("novel_read", { book, chapter: 1 });
  const content = SAMPLE.join("");
  await assert.rejects(call("novel_new_chapter", { book, content }), /磁盘已满/);
  await assert.rejects(call("novel_revise", { book, chapter: 1, baseHash: hash, content }), /磁盘已满/);
  assert.deepEqual(
    [box.list(`novels/${book}`).length, box.read(`novels/${book}/第01章.md`)],
    [14, SAMPLE[0]],
  );
  box.write("novels/整本.txt", `第一章\n\n${SAMPLE[0].slice(8)}\n第二章\n\n${content.replaceAll("# ", "")}`);
  box.write("稿子/第1章.md", content);
  await assert.rejects(
    call("novel_split", { novel_name: "整本", action: "apply", book: "新书" }),
    /磁盘已满/,
  );
  await assert.rejects(call("novel_import", { src: "稿子", mode: "apply", book: "新书" }), /磁盘已满/);
  assert.deepEqual([box.list("novels"), box.list("chapters")], [["整本.txt", book], [".inkline"]]);
  assert.deepEqual((await call("novel_revise", { book, chapter: 1, action: "history" })).revisions, []);
  assert.deepEqual(box.list(".novel-writer/inkline/staging"), []);
  assert.equal((await call("novel_chapters", { book })).total, 14);
});

test("a read-only library can be read and checked, and a write says why it failed", LINUX_ONLY, async (t) => {
  const box = new Sandbox(t).book(book);
  makeReadOnly(box, box.root);
  const { call } = await unprivileged(box);
  await assert.rejects(call("novel_new_chapter", { book, content: "雨停了。" }), /没有权限或位置是只读的/);
  assert.equal((await call("novel_style_check", { book, chapter: 2 })).wordCount > 0, true);
});

test("a book that cannot all go to the trash stays whole", LINUX_ONLY, async (t) => {
  const box = new Sandbox(t).book(book);
  const { call } = await unprivileged(box);
  await call("novel_summary", { book, action: "add", chapter: 1, summary: "回乡。" });
  makeReadOnly(box, box.path(".novel-writer/inkline/books"));
  await assert.rejects(call("novel_delete_book", { book, action: "apply" }), /没有权限.*没有删除任何文件/);
  assert.equal(box.list(`novels/${book}`).length, 14);
  assert.deepEqual(box.list(".novel-writer/trash"), []);
});

test("a library that vanishes is reported, not made again", async (t) => {
  const { box, call } = await withBook(t);
  fs.renameSync(box.root, `${box.root}2`);
  await assert.rejects(call("novel_new_chapter", { content: "雨停了。" }), /书库.*不存在/);
  assert.equal(fs.existsSync(box.root), false);
  fs.renameSync(`${box.root}2`, box.root);
  assert.equal((await call("novel_chapters")).total, 14);
});

test("nothing outside the root is read or written, by link or by argument", NOT_UNDER_WINE, async (t) => {
  const { box, server, call } = await withBook(t);
  const outside = `${box.root}2`;
  box.write(`${outside}/novels/别的书/第01章.md`, "外面的字");
  fs.symlinkSync(`${outside}/novels/别的书`, box.path("novels/链接"));
  fs.symlinkSync(`${outside}/novels/别的书/第01章.md`, box.path(`novels/${book}/第15章.md`));
  fs.symlinkSync(`${outside}/novels/别的书/第01章.md`, box.path("novels/整本.txt"));
  await assert.rejects(call("novel_new_chapter", { book: "链接", content: "雨" }), /书库之外/);
  await assert.rejects(call("novel_read", { chapter: 15 }), /书库之外/);
  await assert.rejects(server.call("novel_split", { novel_name: "整本" }), /书库之外/);
  assert.doesNotMatch(JSON.stringify((await call("novel_search", { query: "外面的字" })).hits), /外面的字/);
  assert.match((await server.call("novel_books", { root: outside })).warnings[0], /在书库之外/);
  assert.deepEqual(box.list(`${outside}/novels/别的书`), ["第01章.md"]);
});

test("a chapter replaced by a folder, or by binary, is named and does not fail the book", async (t) => {
  const { box, call } = await withBook(t);
  fs.rmSync(box.path(`novels/${book}/第03章.md`));
  fs.mkdirSync(box.path(`novels/${book}/第03章.md`));
  box.write(`novels/${book}/第04章.md`, Buffer.from([0x89, 0x50, 0, 0, 0, 0x0d, 0xff, 0, 0x91]));
  await assert.rejects(call("novel_read", { chapter: 3 }), /第03章\.md 不是文件/);
  await assert.rejects(call("novel_read", { chapter: 4 }), /第04章\.md 无法当作文本/);
  const check = await call("novel_style_check", { chapter: 5 });
  assert.equal(check.baselineChapterCount, 11);
  assert.match(check.warnings[0], /2 个文件读不了/);
});

test("a malformed request is answered, and the next one is served", async (t) => {
  const box = new Sandbox(t).book(book);
  const wire = new Wire(box);
  const ask = (message) => {
    if (typeof message !== "string") return wire.ask(message.method, message.params);
    wire.child.stdin.write(`${message}\n`);
    return wire.reply();
  };
  assert.equal((await ask("{oops")).error.code, -32700);
  await ask({
    method: "initialize",
    params: { protocolVersion: "2024-11-05", capabilities: {}, clientInfo: { name: "x", version: "1" } },
  });
  assert.equal((await ask("{oops")).error.code, -32700);
  assert.equal((await ask({ method: "no/such" })).error.code, -32601);
  assert.ok((await ask({ method: "tools/call", params: { name: 5 } })).error);
  assert.match(
    (await ask({ method: "tools/call", params: { name: "novel_read", arguments: { book: 5 } } })).result
      .content[0].text,
    /book 应为字符串/,
  );
  assert.equal(
    (await ask({ method: "tools/call", params: { name: "novel_books" } })).result.structuredContent.total,
    1,
  );
});

test("each limit refuses under a memory cap", LINUX_ONLY, async (t) => {
  const box = new Sandbox(t).book(book);
  const { call } = await limited(box, "ulimit -d 200000");
  await assert.rejects(call("novel_new_chapter", { book, content: "雨".repeat(200_001) }), /200000 字的上限/);
  await assert.rejects(call("novel_style_check", { book, text: "雨".repeat(2_000_000) }), /200000 字的上限/);
  await assert.rejects(call("novel_new_chapter", { book, content: "雨".repeat(30_000_000) }), /请求太大/);
  await assert.rejects(call("novel_new_chapter", { book, content: "半个字\uD842" }), /残缺的字符/);
  for (const file of ["novels/大.txt", `novels/${book}/第15章.md`])
    fs.truncateSync(box.write(file, ""), 2 ** 31);
  await assert.rejects(call("novel_split", { novel_name: "大" }), /大\.txt.*100\.0 MB 的上限/);
  await assert.rejects(call("novel_read", { book, chapter: 15 }), /第15章\.md.*上限/);
  for (let number = 1; number <= 20_001; number++) box.write(`novels/长/第${number}章.md`, "");
  await assert.rejects(call("novel_chapters", { book: "长" }), /20000 章的上限/);
  assert.equal((await call("novel_new_chapter", { book, content: "雨停了。".repeat(49_000) })).number, 16);
});
