import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { NOT_UNDER_WINE } from "../support/platform.js";
import { chapterFile, SAMPLE, withBook } from "../support/sandbox.js";

const OWN = SAMPLE.slice(0, 10);
const body = (chapter) => chapter.replace(/^#.*\n+/, "");
/** Five chapters of the author's, each long enough for an exemplar. */
const LONG = [0, 2, 4, 6, 8].map((at) => `${OWN[at]}\n${body(OWN[at + 1])}`);
const markAsModels = (box, numbers, more = {}) =>
  box.write(".novel-writer/inkline/books/渡口/book.json", {
    version: 1,
    modelWritten: numbers.map(chapterFile),
    ...more,
  });

test("with no baseline chosen, the chart and the check go by the opening, and say so", async (t) => {
  const { call } = await withBook(t);
  const { timeline, reference } = await call("novel_baseline", { action: "timeline" });
  const { drift, baselineScope, text } = await call("novel_style_check", { chapter: 13 });
  assert.deepEqual([drift.verdict, drift.score, drift.reference], ["drifted", timeline[12].score, reference]);
  assert.match(reference, /还没有选基线，暂以开头的 10 章为准/);
  assert.ok(text.includes(reference));
  assert.equal(baselineScope, "全书除本章外的 13 章");
});

test("the opening leaves out what a model wrote and what has drifted", async (t) => {
  const { box, call } = await withBook(t, [OWN[0], SAMPLE[11], ...OWN.slice(1, 5), SAMPLE[12], OWN[5]]);
  markAsModels(box, [4]);
  const { timeline, reference } = await call("novel_baseline", { action: "timeline" });
  const members = timeline.filter((row) => row.inBaseline).map((row) => row.number);
  assert.deepEqual(members, [1, 3, 5, 6, 8]);
  assert.match(reference, /第 1、3、5–6、8 章/);
});

test("按全书 is a choice, drift never begins inside a choice, and a choice can be taken back", async (t) => {
  const { call } = await withBook(t, [
    ...OWN.slice(0, 4),
    SAMPLE[10],
    SAMPLE[12],
    ...OWN.slice(4),
    ...Array(4).fill(SAMPLE[10]),
  ]);
  const timeline = () => call("novel_baseline", { action: "timeline" });
  await call("novel_baseline", { action: "set", mode: "all" });
  assert.equal((await timeline()).reference, "以全书 16 章为准");
  assert.equal((await timeline()).onset, undefined);
  await call("novel_baseline", { chapters: ["1-12"] });
  assert.equal((await timeline()).onset, 13);
  await call("novel_baseline", { action: "set", mode: "opening" });
  assert.equal((await timeline()).onset, 5);
});

test("a typed range is the range or an error, never its first chapter", async (t) => {
  const { call } = await withBook(t);
  const count = async (range) =>
    (await call("novel_baseline", { action: "set", chapters: [range] })).chapterCount;
  for (const [range, expected] of Object.entries({ "1—10。": 10, "1..5": 5, "1-": 14, 第二章至第四章: 3 }))
    assert.equal(await count(range), expected, range);
  for (const range of ["1/5", "1-5-8", "前10章", "1.5", "1→5", "1+2"])
    await assert.rejects(count(range), /看不懂|找不到/, range);
});

test("a reason has its lines and a passage of the author's, and undoing it lowers the score", async (t) => {
  const { call } = await withBook(t, OWN);
  const judge = async (text) => (await call("novel_style_check", { text })).drift;
  const drift = await judge(SAMPLE[11]);
  const lines = SAMPLE[11].split("\n");
  for (const { lines: at, quote, example } of drift.habits) {
    assert.ok(lines[at[0] - 1].startsWith(quote.slice(0, 5)));
    assert.ok(OWN.join("").includes(example.text));
  }
  assert.doesNotMatch(drift.reasons.join(), /段落/);
  const [{ lines: strongest, example }] = drift.habits;
  const rewritten = lines.map((line, at) => (strongest.includes(at + 1) ? example.text : line));
  assert.ok((await judge(rewritten.join("\n"))).score < drift.score);
});

test("stuffing a favourite word in does not rescue a chapter", async (t) => {
  const { call } = await withBook(t, OWN);
  for (const word of ["也", "就", "了"]) {
    const { drift } = await call("novel_style_check", {
      text: SAMPLE[11].replaceAll("，", `，${word}${word}`),
    });
    assert.equal(drift.verdict, "drifted", word);
  }
});

test("a reason and a finding give one figure for one habit, and a multiple is not a percentage", async (t) => {
  const { call } = await withBook(t, [...OWN.slice(0, 9), OWN[9].replace("站住了", "缓缓站住了")]);
  const check = await call("novel_style_check", { text: SAMPLE[11].replace(/，(?=[却而仿一])/g, "——") });
  const figure = (text) => text.match(/每千字 [\d.]+，是你平时的 \d+ 倍/)[0];
  assert.equal(
    figure(check.drift.reasons.find((reason) => reason.includes("轻缓副词"))),
    figure(check.findings.find(({ key }) => key === "adverb_pile").detail),
  );
  assert.match(check.text, /留白指数 [\d.]+（μ [\d.]+，是它的 \d+ 倍/);
  assert.doesNotMatch(check.text, /\+\d{4}/);
});

test("a model's stretch is shown inside a chapter that passes", async (t) => {
  const { box, call } = await withBook(t, OWN.slice(0, 6));
  const [before, after] = [
    OWN.slice(6, 9).map(body).join("\n"),
    OWN.slice(7).map(body).join("\n").replaceAll("父亲", "爹"),
  ];
  box.write("novels/渡口/第07章.md", before + body(SAMPLE[12]) + after);
  const { drift, text } = await call("novel_style_check", { chapter: 7 });
  const first = before.split("\n").length;
  const last = first + body(SAMPLE[12]).split("\n").length;
  assert.notEqual(drift.verdict, "drifted");
  assert.equal(drift.passages.length, 1);
  const { line, lineEnd } = drift.passages[0];
  const shared = Math.min(lineEnd, last) - Math.max(line, first);
  assert.ok(3 * shared >= 2 * Math.max(lineEnd - line, last - first), `${line}–${lineEnd}`);
  assert.ok(text.includes(`第 ${drift.passages[0].line}–${drift.passages[0].lineEnd} 行`));
  assert.ok((await call("novel_fix_plan", { chapter: 7 })).items.some(({ key }) => key === "stray_passage"));
});

test("verify keeps drift open for as long as the chapter has drifted", NOT_UNDER_WINE, async (t) => {
  const { box, call } = await withBook(t);
  const drift = async () =>
    (await call("novel_fix_plan", { chapter: 12, action: "verify" })).checked.filter(
      ({ type }) => type === "文风偏离",
    );
  await call("novel_fix_plan", { chapter: 12 });
  box.write("novels/渡口/第12章.md", `雨停了。\n${body(SAMPLE[12])}`);
  assert.deepEqual([...new Set((await drift()).map(({ status }) => status))], ["pending"]);
  box.write("novels/渡口/第12章.md", OWN[3]);
  assert.deepEqual([...new Set((await drift()).map(({ status }) => status))], ["resolved"]);
});

test("a tolerance is in the brief and in the reply to a save, and a bad one changes nothing", async (t) => {
  const { box, server, call } = await withBook(t, OWN);
  const set = (styleTolerance) => server.call("novel_sentence_config", { action: "set", styleTolerance });
  await set({ complexity: { low: -5, high: 5 } });
  const stored = box.read(box.state);
  for (const bad of [{ low: 20, high: 30 }, { low: null, high: 30 }, { high: 30 }, null, "20%"])
    await assert.rejects(set({ gapIndex: { low: -9, high: 9 }, complexity: bad }), /没有做任何改动/);
  await assert.rejects(set({ complexty: { low: -9, high: 9 } }), /complexity/);
  assert.equal(box.read(box.state), stored);
  const brief = await call("novel_chapter_brief");
  assert.match(brief.tolerances[0], /句法复杂度.*-5%～\+5%，即 [\d.]+～[\d.]+/);
  assert.ok(brief.text.includes(brief.tolerances[0]));
  const saved = await call("novel_new_chapter", { content: SAMPLE[11] });
  assert.match(saved.outOfTolerance[0], /句法复杂度.*作者设的容差 -5%～\+5%/);
  assert.ok(saved.text.includes(saved.outOfTolerance[0]));
});

test("a change of person is a finding, and the brief names the book's", async (t) => {
  const { call } = await withBook(t, OWN.slice(0, 9));
  const brief = await call("novel_chapter_brief");
  assert.equal(brief.person, "第三人称");
  assert.match(brief.text, /第三人称/);
  const { findings } = await call("novel_style_check", { text: OWN[9].replace(/小满|她/g, "我") });
  assert.match(findings.find(({ key }) => key === "person_shift").detail, /第一人称/);
});

test("a full brief has one continuous passage of the author's, the nearest to the plan", async (t) => {
  const { server, call } = await withBook(t, [...LONG, SAMPLE.slice(10).map(body).join("\n")]);
  assert.match(server.client.getInstructions(), /budget="full"/);
  assert.equal((await call("novel_chapter_brief")).exemplar, undefined);
  for (const [plan, chapter] of [
    ["大雾里撑船，送发烧的孩子过河", 3],
    ["顺子来修柴油机的油泵", 1],
  ]) {
    const brief = await call("novel_chapter_brief", { budget: "full", plan });
    assert.ok(LONG[chapter].includes(brief.exemplar), plan);
    assert.ok(brief.exemplar.length >= 1200 && brief.exemplar.length <= 2000, `${brief.exemplar.length}`);
    assert.ok(brief.text.includes(`${brief.exemplarInstruction}\n${brief.exemplar}`));
  }
});

test("nothing is offered from a model's chapter, a drifted one or a paragraph with a finding", async (t) => {
  const { box, call } = await withBook(t, SAMPLE.slice(0, 12));
  markAsModels(box, [1, 2, 3], { bannedPhrases: ["父亲"] });
  await call("novel_baseline", { action: "set", mode: "all" });
  const brief = await call("novel_chapter_brief", {
    budget: "full",
    plan: "顾承泽的眼中闪过复杂的情绪，父亲剥毛豆",
  });
  const report = await call("novel_style_report");
  const offered = [
    brief.exemplar,
    ...[...brief.anchors, ...report.anchors, ...report.skeletons].map(({ text }) => text),
  ];
  assert.ok(offered.length > 8);
  for (const text of offered) assert.ok(OWN.slice(3).join("").includes(text) && !text.includes("父亲"), text);
});

test("chapters that a model only took down still serve, and the reply says so", async (t) => {
  const { box, call } = await withBook(t, [OWN[1], OWN[4], OWN[7], OWN[8]]);
  markAsModels(box, [1, 2, 3, 4]);
  const { anchors, reference, warnings } = await call("novel_chapter_brief");
  assert.ok(anchors.length > 0);
  assert.match(reference, /都是模型写的/);
  assert.match(warnings[0], /取自模型写的章/);
});

test("the author's note on their voice is in the brief; a saved judgment serves until there is one", async (t) => {
  const { call } = await withBook(t, OWN);
  const note = async () => (await call("novel_chapter_brief")).voiceNote;
  await call("novel_style_report", { aiJudgment: "平淡，多白描。" });
  assert.equal(await note(), "平淡，多白描。");
  await call("novel_baseline", { action: "set", voiceNote: "不写心理。" });
  await assert.rejects(
    call("novel_baseline", { action: "set", voiceNote: "长".repeat(501), mode: "all" }),
    /最多 500 字/,
  );
  assert.equal(await note(), "不写心理。");
  assert.match((await call("novel_chapter_brief")).reference, /还没有选基线/);
});

test("a new book borrows a voice: its first brief and first verdict work, until it chooses its own", async (t) => {
  const { box, server, call } = await withBook(t, LONG);
  const sequel = (name, args) => server.call(name, { book: "续集", ...args });
  await assert.rejects(sequel("novel_baseline", { action: "set", fromBook: "没有的书" }), /找不到/);
  assert.deepEqual(box.list("novels"), ["渡口"]);
  await sequel("novel_baseline", { action: "set", fromBook: "渡口" });
  const brief = await sequel("novel_chapter_brief", { budget: "full" });
  assert.deepEqual([brief.number, brief.person], [1, "第三人称"]);
  assert.ok(brief.portrait.length && brief.anchors.length && LONG.join("").includes(brief.exemplar));
  const { drift, anchors } = await sequel("novel_new_chapter", { content: SAMPLE[11] });
  assert.equal(drift.verdict, "drifted");
  assert.match(drift.reference, /沿用《渡口》的文风/);
  assert.ok(anchors.length > 0);
  await assert.rejects(call("novel_baseline", { action: "set", fromBook: "续集" }), /绕回/);
  fs.rmSync(box.path("novels/渡口"), { recursive: true });
  assert.match((await sequel("novel_chapter_brief")).warnings[0], /沿用的文风.*找不到《渡口》/);
  assert.equal((await sequel("novel_baseline", { action: "set", mode: "all" })).fromBook, undefined);
});

test("counts follow dismissals, and one line's clichés are one item that names them", async (t) => {
  const crowded = "就在这时，他眼中闪过一丝疑惑，嘴角勾起一抹冷笑，心中涌起一股暖流。";
  const { call } = await withBook(t, [
    ...OWN.slice(0, 9),
    `${OWN[9]}\n${crowded}\n成功的概率87%。\n船靠岸了。`,
  ]);
  const slop = async () =>
    (await call("novel_style_check", { chapter: 10 })).findings.find(({ key }) => key === "slop");
  assert.match((await slop()).detail, /^5 处/);
  const items = (await call("novel_fix_plan", { chapter: 10 })).items.filter(({ key }) => key === "slop");
  assert.equal(items.length, 2);
  assert.match(items[0].current, /^「就在这时」「眼中闪过一丝疑惑」「嘴角勾起一抹冷笑」「心中涌起一股暖流」/);
  assert.match(items[1].current, /^「概率87%」/);
  await call("novel_fix_plan", { chapter: 10, action: "mark", itemId: items[0].id, state: "skip" });
  assert.match((await slop()).detail, /^1 处/);
});

test("a brief quotes nothing twice, and nothing from a sex scene", async (t) => {
  const bed =
    "他解开她的衣扣，手指停在她的乳房上，窗外的雨一直没有停，船在缆绳上轻轻地晃，两个人谁也没有再说话。";
  const { call } = await withBook(t, [`${LONG[0]}\n${bed}`, ...LONG.slice(1)]);
  for (const plan of [undefined, "大雾里撑船", "雨夜，船上，他解开她的衣扣"]) {
    const { anchor, anchors, exemplar, secondExemplar } = await call("novel_chapter_brief", {
      budget: "full",
      plan,
    });
    const quoted = [anchor, exemplar, secondExemplar, ...anchors.map(({ text }) => text)].flatMap((text) =>
      text.split("\n"),
    );
    const long = quoted.map((line) => line.trim()).filter((line) => line.length >= 12);
    assert.equal(new Set(long).size, long.length, plan);
    assert.ok(anchors.length >= 2 && !quoted.includes(bed), plan);
  }
});

test("a brief gives the traits that findings go by, the tells, and each speaker's own lines", async (t) => {
  const spoken = ["“船不开了，明天再来罢。”", "“走得回去你就走，我不拦。”"];
  const { call } = await withBook(t, [
    ...OWN,
    `${OWN[3]}\n秦守业说：${spoken[0]}\n${spoken[1]}秦守业笑道。\n${body(OWN[4])}`,
    OWN[5],
  ]);
  const { traits, tells, speakers, text } = await call("novel_chapter_brief", { plan: "秦守业不肯开船" });
  for (const trait of ["破折号", "比喻", "副词", "先否定再肯定", "具体动作", "章末"])
    assert.ok(traits.join().includes(trait), trait);
  assert.match(tells.join(), /警句.*机智/);
  assert.deepEqual(speakers, [{ name: "秦守业", lines: spoken }]);
  for (const line of [...traits, ...tells, ...spoken]) assert.ok(text.includes(line), line);
});

test("dialogue without quote marks is not called none", async (t) => {
  const unquoted = OWN.map((chapter) => chapter.replace(/“([^”]*)”/g, "她说：$1"));
  const { call } = await withBook(t, unquoted);
  assert.match((await call("novel_chapter_brief")).portrait[0], /对话约占 \d\d%，多不加引号/);
});

test("a chapter whose paragraphs were joined into one is a finding", async (t) => {
  const { call } = await withBook(t, OWN.slice(0, 9));
  const { findings } = await call("novel_style_check", { text: body(OWN[9]).replaceAll("\n", "") });
  assert.match(findings.find(({ key }) => key === "long_paragraphs").detail, /段落平均 \d+ 字，你通常/);
});

test("a book that borrows a voice keeps its own narrative person", async (t) => {
  const { box, server, call } = await withBook(t, OWN);
  OWN.forEach((text, at) => box.write(`novels/自述/第${at + 1}章.md`, text.replace(/小满|她/g, "我")));
  assert.equal((await server.call("novel_chapter_brief", { book: "自述" })).person, "第一人称");
  await call("novel_baseline", { action: "set", fromBook: "自述" });
  assert.equal((await call("novel_chapter_brief")).person, "第三人称");
  const shifts = async (subject) =>
    (await call("novel_style_check", subject)).findings.some(({ key }) => key === "person_shift");
  assert.equal(await shifts({ chapter: 8 }), false);
  assert.equal(await shifts({ text: box.read("novels/自述/第8章.md") }), true);
});

test("someone whose card has a name of one character has their own lines", async (t) => {
  const line = "“明天的船我是不会去坐的。”";
  const { call } = await withBook(t, [...OWN, `${OWN[3]}\n${line}岑望着门外。\n${body(OWN[4])}`, OWN[5]]);
  await call("novel_settings", { action: "add", category: "character", name: "岑" });
  const { speakers } = await call("novel_chapter_brief", { plan: "岑不肯走" });
  assert.deepEqual(speakers, [{ name: "岑", lines: [line] }]);
});
