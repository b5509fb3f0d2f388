// What an author strikes from a model's chapters reaches the next brief, and the next check.
import assert from "node:assert/strict";
import test from "node:test";
import { SAMPLE, withBook } from "../support/sandbox.js";

const OWN = SAMPLE.slice(0, 10);
const TIC = "，喉结上下滚了滚";
const body = (chapter) => chapter.replace(/^#.*\n+/, "");
const ADDED = [`林默站住了${TIC}。他的眸子亮了一下。`, `林默没有答话${TIC}。那双眸子望着河面。`];
const MORALS = ["这一夜，注定无人入睡。", "有些路，终究要一个人走。"];
const draft = (nth) => `${ADDED[nth]}\n${body(OWN[6 + nth]).trim()}\n${MORALS[nth]}\n`;

/** Six chapters of the author's, then two that a model saved. */
async function withDrafts(t) {
  const { box, call } = await withBook(t, OWN.slice(0, 6));
  const files = [];
  for (const nth of [0, 1]) files.push((await call("novel_new_chapter", { content: draft(nth) })).file);
  const edit = (change, chosen = files) => {
    for (const file of chosen) box.write(`novels/渡口/${file}`, change(box.read(`novels/渡口/${file}`)));
  };
  const learned = async () => (await call("novel_chapter_brief")).learned.map(({ text }) => text);
  return { box, call, files, edit, learned };
}

test("a tic struck from two chapters in another editor is in the brief, and is found next time", async (t) => {
  const { call, files, edit, learned } = await withDrafts(t);
  edit((text) => text.replace(TIC, ""), [files[0]]);
  assert.deepEqual(await learned(), []);
  edit((text) => text.replace(TIC, ""), [files[1]]);
  const brief = await call("novel_chapter_brief");
  assert.deepEqual([brief.learned[0].phrase, brief.learned[0].times], ["喉结上下滚了滚", 2]);
  assert.deepEqual(brief.learned[0].examples[0], { before: `林默没有答话${TIC}`, after: "林默没有答话" });
  assert.ok(brief.text.includes("不写「喉结上下滚了滚」"));
  const saved = await call("novel_new_chapter", { content: `${body(OWN[8])}\n顺子抬起手${TIC}。“走。”` });
  assert.match(saved.postWriteAudit.find(({ key }) => key === "learned_phrase").quote, /顺子抬起手/);
  await call("novel_baseline", { allowedPhrases: ["喉结上下滚了滚"] });
  assert.deepEqual(await learned(), []);
});

test("a word always replaced and endings always cut are learnt, and a new name is not", async (t) => {
  const { call, edit, learned } = await withDrafts(t);
  edit((text) => text.replaceAll("林默", "周衡"));
  assert.deepEqual(await learned(), []);
  edit((text) => text.replace("眸子", "眼睛").replace(/.*\n$/, ""));
  assert.deepEqual(await learned(), ["场面写完就停，章末不再添收尾的话", "不写「眸子」，写「眼睛」"]);
  const text = `${body(OWN[8])}\n她垂下眸子。\n一切才刚刚开始。`;
  const keys = (await call("novel_style_check", { text })).findings.map(({ key }) => key);
  assert.ok(keys.includes("learned_phrase") && keys.includes("learned_ending"), keys.join());
});

test("an edit that is taken back, a model's edit and an edit of the author's own words teach nothing", async (t) => {
  const { box, call, files, edit, learned } = await withDrafts(t);
  edit((text) => text.replace(TIC, ""));
  assert.equal((await learned()).length, 1);
  files.forEach((file, nth) => box.write(`novels/渡口/${file}`, draft(nth)));
  assert.deepEqual(await learned(), []);
  for (const chapter of files) {
    const { hash } = await call("novel_read", { chapter });
    await call("novel_revise", { chapter, baseHash: hash, edits: [{ find: "眸子", replace: "眼睛" }] });
  }
  assert.deepEqual(await learned(), []);
  const own = box.list("novels/渡口").slice(0, 2);
  edit((text) => `${text}\n他站住了${TIC}。\n`, own);
  await learned();
  const { hash } = await call("novel_read", { chapter: 1 });
  await call("novel_revise", {
    chapter: 1,
    baseHash: hash,
    edits: [{ find: "他站住了，喉", replace: "他停住了，喉" }],
  });
  edit((text) => text.replace(TIC, ""), own);
  assert.deepEqual(await learned(), []);
});

test("a model's chapters teach even where nobody saw them being written", async (t) => {
  const { box, call } = await withBook(
    t,
    SAMPLE.slice(10).map((chapter, at) => `${chapter}\n${ADDED[at % 2]}\n`),
  );
  await call("novel_chapter_brief");
  for (const file of box.list("novels/渡口").slice(0, 2))
    box.write(`novels/渡口/${file}`, box.read(`novels/渡口/${file}`).replace(TIC, ""));
  assert.equal((await call("novel_chapter_brief")).learned[0].phrase, "喉结上下滚了滚");
  const { findings } = await call("novel_style_check", { chapter: 3 });
  assert.ok(findings.some(({ key }) => key === "learned_phrase"));
});

test("merging chapters keeps what was learnt from them", async (t) => {
  const { call, edit, learned } = await withDrafts(t);
  edit((text) => text.replace(TIC, ""));
  for (const chapter of [7, 6]) {
    await call("novel_arrange", { action: "merge", chapter });
    assert.deepEqual(await learned(), ["不写「喉结上下滚了滚」"]);
  }
});
