// Authors rename, renumber, copy and delete files with other programs. What was stored follows the text.
import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { NOT_UNDER_WINE } from "../support/platform.js";
import { recordFile, SAMPLE, Sandbox } from "../support/sandbox.js";
import { bodyOf, withSerial } from "../support/serial.js";

const SHIFTS = {
  "all at once": async (_, steps) => steps.forEach((step) => step()),
  "with a call after each": async ({ rows }, steps) => {
    for (const step of steps) {
      step();
      await rows();
    }
  },
};

for (const [how, shift] of Object.entries(SHIFTS)) {
  test(`inserting a chapter by renaming files ${how} moves lock, history and records`, async (t) => {
    const serial = await withSerial(t, { name: (n) => `第0${n}章.md` });
    const { box, call, rows, rename, revise, history } = serial;
    await call("novel_outline", { action: "chapter", number: 6, title: "还没写" });
    const { revision } = await revise(3, { content: `${box.read("novels/渡口/第03章.md")}\n灯灭了。\n` });
    await serial.lock(3);
    const { id } = (await rows())[2];

    const renames = [5, 4, 3].map((n) => () => rename(`第0${n}章.md`, `第0${n + 1}章.md`));
    await shift(serial, [...renames, () => box.write("novels/渡口/第03章.md", SAMPLE[7])]);

    assert.deepEqual(
      (await rows()).filter((row) => row.locked).map((row) => [row.id, row.number]),
      [[id, 4]],
    );
    assert.deepEqual(await history(3), []);
    assert.equal((await history(4))[0].id, revision);
    await serial.assertRecordsOn({ 借伞: 1, 还伞: 2, 夜渡: 4, 旧灯: 5, 开船: 6 });
    assert.deepEqual((await call("novel_baseline")).chapters, ["第02章.md", "第04章.md"]);
    assert.equal((await call("novel_chapter_brief")).outlineDirection, "还没写");
    // Reading rewrites no shared file; the next write does.
    await call("novel_plot", { content: "铜铃" });
    assert.deepEqual(serial.baseline(), ["第02章.md", "第04章.md"]);
  });
}

test("a chapter swapped, edited and saved in another encoding between two calls is still itself", async (t) => {
  const serial = await withSerial(t, { name: (n) => `第0${n}章.md` });
  const [second, third] = [2, 3].map((n) => fs.readFileSync(serial.path(`第0${n}章.md`), "utf8"));
  fs.writeFileSync(serial.path("第02章.md"), `\uFEFF${third.replaceAll("\n", "\r\n　　")}`, "utf16le");
  fs.writeFileSync(serial.path("第03章.md"), `${second.replaceAll("他", "她")}\n又添了一段话。\n`);
  await serial.assertRecordsOn({ 借伞: 1, 夜渡: 2, 还伞: 3, 旧灯: 4 });
});

test("a retitled chapter stays in the baseline, and the list follows its name and its heading", async (t) => {
  const { box, call, rows, rename } = await withSerial(t);
  rename("第03章夜渡.md", "第003章 骆驼.md");
  assert.equal((await rows())[2].title, "骆驼");
  assert.deepEqual((await call("novel_baseline")).chapters, ["第02章还伞.md", "第003章 骆驼.md"]);
  box.write("novels/渡口/第003章 骆驼.md", `# 第3章 风雪\n\n${bodyOf(SAMPLE[2])}`);
  assert.equal((await rows())[2].title, "风雪");
});

test("records follow a renamed folder; a copied one starts clean; lost ones are reported", async (t) => {
  const serial = await withSerial(t);
  const { box, server } = serial;
  await serial.revise(2, { content: SAMPLE[1] });
  await serial.lock(4);
  await server.call("novel_baseline", { book: "续集", action: "set", fromBook: "渡口" });
  fs.cpSync(box.path("novels/渡口"), box.path("novels/备用"), { recursive: true });
  assert.ok(!(await server.call("novel_chapters", { book: "备用" })).chapters[3].locked);

  fs.renameSync(box.path("novels/渡口"), box.path("novels/白鹭渡"));
  assert.match((await server.call("novel_chapter_brief", { book: "续集" })).reference, /白鹭渡/);
  serial.book = "白鹭渡";
  assert.ok((await serial.rows())[3].locked);
  assert.equal((await serial.history(2)).length, 1);
  await serial.assertRecordsOn({ 借伞: 1, 开船: 5 });

  fs.rmSync(box.path("novels/白鹭渡"), { recursive: true });
  assert.match((await server.call("novel_diagnose")).report, /找不到这本书：白鹭渡/);
});

