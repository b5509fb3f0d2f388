import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { SAMPLE } from "../support/sandbox.js";
import { bodyOf, withSerial } from "../support/serial.js";

/** What is asked, the titles afterwards, and where each old title's records then are. */
const ACTIONS = [
  [
    "insert",
    { after: 2, title: "插曲", content: "雨停了。" },
    "借伞 还伞 插曲 夜渡 旧灯 开船",
    { 还伞: 2, 夜渡: 4, 开船: 6 },
  ],
  ["insert", { after: 0, title: "起头" }, "起头 借伞 还伞 夜渡 旧灯 开船", { 借伞: 2, 开船: 6 }],
  ["move", { chapter: 2, after: 4 }, "借伞 夜渡 旧灯 还伞 开船", { 夜渡: 2, 还伞: 4, 开船: 5 }],
  ["move", { chapter: "开船", after: 0 }, "开船 借伞 还伞 夜渡 旧灯", { 开船: 1, 旧灯: 5 }],
  ["split", { chapter: 2, line: 9 }, "借伞 还伞 还伞（续） 夜渡 旧灯 开船", { 借伞: 1, 夜渡: 4 }],
  ["merge", { chapter: 2 }, "借伞 还伞 旧灯 开船", { 借伞: 1, 旧灯: 3 }],
  ["retitle", { chapter: 3, title: "风雪" }, "借伞 还伞 风雪 旧灯 开船", { 夜渡: 3 }],
  ["delete", { chapter: 2 }, "借伞 夜渡 旧灯 开船", { 夜渡: 2, 开船: 4 }],
];

for (const [action, args, titles, numbers] of ACTIONS) {
  test(`${action} ${JSON.stringify(args)} is previewed, done with its records, and undone`, async (t) => {
    const serial = await withSerial(t);
    const { arrange, rows, snapshot } = serial;
    const [before, ids] = [snapshot(), (await rows()).map(({ id }) => id)];
    const previewed = await arrange(action, { ...args, preview: true });
    assert.deepEqual(snapshot(), before);

    assert.deepEqual((await arrange(action, args)).moved, previewed.moved);
    for (const [at, title] of titles.split(" ").entries()) {
      const text = fs.readFileSync(serial.path(`第0${at + 1}章${title}.md`), "utf8");
      assert.ok(text.startsWith(`# 第${at + 1}章 ${title}\n`), text.slice(0, 20));
    }
    assert.equal((await rows()).map(({ title }) => title).join(" "), titles);
    await serial.assertRecordsOn(numbers);

    await arrange("undo");
    assert.deepEqual([snapshot(), (await rows()).map(({ id }) => id)], [before, ids]);
    await assert.rejects(arrange("undo"), /没有可以撤销/);
  });
}

const STYLES = [
  [
    (n, title) => `第${"零一二三四五"[n]}章 ${title}.txt`,
    (n, title) => `第${"零一二三四五"[n]}章　${title}`,
    "第六章 开船.txt",
    "第六章　开船",
    "第一章 起头.txt",
  ],
  [
    (n, title) => `00${n}_${title}.md`,
    (n, title) => `## ${n}、${title}`,
    "006_开船.md",
    "## 6、开船",
    "001_起头.md",
  ],
  [(n) => `渡口-第${n}回.md`, (_, title) => `# ${title}`, "渡口-第6回.md", "# 开船", "渡口-第1回起头.md"],
  [
    (n) => `Chapter ${n}.md`,
    (n, title) => `# 第0${n}章：${title}`,
    "Chapter 6.md",
    "# 第06章：开船",
    "Chapter 1 起头.md",
  ],
];

test("names and headings keep the book's own style", async (t) => {
  for (const [name, heading, lastFile, lastHeading, firstFile] of STYLES) {
    const { arrange, files, path } = await withSerial(t, { name, heading });
    await arrange("insert", { after: 0, title: "起头" });
    assert.deepEqual([(await files())[0], (await files())[5]], [firstFile, lastFile]);
    assert.equal(fs.readFileSync(path(lastFile), "utf8"), `${lastHeading}\n\n${bodyOf(SAMPLE[4])}`);
  }
});

