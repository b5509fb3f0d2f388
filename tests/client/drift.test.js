import assert from "node:assert/strict";
import test from "node:test";
import { chapterFile, SAMPLE, withBook } from "../support/sandbox.js";

const OWN = SAMPLE.slice(0, 10);

test("the author's chapter is in style and the clichéd one is not, with figures and lines", async (t) => {
  const { call } = await withBook(t, OWN);
  const own = await call("novel_style_check", { chapter: 5 });
  assert.equal(own.drift.verdict, "in_style");
  assert.match(own.advice, /文风没有问题/);
  const { drift } = await call("novel_style_check", { text: SAMPLE[11] });
  assert.equal(drift.verdict, "drifted");
  assert.ok(drift.reasons.length >= 3 && drift.reasons.length <= 5);
  assert.ok(drift.reasons.every((reason) => /\d.*\d/.test(reason)));
  assert.ok(
    SAMPLE[11].split("\n")[drift.passages[0].line - 1].startsWith(drift.passages[0].quote.slice(0, 8)),
  );
});

test("paragraphing is no part of the score", async (t) => {
  const { call } = await withBook(t, OWN.slice(0, 9));
  const judge = async (text) => (await call("novel_style_check", { text })).drift;
  const [whole, chopped] = [await judge(OWN[9]), await judge(OWN[9].replaceAll("。", "。\n"))];
  assert.equal(chopped.score, whole.score);
});

test("too little to go on is said, not guessed", async (t) => {
  const short = await (await withBook(t, OWN)).call("novel_style_check", { text: SAMPLE[11].slice(0, 200) });
  assert.deepEqual([short.drift.verdict, short.drift.unsureBecause], ["unsure", "text_too_short"]);
  const small = await (await withBook(t, [OWN[0], SAMPLE[11]])).call("novel_style_check", { chapter: 2 });
  assert.equal(small.drift.unsureBecause, "baseline_too_small");
  assert.ok(small.fixAnchors.length > 0);
});

test("a tolerance set by hand is reported against, whatever the verdict", async (t) => {
  const { server, call } = await withBook(t, OWN);
  await server.call("novel_sentence_config", {
    action: "set",
    styleTolerance: { complexity: { low: 0, high: 0 } },
  });
  assert.match((await call("novel_style_check", { chapter: 5 })).advice, /句法复杂度超出了作者设的容差/);
});

test("the onset is found with no scope set, even when the model has the majority", async (t) => {
  const { box, call } = await withBook(t, [...OWN.slice(0, 5), ...SAMPLE.slice(10), ...SAMPLE.slice(10)]);
  const { onset, timeline } = await call("novel_baseline", { action: "timeline" });
  assert.deepEqual([onset, timeline[2].verdict], [6, "unsure"]);
  assert.deepEqual(
    (await call("novel_baseline", { action: "suggest" })).chapters,
    [1, 2, 4, 5].map(chapterFile),
  );
  assert.deepEqual(box.list(".novel-writer/baseline"), []);
  assert.match((await call("novel_baseline")).warnings[0], /两种文风/);
  assert.equal(
    (await (await withBook(t, OWN)).call("novel_baseline", { action: "timeline" })).onset,
    undefined,
  );
});

test("a suggestion too scattered to list can still be adopted whole", async (t) => {
  const chapters = Array.from({ length: 90 }, (_, at) => (at % 7 === 6 ? "还没写。" : OWN[at % 10]));
  const { call } = await withBook(t, chapters);
  const suggested = await call("novel_baseline", { action: "suggest" });
  assert.ok(suggested.chapterCount > suggested.chapters.length);
  const adopted = await call("novel_baseline", { action: "set", mode: "suggested" });
  assert.deepEqual([adopted.mode, adopted.baselineChapterCount], ["custom", suggested.chapterCount]);
});