const REPLACEMENTS = {
  "by a model": ({ call }) => call("novel_new_chapter", { chapter: 4, content: bodyOf(SAMPLE[8]) }),
  "by hand, under another name,": async ({ box, rows }) => {
    await rows();
    box.write("novels/渡口/第04章新写.md", SAMPLE[8]);
  },
};

test("a new text under a deleted chapter's name is that chapter rewritten, lock and history kept", async (t) => {
  const { box, call, rows, lock, path, history } = await withSerial(t);
  await lock(4);
  const { id, file } = (await rows())[3];
  const { hash } = await call("novel_read", { chapter: 4 });
  fs.rmSync(path(file));
  box.write(path(file), SAMPLE[8]);
  const now = (await rows())[3];
  assert.deepEqual([now.id, now.locked, (await history(4))[0].hash], [id, true, hash]);
});

for (const [how, create] of Object.entries(REPLACEMENTS)) {
  test(`a chapter made ${how} where a locked one was deleted is clean, and the old one can be found`, async (t) => {
    const serial = await withSerial(t, { name: (n) => `第0${n}章.md` });
    const { box, call, rows, history } = serial;
    await serial.revise(4, { content: SAMPLE[3] });
    await serial.lock(4);
    const { id } = (await rows())[3];
    fs.rmSync(serial.path("第04章.md"));
    await create(serial);

    assert.ok(!(await rows())[3].locked);
    assert.deepEqual(await history(4), []);
    assert.doesNotMatch((await call("novel_chapter_brief", { chapter: 5 })).text, /旧灯的摘要|旧灯的钩子/);
    const [latest] = await history(id);
    await call("novel_revise", { chapter: id, action: "restore", revision: latest.id });
    const found = (await rows()).find((row) => row.id === id);
    assert.deepEqual([box.read(serial.path(found.file)), found.locked], [SAMPLE[3], true]);
    assert.equal((await rows()).length, 6);
  });
}

test("a chapter that comes back brings its records back", async (t) => {
  const serial = await withSerial(t);
  fs.renameSync(serial.path("第03章夜渡.md"), serial.box.path("别处.md"));
  assert.match((await serial.call("novel_chapters")).warnings.join(), /第03章夜渡\.md.*已不在书里/);
  fs.renameSync(serial.box.path("别处.md"), serial.path("第03章夜渡.md"));
  await serial.assertRecordsOn({ 还伞: 2, 夜渡: 3, 旧灯: 4 });
  assert.deepEqual(serial.baseline(), ["第02章还伞.md", "第03章夜渡.md"]);
});

test(
  "the summary of a wholly rewritten chapter is no fact until it is written again",
  NOT_UNDER_WINE,
  async (t) => {
    const { box, call, revise } = await withSerial(t);
    box.write("novels/渡口/第05章开船.md", SAMPLE[8]);
    await revise(4, { content: SAMPLE[9] });
    const brief = await call("novel_chapter_brief");
    assert.doesNotMatch(brief.summaries.join(), /开船|旧灯/);
    assert.match(brief.warnings.join(), /第04章、第05章.*过时/);
    await call("novel_summary", { action: "update", chapter: 5, summary: "新的摘要" });
    assert.match((await call("novel_chapter_brief")).summaries.join(), /新的摘要/);
  },
);