test("renumbering changes no byte but the number's, in any encoding", async (t) => {
  const { box, arrange, path } = await withSerial(t);
  const gbk = (digit) =>
    Buffer.from(`2320b5da3${digit}d5c20d0a0d0aa1a1a1a1d3eacda3c1cba3accbfdcdc6bfaac3c5a1a30d0a`, "hex");
  const utf16 = (digit) => Buffer.from(`\uFEFF# 第${digit}章\r\n\r\n${bodyOf(SAMPLE[4])}`, "utf16le");
  box.write("novels/渡口/第04章旧灯.md", gbk(4));
  box.write("novels/渡口/第05章开船.md", utf16(5));
  await arrange("delete", { chapter: 1 });
  assert.deepEqual(
    [fs.readFileSync(path("第03章旧灯.md")), fs.readFileSync(path("第04章开船.md"))],
    [gbk(3), utf16(4)],
  );
});

test("a split and a merge keep every word, and hand on hook, summary and baseline", async (t) => {
  const { box, call, arrange, baseline } = await withSerial(t);
  const brief = (chapter) => call("novel_chapter_brief", { chapter });
  await arrange("split", { chapter: 2, line: 9, title: "后半" });
  assert.deepEqual([(await brief(3)).previousHook, (await brief(4)).previousHook], ["", "还伞的钩子"]);
  assert.deepEqual(baseline(), ["第02章还伞.md", "第03章后半.md", "第04章夜渡.md"]);
  await arrange("merge", { chapter: 2 });
  assert.equal(bodyOf(box.read("novels/渡口/第02章还伞.md")), bodyOf(SAMPLE[1]));
  await arrange("merge", { chapter: 2 });
  const after = await brief(3);
  assert.deepEqual(
    [after.previousHook, after.summaries.at(-1)],
    ["夜渡的钩子", "第02章：还伞的摘要 夜渡的摘要"],
  );
  const { entries } = await call("novel_plot");
  assert.equal(entries.find(({ content }) => content === "夜渡的伏笔").chapter, "第2章");
  for (const line of [1, 2, 9999]) await assert.rejects(arrange("split", { chapter: 1, line }), /没有正文/);
  await assert.rejects(arrange("merge", { chapter: 4 }), /最后一章/);
});

test("a model cannot change or renumber a locked chapter", async (t) => {
  const { arrange, lock, snapshot } = await withSerial(t);
  await lock(3);
  const before = snapshot();
  for (const [action, args] of [
    ["insert", { after: 1 }],
    ["move", { chapter: 5, after: 1 }],
    ["split", { chapter: 3, line: 9 }],
    ["merge", { chapter: 2 }],
    ["retitle", { chapter: 3, title: "改" }],
    ["delete", { chapter: 3 }],
    ["delete", { chapter: 1, preview: true }],
  ])
    await assert.rejects(arrange(action, args), /锁定/);
  assert.deepEqual(snapshot(), before);
  await arrange("move", { chapter: 5, after: 3 });
});