test("a stored tolerance that cannot be read is named, not silently replaced", async (t) => {
  const { box, call } = await withBook(t, OWN);
  box.write(
    "../state/state.json",
    JSON.stringify({ styleTolerance: { complexity: { low: "两成", high: 30 } } }),
  );
  assert.match((await call("novel_style_check", { chapter: 5 })).warnings[0], /句法复杂度的容差写得不对/);
});

test("slow drift is reported from about where it starts", async (t) => {
  const shorten = (text, share) => {
    const wanted = text.match(/[。！？]/g).length * (1 / share - 1);
    const step = wanted / text.match(/，/g).length;
    let owed = 0;
    return text.replaceAll("，", () => ((owed += step) >= 1 && owed-- ? "。" : "，"));
  };
  const slide = Array.from({ length: 20 }, (_, at) =>
    shorten(OWN[at % 10] + OWN[(at + 3) % 10], 0.97 ** (at + 1)),
  );
  const { call } = await withBook(t, [...OWN, ...slide]);
  const { onset, trends } = await call("novel_baseline", { action: "timeline" });
  assert.ok(onset >= 9 && onset <= 15, `${onset}`);
  assert.match(trends[0], /句子平均.*逐渐缩短/);
});

test("shrinking paragraphs are named as a trend", async (t) => {
  const cut = (text, length) =>
    text
      .replace(/^#.*/, "")
      .replaceAll("\n", "")
      .replace(new RegExp(`.{${length}}`, "g"), "$&\n");
  const { call } = await withBook(
    t,
    OWN.map((text, at) => cut(text, [30, 20, 12][at - 7] ?? 60)),
  );
  const { trends } = await call("novel_baseline", { action: "timeline" });
  assert.match(trends.join(), /第 8 章起，段落平均.*缩短/);
});

test("a baseline of three judges its own members, each by the other two", async (t) => {
  const { call } = await withBook(t, [OWN[7], OWN[1], OWN[8], SAMPLE[11], OWN[4]]);
  const verdicts = async (chapters) => {
    await call("novel_baseline", { action: "set", mode: "custom", chapters });
    const { timeline } = await call("novel_baseline", { action: "timeline" });
    for (const { number, verdict, score } of timeline) {
      const { drift } = await call("novel_style_check", { chapter: number });
      assert.deepEqual([drift.verdict, drift.score], [verdict, score]);
      assert.notEqual(drift.unsureBecause, "baseline_too_small");
    }
    return timeline.map(({ verdict }) => verdict);
  };
  assert.deepEqual((await verdicts(["1-3"])).slice(0, 4), ["in_style", "in_style", "in_style", "drifted"]);
  assert.equal((await verdicts(["2-4"]))[3], "drifted");
});

test("a suggestion has only chapters that are surely the author's", async (t) => {
  const { call } = await withBook(t, [OWN[0], OWN[1].slice(0, 200), ...OWN.slice(3, 7)]);
  await call("novel_new_chapter", { content: OWN[7] });
  const { timeline } = await call("novel_baseline", { action: "timeline" });
  assert.deepEqual([timeline[1].verdict, timeline[6].modelWritten], ["unsure", true]);
  const sure = timeline.slice(0, 6).filter(({ verdict }) => verdict === "in_style");
  assert.ok(sure.length >= 3);
  assert.deepEqual(
    (await call("novel_baseline", { action: "suggest" })).chapters,
    sure.map(({ file }) => file),
  );
});

test("four characters from a model leave a chapter the author's, and in the baseline", async (t) => {
  const { call } = await withBook(t, OWN.slice(0, 5));
  const { hash } = await call("novel_read", { chapter: 2 });
  const find = OWN[1].trim().slice(-12);
  await call("novel_revise", { chapter: 2, baseHash: hash, edits: [{ find, replace: `过了半晌${find}` }] });
  const { timeline } = await call("novel_baseline", { action: "timeline" });
  assert.deepEqual([timeline[1].modelWritten, timeline[1].inBaseline], [false, true]);
});
