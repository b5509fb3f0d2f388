import assert from "node:assert/strict";
import test from "node:test";
import { SAMPLE, withBook } from "../support/sandbox.js";

const CARDS = [
  { name: "周伯", status: "死于第 10 章" },
  { name: "许青禾", description: "十一岁，筑基期" },
  { name: "阿蒲", description: "船娘，已离开" },
  { category: "item", name: "青禾的手机", status: "已丢失" },
  {
    category: "worldview",
    name: "河镇",
    bannedWords: ["微信"],
    speechStyle: { title: "不称小姐", honorBad: ["阁下"], ritualBadPatterns: ["画了?个?十字"] },
  },
];
const PLANTED = [
  ["周伯把篙递了过来。", "人物状态", /周伯：死于第 10 章/],
  ["“走吧。”阿蒲说。", "人物状态", /已离开/],
  ["许青荷没有答话。", "人名笔误", /许青禾/],
  ["许青禾今年十六岁。", "年龄不符", /十一岁/],
  ["许青禾已是金丹期。", "等级不符", /筑基期/],
  ["她掏出手机看了看。", "道具状态", /已丢失/],
  ["“加个微信。”", "用语冲突", /微信/],
  ["“阁下请回。”", "用语冲突", /阁下/],
  ["她在胸口画了个十字。", "语用冲突·仪式", /十字/],
  ["“许小姐来了。”", "语用冲突·称谓", /不称小姐/],
  ["她拖着行李箱上了岸。", "词表·泛称", /行李箱/],
  ["天黑了。", "伏笔逾期", /借走的伞/],
];

async function withRecords(t) {
  const opened = await withBook(t, SAMPLE.slice(0, 10));
  await opened.call("novel_settings", { entries: CARDS });
  await opened.call("novel_plot", { content: "借走的伞", dueChapter: 10 });
  await opened.call("novel_lexicon", { action: "add", terms: ["藤箱"], avoid: ["行李箱"] });
  return opened;
}

test("each contradiction has its line, its quote and its record, wherever it is asked for", async (t) => {
  const { box, call } = await withRecords(t);
  const content = PLANTED.map(([line]) => line).join("\n");
  const saved = await call("novel_new_chapter", { content });
  assert.deepEqual([saved.continuityCount, saved.cards.length], [PLANTED.length, 4]);
  assert.match(saved.text, /与资料矛盾.*第 1 行「周伯把篙.*许青禾：十一岁.*cards/s);
  box.write(
    saved.path,
    Buffer.from(`\uFEFF${content.replaceAll("\n", "\r\n　　").replaceAll("“", "「").replaceAll("”", "」")}`),
  );
  for (const args of [{ chapter: 11 }, {}]) {
    const { candidates } = await call("novel_continuity_check", args);
    assert.equal(candidates.length, PLANTED.length);
    for (const [at, [line, type, record]] of PLANTED.entries()) {
      const candidate = candidates.find((each) => each.line === at + 1);
      assert.deepEqual([candidate.type, candidate.chapter], [type, "第11章.md"]);
      assert.ok(line.includes(candidate.word), candidate.word);
      assert.match(candidate.record, record);
    }
  }
  const { findings } = await call("novel_style_check", { chapter: 11 });
  assert.equal(findings.find(({ key }) => key === "absent_character").places.length, 2);
});

test("what is remembered, earlier, dismissed or put right is no contradiction", async (t) => {
  const { box, call } = await withRecords(t);
  const linesOf = async (chapter) =>
    (await call("novel_continuity_check", { chapter })).candidates.map(({ line }) => line);
  box.write("novels/渡口/第09章.md", "周伯把篙递了过来。");
  box.write("novels/渡口/番外.md", "周伯把篙递了过来。");
  assert.deepEqual([await linesOf(9), await linesOf("番外")], [[], []]);
  await call("novel_plot", { id: (await call("novel_plot")).entries[0].id, dueChapter: 30 });
  box.write(
    "novels/渡口/第11章.md",
    "她想起那年夏天，周伯把篙递了过来。\n雨停了。\n阿蒲推开门。\n许青荷笑了。",
  );
  assert.deepEqual(await linesOf(11), [3, 4]);
  await call("novel_settings", { name: "阿蒲", status: "第11章回来" });
  const { items } = await call("novel_fix_plan", { chapter: 11 });
  const itemId = items.find(({ key }) => key === "misspelt_name").id;
  await call("novel_fix_plan", { chapter: 11, action: "mark", itemId, state: "skip" });
  assert.deepEqual(await linesOf(11), []);
});

test("a plan that is carried out in other words is not spoken of", async (t) => {
  const { call } = await withBook(t, []);
  await call("novel_settings", { name: "阿蒲" });
  const content = "阿蒲进了望江楼，拍着桌子。“昨夜谁来过？”";
  const plan = "阿蒲到望江楼盘问伙计，追查失踪的账本\n阿蒲试探掌柜";
  const { postWriteAudit } = await call("novel_new_chapter", { plan, content });
  assert.deepEqual(
    postWriteAudit.map(({ key, severity, detail }) => [key, severity, detail.match(/「.*」/)[0]]),
    [["plan_reworded", 1, "「阿蒲试探掌柜」"]],
  );
});