test("undo keeps what was written since, and refuses where it would lose it", async (t) => {
  const serial = await withSerial(t);
  const { box, call, arrange, revise } = serial;
  await arrange("move", { chapter: 1, after: 3 });
  await arrange("delete", { chapter: 5 });
  await revise(3, { content: `${box.read("novels/渡口/第03章借伞.md")}\n后来添的。\n` });
  await call("novel_summary", { action: "update", chapter: 3, keyEvents: ["后来记的"] });
  await arrange("undo");
  await arrange("undo");
  assert.match(box.read("novels/渡口/第01章借伞.md"), /^# 第1章 借伞[^]*后来添的/);
  assert.deepEqual((await call("novel_summary")).summaries[0].keyEvents, ["后来记的"]);
  await serial.assertRecordsOn({ 借伞: 1, 还伞: 2, 开船: 5 });

  await arrange("merge", { chapter: 1 });
  await revise(1, { content: `${box.read("novels/渡口/第01章借伞.md")}\n又添的。\n` });
  await assert.rejects(arrange("undo"), /又改过/);
});

test("a deleted chapter comes back from the trash to its place, in a renamed book too", async (t) => {
  const serial = await withSerial(t);
  const { box, arrange, server } = serial;
  const { trashId } = await arrange("delete", { chapter: 2 });
  await server.call("novel_sentence_config", {
    action: "set",
    creationProfiles: { 渡口: { genre: "悬疑" } },
  });
  serial.book = (await arrange("rename", { title: "白鹭渡" })).book;
  assert.deepEqual(Object.keys(box.json(box.state).creationProfiles), ["白鹭渡"]);
  await server.call("novel_delete_book", { action: "restore", trashId });
  await serial.assertRecordsOn({ 借伞: 1, 还伞: 2, 夜渡: 3 });
  assert.deepEqual(serial.baseline(), ["第02章还伞.md", "第03章夜渡.md"]);
  await arrange("undo");
  assert.equal((await arrange("undo")).book, "渡口");
  assert.deepEqual(box.list("novels"), ["创作资料", "渡口"]);
});

test("a volume is marked on its first chapter, and outlasts that chapter", async (t) => {
  const { box, arrange, rows } = await withSerial(t);
  box.write("novels/渡口/后记.md", SAMPLE[8]);
  const volumes = async () => (await rows()).map(({ volume }) => volume?.at(-1) ?? "无").join("");
  await arrange("volume", { chapter: 1, title: "卷甲" });
  await arrange("volume", { chapter: 3, title: "卷乙" });
  assert.equal(await volumes(), "甲甲乙乙乙无");
  await arrange("delete", { chapter: 3 });
  await arrange("move", { chapter: 1, after: 4 });
  assert.equal(await volumes(), "甲乙乙乙无");
  await arrange("insert", { after: 0 });
  await arrange("volume", { chapter: 3, title: "" });
  assert.equal(await volumes(), "甲甲甲甲甲无");
});

test("a chapter moves between volumes that count anew, and an extra to where it is put", async (t) => {
  const name = (n) => (n < 4 ? `卷一/第${n}章.md` : `卷二/第${n - 3}章.md`);
  const serial = await withSerial(t, { name });
  await serial.arrange("move", { chapter: 1, after: 4 });
  await serial.arrange("insert", { after: 2, title: "番外 灯下", content: "雨停了。" });
  await serial.arrange("insert", { after: 0, title: "楔子", content: "起风了。" });
  const files = "楔子 卷一/第1章 卷一/第2章 卷一/番外_灯下 卷二/第1章 卷二/第2章 卷二/第3章".split(" ");
  assert.deepEqual(
    await serial.files(),
    files.map((file) => `${file.replace("_", " ")}.md`),
  );
  await serial.assertRecordsOn({ 还伞: 1, 旧灯: 3, 借伞: 4, 开船: 5 });
  assert.match(fs.readFileSync(serial.path("卷二/第2章.md"), "utf8"), /^# 第4章 借伞/);
});

test("restoring a book where one of its name exists offers another name", async (t) => {
  const serial = await withSerial(t);
  const { box, call, server } = serial;
  const { trashId } = await call("novel_delete_book", { action: "apply" });
  await call("novel_new_chapter", { content: "另一本书。" });
  await assert.rejects(server.call("novel_delete_book", { action: "restore", trashId }), /渡口（恢复）/);
  serial.book = "渡口（恢复）";
  await call("novel_delete_book", { action: "restore", trashId });
  await serial.assertRecordsOn({ 借伞: 1, 开船: 5 });
  assert.deepEqual([box.list("novels/渡口"), box.list(".novel-writer/trash")], [["第01章.md"], []]);
});

test("headings that count anew in each volume of a split novel go on doing so", async (t) => {
  const { box, server } = await withSerial(t);
  const headings = ["第一卷 风起\n第一章 甲", "第二章 乙", "第二卷 云涌\n第一章 丙", "第二章 丁"];
  box.write("novels/整本.txt", headings.map((heading, at) => `${heading}\n${bodyOf(SAMPLE[at])}`).join(""));
  const call = (tool, args) => server.call(tool, { book: "整本", ...args });
  await call("novel_split", { novel_name: "整本", action: "apply" });
  await call("novel_arrange", { action: "insert", after: 1, title: "戊" });
  await call("novel_arrange", { action: "move", chapter: "乙", after: "丙" });
  const { chapters } = await call("novel_chapters");
  assert.deepEqual(
    chapters.map(
      ({ file, volume }) => volume.slice(-2) + /^# (.*)/m.exec(box.read(`novels/整本/${file}`))[1],
    ),
    ["风起第一章 甲", "风起第二章 戊", "云涌第一章 丙", "云涌第二章 乙", "云涌第三章 丁"],
  );
});
