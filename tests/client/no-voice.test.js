// A book that a model began has no voice of its author's to keep.
import assert from "node:assert/strict";
import test from "node:test";
import { SAMPLE, withBook } from "../support/sandbox.js";

const OWN = SAMPLE.slice(0, 10);
const MODELS = SAMPLE.slice(10);

async function assertHasNoVoice(call) {
  const { drift, findings, fixAnchors, text } = await call("novel_style_check", { chapter: 2 });
  assert.deepEqual([drift.basis, drift.verdict, fixAnchors], ["people", "drifted", []]);
  assert.ok(drift.reasons.length > 0 && drift.passages.length > 0);
  assert.ok(findings.some(({ severity }) => severity >= 3));
  assert.match(drift.reference, /还没有你自己的文风/);
  assert.doesNotMatch(text, /符合你的文风|比你|你通常|你平时/);
  const brief = await call("novel_chapter_brief", { budget: "full" });
  assert.deepEqual([brief.basis, brief.anchors, brief.portrait], ["people", [], []]);
  assert.deepEqual([brief.exemplar, brief.person], [undefined, "第三人称"]);
  assert.match(brief.text, /不要学它们的腔调/);
  assert.deepEqual((await call("novel_style_report")).anchors, []);
}

test("a model's book is noticed, though nobody saw it being written", async (t) => {
  const { call } = await withBook(t, MODELS);
  await assertHasNoVoice(call);
  const { basis, onset, summary } = await call("novel_baseline", { action: "timeline" });
  assert.deepEqual([basis, onset, summary], ["people", undefined, "这本书还没有你自己的文风"]);
  assert.deepEqual((await call("novel_baseline", { action: "suggest" })).chapters, []);
});

test("so is one that a model saved, from its first chapter", async (t) => {
  const { call } = await withBook(t, []);
  for (const content of MODELS) {
    const { drift, anchors } = await call("novel_new_chapter", { content });
    assert.deepEqual([drift.basis, anchors], ["people", []]);
  }
  await assertHasNoVoice(call);
});

test("a plainer chapter is not asked to go back", async (t) => {
  const { call } = await withBook(t, MODELS);
  for (const text of OWN) {
    const { drift, advice } = await call("novel_style_check", { text });
    assert.notEqual(drift.verdict, "drifted");
    assert.match(advice, /不必向前面的章看齐/);
  }
});

test("a baseline that the author chose is respected, here or in a book that lends it", async (t) => {
  const { server, call } = await withBook(t, MODELS);
  await server.call("novel_baseline", { book: "续集", fromBook: "渡口" });
  const borrowed = await server.call("novel_style_check", { book: "续集", text: MODELS[1] });
  assert.equal(borrowed.drift.basis, "author");
  for (const choice of [{ mode: "all" }, { chapters: ["1-3"] }]) {
    await call("novel_baseline", { action: "set", ...choice });
    assert.equal((await call("novel_style_check", { chapter: 2 })).drift.basis, "author");
  }
  await call("novel_baseline", { action: "set", mode: "opening" });
  await assertHasNoVoice(call);
});

test("an author's opening stays their voice, however much a model writes after it", async (t) => {
  const { call } = await withBook(t, [...OWN.slice(0, 4), ...MODELS, ...MODELS]);
  assert.equal((await call("novel_style_check", { chapter: 6 })).drift.basis, "author");
});

test("nothing is held against a model's means, or sent to anchors that are not there", async (t) => {
  const { call } = await withBook(t, MODELS);
  const { metric, text } = await call("novel_style_check", { text: OWN[0] });
  assert.deepEqual(metric.verdicts, []);
  assert.doesNotMatch(text, /出带/);
  assert.doesNotMatch((await call("novel_new_chapter", { content: OWN[0] })).text, /锚段|μ/);
});
