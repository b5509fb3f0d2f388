import assert from "node:assert/strict";
import test from "node:test";
import { SAMPLE, withBook } from "../support/sandbox.js";

const FILE = "novels/渡口/第04章.md";
const TEXT =
  "# 夜渡\n\n　　「走吧——」小满抬起右手，把缆绳解开。\n\n　　河面上的雾渐渐撒了，对岸的灯火一盏盏亮起赖。\n\n　　掌柜把信塞给了官差。\n";
const FINDINGS = [
  { kind: "contradiction", quote: '"走吧--"小满抬起右手', why: "第2章她的右手断了", fix: "改成左手" },
  { kind: "typo", quote: "雾渐渐撒了", why: "错字", fix: "雾渐渐散了" },
  { kind: "typo", quote: "一盏盏亮起赖", why: "错字", fix: "一盏盏亮起来" },
  { kind: "leak", quote: "掌柜把信塞给了官差", why: "露出了掌柜是内鬼" },
];

async function reviewed(t) {
  const { box, call } = await withBook(t, [...SAMPLE.slice(0, 3), TEXT]);
  const submit = (findings) => call("novel_review", { chapter: 4, action: "submit", findings });
  const remarked = (rows) => rows.map(({ key }) => key).filter((key) => key.startsWith("review_"));
  const places = async (chapter = 4) => {
    const { findings } = await call("novel_style_check", { chapter });
    return findings.filter(({ key }) => key.startsWith("review_")).flatMap(({ places }) => places);
  };
  return { box, call, submit, remarked, places };
}

test("a packet has the chapter and what held before it, and nothing later", async (t) => {
  const { call } = await reviewed(t);
  await call("novel_settings", { action: "add", name: "小满", status: "第2章右手骨折；第9章嫁到城里" });
  await call("novel_summary", { action: "add", chapter: 3, summary: "小满欠了船行三十吊钱。" });
  await call("novel_summary", { action: "add", chapter: 4, summary: "小满连夜过河。" });
  const packet = await call("novel_review", { chapter: 4 });
  for (const form of [packet.text, JSON.stringify({ ...packet, text: "" })]) {
    assert.match(form, /把缆绳解开/);
    assert.match(form, /右手骨折/);
    assert.match(form, /三十吊/);
    assert.doesNotMatch(form, /嫁到城里|连夜过河/);
  }
  assert.ok(SAMPLE.slice(0, 3).join().includes(packet.voice.slice(0, 10)) && packet.voice.length > 50);
});

test("a packet has the facts that still hold, the secrets not yet due, and what no one recorded", async (t) => {
  const first = `${SAMPLE[0]}小满的右手让橹砸断了。\n船行欠她八吊钱。\n那封信掌柜早就烧了，官差没有拿到。\n`;
  const { box, call } = await withBook(t, [first, SAMPLE[1], SAMPLE[2], TEXT]);
  const facts = [
    { about: "小满", text: "右手骨折", quote: "右手让橹砸断了" },
    { about: "小满", text: "有一笔外债没收", quote: "船行欠她八吊钱" },
  ];
  await call("novel_record", { chapter: 1, summary: "小满回家。", facts });
  await call("novel_plot", { action: "add", content: "掌柜是内鬼", secretUntil: 30 });
  box.write("novels/渡口/第01章.md", first.replace("船行欠她八吊钱。", ""));
  const packet = await call("novel_review", { chapter: 4 });
  assert.deepEqual(packet.facts, ["第01章 小满：右手骨折"]);
  assert.match(packet.text, /秘密】\n掌柜是内鬼（第 30 章/);
  assert.match(packet.earlierSentences.join(), /那封信掌柜早就烧了/);
});

test("a finding is accepted only if its quote is in the text, and a bad one goes alone", async (t) => {
  const { submit, places } = await reviewed(t);
  const bad = [
    { kind: "typo", quote: "河面上的雾慢慢撒了" },
    { kind: "plot", quote: "掌柜" },
    { kind: "voice" },
  ];
  const { accepted, rejected } = await submit([...bad, ...FINDINGS]);
  assert.deepEqual([accepted, rejected.map(({ n }) => n)], [4, [1, 2, 3]]);
  assert.match(rejected[0].reason, /最接近的是：河面上的雾渐渐撒了/);
  await submit(FINDINGS);
  assert.equal((await places()).length, 4);
});

test("findings show in every check as a model's, and a leak does not tell the writer the secret", async (t) => {
  const { call, submit, remarked } = await reviewed(t);
  await submit(FINDINGS);
  const replies = await Promise.all([
    call("novel_fix_plan", { chapter: 4 }),
    call("novel_continuity_check"),
    call("novel_proofread", { chapters: ["4"] }),
    call("novel_style_check", { chapter: 4 }),
  ]);
  const [plan, continuity, proofread] = replies;
  assert.deepEqual(remarked(plan.items), ["review_contradiction", "review_leak", "review_typo"]);
  assert.deepEqual(remarked(continuity.candidates), ["review_contradiction", "review_leak"]);
  assert.equal(remarked(proofread.findings).length, 4);
  assert.equal(proofread.findings.find(({ found }) => found.includes("撒")).fix, "渐渐散了");
  for (const reply of replies) {
    assert.match(reply.text, /模型审读.*右手断了/);
    assert.doesNotMatch(JSON.stringify(reply), /内鬼/);
  }
});

test("a finding follows its chapter, can be dismissed, and lapses with its sentence", async (t) => {
  const { box, call, submit, remarked, places } = await reviewed(t);
  await submit(FINDINGS);
  const [contradiction] = await places();
  await call("novel_fix_plan", { chapter: 4, action: "mark", itemId: contradiction.id, state: "skip" });
  await submit(FINDINGS);
  assert.equal(remarked((await call("novel_proofread", { chapters: ["4"] })).findings).length, 3);
  box.write(FILE, TEXT.replace("撒了", "散了").replace("官差。", "官差，转身走了。"));
  await call("novel_arrange", { action: "move", chapter: 4, after: 1 });
  assert.deepEqual(
    (await places(2)).map(({ phrase }) => phrase),
    ["亮起赖"],
  );
});
