import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { LINUX_ONLY } from "../support/platform.js";
import { inProject } from "../support/projects.js";
import { recordFile } from "../support/sandbox.js";
import { withSerial } from "../support/serial.js";

const RENAME = { find: "小满", replace: "立夏" };
const countIn = (snapshot, word) =>
  Object.values(snapshot).reduce(
    (sum, hex) => sum + Buffer.from(hex, "hex").toString().split(word).length - 1,
    0,
  );

async function withCast(t) {
  const serial = await withSerial(t);
  await serial.call("novel_settings", { action: "add", name: "陈小满", alias: ["小满"] });
  await serial.call("novel_summary", { action: "add", chapter: 9, summary: "小满走了。" });
  await serial.call("novel_outline", { action: "chapter", number: 9, title: "小满出门" });
  await serial.call("novel_plot", { action: "add", content: "小满的箱子" });
  return serial;
}

test("one call renames a character in chapters and records, and one takes it back", async (t) => {
  const { call, snapshot, rows, history } = await withCast(t);
  const before = snapshot();
  const preview = await call("novel_replace", RENAME);
  assert.deepEqual(snapshot(), before);
  assert.equal(preview.count + preview.recordCount, countIn(before, "小满"));
  assert.ok(preview.recordCount >= 5 && preview.text.includes(preview.places[0].after));

  await call("novel_replace", { ...RENAME, action: "apply" });
  assert.deepEqual([countIn(snapshot(), "小满"), countIn(snapshot(), "立夏")], [0, countIn(before, "小满")]);
  assert.ok((await rows()).every((row) => !row.modelWritten));
  assert.match((await history(1))[0].note, /替换/);
  await call("novel_replace", { action: "undo" });
  assert.deepEqual(snapshot(), before);
  await assert.rejects(call("novel_replace", { action: "undo" }), /没有可以撤销/);
});

test("locked chapters are skipped and named, and a range leaves the rest alone", async (t) => {
  const { call, lock, path, files } = await withCast(t);
  const texts = async () => (await files()).map((file) => fs.readFileSync(path(file), "utf8"));
  const before = await texts();
  await lock(1);
  const done = await call("novel_replace", { ...RENAME, action: "apply", chapters: ["1-2"] });
  assert.match(done.text, /跳过了已锁定.*第01章/);
  assert.deepEqual(await texts(), before.with(1, before[1].replaceAll("小满", "立夏")));
  assert.equal(done.recordCount, 0);
});

test("a chapter keeps its line ends, and comments and patterns are only text", async (t) => {
  const { call, path } = await withSerial(t);
  fs.writeFileSync(path("第06章.md"), "甲.*乙 $1\r\n<!-- 甲.*乙 -->\r\n甲丙乙\r\n");
  await call("novel_replace", { action: "apply", find: "甲.*乙", replace: "$&" });
  assert.equal(fs.readFileSync(path("第06章.md"), "utf8"), "$& $1\r\n<!-- 甲.*乙 -->\r\n甲丙乙\r\n");
  await call("novel_replace", { action: "apply", find: "甲丙乙", replace: "" });
  assert.ok(fs.readFileSync(path("第06章.md"), "utf8").endsWith("-->\r\n\r\n"));
});

test("an undo keeps a later edit, and is refused where it would lose one", async (t) => {
  const { box, call, snapshot, path, files } = await withCast(t);
  const file = path((await files())[0]);
  const original = box.read(file);
  await call("novel_replace", { ...RENAME, action: "apply" });
  fs.appendFileSync(file, "后来写的。\n");
  await call("novel_replace", { action: "undo" });
  assert.equal(box.read(file), `${original}后来写的。\n`);

  await call("novel_replace", { ...RENAME, action: "apply" });
  box.write(file, box.read(file).replace("立夏", "立冬"));
  const before = snapshot();
  await assert.rejects(call("novel_replace", { action: "undo" }), /第01章.*又改过/);
  assert.deepEqual(snapshot(), before);
});

test("if one file cannot be changed, none is", LINUX_ONLY, async (t) => {
  const { box, call, snapshot } = await withCast(t);
  fs.chmodSync(box.path(recordFile("threads")), 0o444);
  const before = snapshot();
  await assert.rejects(call("novel_replace", { ...RENAME, action: "apply" }), /只读/);
  assert.deepEqual(snapshot(), before);
  await assert.rejects(call("novel_replace", { find: "小满", action: "apply" }), /replace/);
  await assert.rejects(call("novel_replace", { find: "小满", replace: "小满" }), /一样/);
});

test("a rename reaches the note on the voice, names what it leaves, and gives a GBK file back whole", async (t) => {
  const { box, call, server, arrange, snapshot, path } = await withCast(t);
  // 「- 小满：九年」 in GBK, with CRLF.
  const cast = box.write(
    "novels/创作资料/渡口/主要人物设定.md",
    Buffer.from("2d20d0a1c2faa3babec5c4ea0d0a", "hex"),
  );
  box.write("novels/创作资料/渡口/灵感/随手记.txt", "小满该不该回来？");
  box.write("novels/创作资料/渡口/无关.txt", "渡口的水位。");
  fs.appendFileSync(path("第04章旧灯.md"), "\n<!-- 小满的戏太少 -->\n");
  await arrange("retitle", { chapter: 2, title: "小满还伞" });
  await call("novel_baseline", {
    action: "set",
    voiceNote: "只写小满看见的。",
    allowedPhrases: ["小满一笑"],
  });
  await server.call("novel_sentence_config", {
    action: "set",
    creationProfiles: { 渡口: { extra: "小满不能死" } },
  });
  const before = snapshot();

  const { left, text } = await call("novel_replace", { ...RENAME, action: "apply" });
  assert.deepEqual(left, [
    "文件名里的标题（第02章小满还伞）",
    "正文里的备注（第04章旧灯）",
    "创作要求",
    "永不提示的说法",
    "作者自己的笔记（novels/创作资料/渡口/灵感/随手记.txt）",
  ]);
  assert.ok(text.includes(left.join("；")));
  assert.match((await call("novel_baseline")).text, /只写立夏看见的/);
  assert.match(box.read(cast), /立夏：九年/);
  await call("novel_replace", { action: "undo" });
  assert.deepEqual(snapshot(), before);
  assert.match((await call("novel_baseline")).text, /只写小满看见的/);
});

test("in a project, the author's notes are named wherever they lie", async (t) => {
  const box = inProject(
    t,
    (number, title) => `正文/第${number}章-${title}.md`,
    { "设定/人物.md": "- 小满" },
    "ferry",
  );
  const { call } = await box.connect();
  const { left } = await call("novel_replace", { book: "ferry", ...RENAME });
  assert.deepEqual(left, ["作者自己的笔记（设定/人物.md）"]);
});