test("front matter is first, endings and extras last, and none is counted", async (t) => {
  const order = "楔子 第1章 第2章（上） 第2章（下） 第2.5章插叙 第3章 尾声 番外一 番外二 番外三 后记".split(
    " ",
  );
  const box = new Sandbox(t);
  order.forEach((stem, at) => box.write(`${box.home}/渡口/${stem}.md`, SAMPLE[at]));
  box.write(`${box.home}/渡口/第3章 (冲突副本).md`, SAMPLE[12]);
  const server = await box.connect({ args: ["--root", box.root, "--allow-external-src"] });
  const call = (tool, args) => server.call(tool, { book: "渡口", ...args });
  await call("novel_import", { src: `${box.home}/渡口`, mode: "apply" });

  const { chapters, chapterCount } = await call("novel_chapters");
  assert.deepEqual(
    chapters.map(({ file }) => file),
    order.map((stem) => `${stem}.md`),
  );
  assert.deepEqual([chapterCount, (await server.call("novel_books")).books[0].chapters], [4, 4]);
  await assert.rejects(call("novel_read", { chapter: "第一回合" }), /找不到/);
  assert.equal((await call("novel_read", { chapter: "2.5" })).file, "第2.5章插叙.md");

  const parts = ["第2章（上）", "第2章（下）"];
  for (const chapter of parts) await call("novel_summary", { action: "add", chapter, summary: chapter });
  for (const chapter of parts)
    assert.equal((await call("novel_summary", { action: "get", chapter })).summaries[0].summary, chapter);
  const plans = await Promise.all(parts.map((chapter) => call("novel_fix_plan", { chapter })));
  assert.notEqual(plans[0].planFile, plans[1].planFile);
});

test("volumes that count anew are read through, and a new chapter joins the last", async (t) => {
  const name = (n) => (n < 4 ? `第一卷 风起/第${n}章.md` : `第二卷 云涌/第${n - 3}章.md`);
  const { box, call, rows, assertRecordsOn } = await withSerial(t, { name });
  box.write("novels/渡口/备份/第1章.md", SAMPLE[9]);
  await call("novel_new_chapter", { content: bodyOf(SAMPLE[5]) });
  assert.deepEqual(
    (await rows()).map(({ number, volume }) => `${number}${volume.slice(-2)}`),
    ["1风起", "2风起", "3风起", "4云涌", "5云涌", "6云涌"],
  );
  for (const chapter of [4, "第二卷第1章", "第二卷 云涌/第1章.md"])
    assert.equal((await call("novel_read", { chapter })).file, name(4));
  await assertRecordsOn({ 夜渡: 3, 旧灯: 4 });
});

test("a conflict copy is a version of its chapter", async (t) => {
  const { box, files, history, revise } = await withSerial(t);
  const other = `${box.read("novels/渡口/第03章夜渡.md")}\n在另一台电脑上添的。\n`;
  for (const suffix of [" (冲突副本)", ".sync-conflict-20260301-101500-ABCDEFG", " (1)"])
    box.write(`novels/渡口/第03章夜渡${suffix}.md`, other);
  assert.equal((await files()).length, 5);
  const versions = await history(3);
  assert.equal(versions.length, 3);
  await revise(3, { action: "restore", revision: versions[0].id });
  assert.equal(box.read("novels/渡口/第03章夜渡.md"), other);
});

test("a folder named in NFD is the book that is typed in NFC", async (t) => {
  const box = new Sandbox(t).book("渡口のかぎ café".normalize("NFD"), SAMPLE.slice(0, 2));
  const server = await box.connect();
  const created = await server.call("novel_new_chapter", {
    book: "渡口のかぎ café".normalize("NFC"),
    title: "三",
  });
  assert.deepEqual([created.number, box.list("novels").length], [3, 1]);
});

test("a damaged record still follows its chapters, and stops what would change it until it is mended", async (t) => {
  const serial = await withSerial(t);
  const file = recordFile("summaries");
  const whole = serial.box.read(file);
  serial.box.write(file, "{");
  serial.rename("第05章开船.md", "第06章开船.md");
  assert.match((await serial.call("novel_summary")).warnings.join(), /summaries/);
  await serial.assertRecordsOn({ 借伞: 1, 开船: 6 });
  await assert.rejects(serial.arrange("merge", { chapter: 1 }), /summaries/);
  assert.equal(serial.box.read(file), "{");
  serial.box.write(file, whole);
  await serial.assertRecordsOn({ 借伞: 1, 开船: 6 });
});
