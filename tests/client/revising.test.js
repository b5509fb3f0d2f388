import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import test from "node:test";
import { SAMPLE, withBook } from "../support/sandbox.js";

const FILE = "novels/渡口/第02章.md";

async function withRevise(t, chapters) {
  const { box, call } = await withBook(t, chapters);
  const revise = async (args, chapter = 2) =>
    call("novel_revise", { chapter, baseHash: (await call("novel_read", { chapter })).hash, ...args });
  const lock = async (number) => box.lock("渡口", (await call("novel_chapters")).chapters[number - 1].id);
  return { box, call, revise, lock };
}

test("edits apply all or none", async (t) => {
  const { box, revise } = await withRevise(t);
  box.write(FILE, "雨停了。\r\n她推开门。\r\n她没有回头。\r\n");
  const good = { find: "雨停了。\n她推开", replace: "风起了。\n她掩上" };
  await assert.rejects(revise({ edits: [good, { find: "她", replace: "他" }] }), /第 2 条.*不止一次/);
  await assert.rejects(revise({ edits: [good, { find: "雪", replace: "" }] }), /第 2 条.*找不到/);
  await assert.rejects(revise({ edits: [good, { find: "推开门", replace: "" }] }), /同一处/);
  await revise({ edits: [good] });
  assert.equal(box.read(FILE), "风起了。\r\n她掩上门。\r\n她没有回头。\r\n");
});

test("what the author just typed is never overwritten", async (t) => {
  const { box, call } = await withRevise(t);
  const { hash } = await call("novel_read", { chapter: 2 });
  box.write(FILE, `${SAMPLE[1]}刚写的一句。`);
  await assert.rejects(call("novel_revise", { chapter: 2, baseHash: hash, content: SAMPLE[2] }), /又被改过/);
  await assert.rejects(call("novel_revise", { chapter: 2, content: SAMPLE[2] }), /baseHash/);
  assert.match(box.read(FILE), /刚写的一句。$/);
});

test("every version comes back byte for byte, and a restore can be undone", async (t) => {
  const { box, call, revise } = await withRevise(t);
  const original = execFileSync("iconv", ["-f", "UTF-8", "-t", "GB18030"], { input: SAMPLE[1] });
  box.write(FILE, original);
  const replaced = await revise({ action: "replace", content: SAMPLE[2] });
  const restored = await revise({ action: "restore", revision: replaced.revision });
  assert.deepEqual(fs.readFileSync(box.path(FILE)), original);
  await revise({ action: "restore", revision: restored.revision });
  assert.equal(box.read(FILE), SAMPLE[2]);
  assert.deepEqual(
    (await call("novel_revise", { chapter: 2, action: "history" })).revisions.map(({ id }) => id),
    ["r3", "r2", "r1"],
  );
  assert.equal(box.list("novels/渡口").length, 14);
});

test("a large loss needs confirming, and a locked chapter refuses", async (t) => {
  const { box, call, revise, lock } = await withRevise(t);
  const content = `${SAMPLE[1].slice(0, 100)}（后文不变）`;
  await assert.rejects(revise({ content }), /少了 \d+%.*confirm/);
  assert.equal(box.read(FILE), SAMPLE[1]);
  assert.ok((await revise({ content, confirm: true })).newFindings.some(({ key }) => key === "chatter"));
  await lock(4);
  await assert.rejects(revise({ content: SAMPLE[0] }, 4), /已被作者锁定/);
  await assert.rejects(call("novel_delete_book", { action: "apply" }), /锁定/);
});

test("a retitled chapter keeps its lock, its mark and its history", async (t) => {
  const { box, call, revise, lock } = await withRevise(t);
  const rename = (from, to) => fs.renameSync(box.path(`novels/渡口/${from}`), box.path(`novels/渡口/${to}`));
  const marked = async (mark) =>
    (await call("novel_chapters")).chapters.filter((row) => row[mark]).map(({ file }) => file);
  await lock(4);
  const { revision } = await revise({ content: SAMPLE[2] });
  rename("第02章.md", "第二章 夜雨.txt");
  rename("第04章.md", "第04章 旧灯.md");
  await assert.rejects(revise({ content: SAMPLE[0] }, 4), /已被作者锁定/);
  assert.deepEqual(await marked("modelWritten"), ["第二章 夜雨.txt"]);
  await revise({ action: "restore", revision });
  assert.equal(box.read("novels/渡口/第二章 夜雨.txt"), SAMPLE[1]);
  assert.deepEqual(await marked("modelWritten"), []);

  rename("第二章 夜雨.txt", "第02章 骤雨.md");
  const history = async (chapter) => (await call("novel_revise", { chapter, action: "history" })).revisions;
  assert.equal((await history(2)).length, 2);
  box.write("novels/渡口/第02章 另一稿.md", SAMPLE[3]);
  box.write("novels/渡口/第04章 另一稿.md", SAMPLE[3]);
  assert.deepEqual(await history("第02章 另一稿.md"), []);
  assert.deepEqual(await marked("locked"), ["第04章 旧灯.md"]);
});

test("the reply says which findings went and how drift moved", async (t) => {
  const { revise } = await withRevise(t, [...SAMPLE.slice(0, 9), SAMPLE[11]]);
  const reply = await revise({ content: SAMPLE[9] }, 10);
  assert.ok(reply.scoreBefore > 1 && reply.drift.score < 1);
  assert.match(reply.resolvedFindings.join(), /套话堆砌/);
});

test("a replacement that drops the title line says so", async (t) => {
  const { revise } = await withRevise(t);
  assert.match((await revise({ content: SAMPLE[1].replace(/^#.*/, "") })).warnings.join(), /标题行/);
});

test("a fix plan names places, verifies them, and a skipped one stays dismissed", async (t) => {
  const slip = "“别开门。”这四个字让他停了手。";
  const { box, call, revise } = await withRevise(t, [
    ...SAMPLE.slice(0, 9),
    `${SAMPLE[9]}\n她看见了**那盏灯**。\n${slip}\n`,
  ]);
  const plan = (args) => call("novel_fix_plan", { chapter: 10, ...args });
  const { items } = await plan();
  const [markdown, miscount] = ["markdown", "miscount"].map((key) => items.find((item) => item.key === key));
  const lines = box.read("novels/渡口/第10章.md").split("\n");
  assert.ok(
    items.every(
      ({ locate, target, anchor }) =>
        lines[locate.lineStart - 1].includes(locate.excerpt) && target && anchor,
    ),
  );
  await plan({ action: "mark", itemId: miscount.id, state: "skip" });
  await revise(
    { edits: [{ find: "她看见了**那盏灯**。", replace: "添了一段。\n“快走。”这三个字很轻。" }] },
    10,
  );
  const statuses = (await plan({ action: "verify" })).checked.map(({ id, status }) => [id, status]);
  assert.deepEqual(
    [markdown, miscount].map(({ id }) => new Map(statuses).get(id)),
    ["resolved", "skipped"],
  );
  const found = (await call("novel_style_check", { chapter: 10 })).findings.find(
    ({ key }) => key === "miscount",
  );
  assert.deepEqual(
    found.places.map(({ quote }) => quote),
    ["这三个字很轻。"],
  );
});

test("a book has its own banned phrases, allowed phrases and length", async (t) => {
  const { call } = await withRevise(t, SAMPLE.slice(0, 10));
  const keys = async () =>
    (await call("novel_style_check", { text: "他掏出手机。那不是风，而是呼吸。" })).findings.map(
      ({ key }) => key,
    );
  assert.deepEqual(await keys(), ["not_but"]);
  await call("novel_baseline", {
    action: "set",
    bannedPhrases: ["手机"],
    allowedPhrases: ["而是"],
    targetChars: 2000,
  });
  assert.deepEqual(await keys(), ["banned_word", "length"]);
});

test("the brief gives the real ending, near anchors and advice, and writes no record", async (t) => {
  const { box, call } = await withRevise(t);
  await call("novel_baseline", { action: "set", chapters: ["1-10"] });
  const brief = await call("novel_chapter_brief", { plan: "给船底刷桐油" });
  assert.equal(brief.number, 15);
  assert.ok(brief.anchor.endsWith(SAMPLE[13].trim().split("\n").at(-1)));
  assert.match(brief.anchors[0].text, /桐油|船底/);
  assert.ok(brief.advice.length > 0);
  assert.deepEqual(box.list(".novel-writer"), ["baseline", "inkline"]);
});

test("an edit may differ from the text in its marks, and a miss is shown the nearest passage", async (t) => {
  const { box, revise } = await withRevise(t);
  box.write(FILE, "　　「走吧——」他说。\n　　阿蒲把账本塞进怀里。\n");
  await assert.rejects(
    revise({ edits: [{ find: "阿蒲将账本塞到怀里", replace: "" }] }),
    /最接近的是：阿蒲把/,
  );
  await revise({ edits: [{ find: '"走吧--"他说', replace: '"走吧--"她说' }] });
  assert.equal(box.read(FILE), "　　「走吧——」她说。\n　　阿蒲把账本塞进怀里。\n");
});

test("talk of the plan, an English sentence and a passage from far back are one finding each", async (t) => {
  const filler = Array.from({ length: 20 }, (_, at) => `第${at}天，雨还没有停。`);
  const { call } = await withRevise(t, [SAMPLE[0], ...filler]);
  const copied = SAMPLE[0].split("\n").slice(2).join("\n").slice(0, 500);
  const text = `按照大纲，本章的爽点是她夺回账本。\nShe did not look back.\n${copied}`;
  const { findings } = await call("novel_style_check", { text });
  const found = (key) => findings.find((finding) => finding.key === key);
  assert.deepEqual(
    ["chatter", "foreign", "repetition"].map((key) => found(key).places.length),
    [1, 1, 1],
  );
  assert.match(found("repetition").detail, /第01章/);
});
