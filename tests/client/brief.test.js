import assert from "node:assert/strict";
import test from "node:test";
import { SAMPLE, withBook } from "../support/sandbox.js";

const PLANNING = "novels/创作资料/渡口";
const tenChapters = (t) => withBook(t, SAMPLE.slice(0, 10));

function assertHas(brief, parts) {
  for (const part of parts) {
    assert.ok(brief.text.includes(part), `the text lacks ${part}`);
    assert.ok(JSON.stringify(brief).includes(part), `the structured result lacks ${part}`);
  }
}

test("every kind of record that the panel can edit reaches the brief", async (t) => {
  const { box, server, call } = await tenChapters(t);
  const entries = [
    {
      name: "秦守业",
      alias: "老秦 秦叔",
      description: "修船的",
      traits: "寡言",
      relationships: "周伯的徒弟",
      notes: "左撇子",
    },
    { category: "location", name: "望江楼", description: "镇上最高的楼" },
    { category: "item", name: "铜罗盘", owner: "秦守业", status: "针歪了" },
    { category: "timeline", day: "初三", event: "河水封渡", chapter: 9 },
    {
      category: "worldview",
      name: "河镇",
      basis: "九十年代的水乡",
      ritual: "开船前烧香",
      bannedWords: ["微信"],
    },
  ];
  await call("novel_settings", { action: "add", entries });
  await call("novel_plot", { content: "箱子掉下的轮子", note: "在三婶家", payoffCondition: "回城那天" });
  await call("novel_summary", { chapter: 10, summary: "船下了水。", keyEvents: ["父女和好，没有明说"] });
  await call("novel_lexicon", { action: "add", text: "藤箱|专名|赶路|行李箱" });
  await server.call("novel_lexicon", { action: "add", scope: "global", terms: ["晌午"] });
  const rules = {
    bannedPhrases: ["不禁"],
    allowedPhrases: ["嘴角一撇"],
    voiceNote: "少用形容词",
    targetChars: 2300,
  };
  await call("novel_baseline", rules);
  const sheets = {
    创作设定: "桥永远不会修好。",
    创作状态卡: "下一步写涨水。",
    剧情大纲: "第11章 老秦上楼\n12. 夜渡",
    钩子记录: "- 10 灯忽然灭了",
    主要人物设定: "- 周伯（摆渡周）：老艄公\n  - 年龄：七十",
    次要人物设定: "- 阿蒲：卖菱角的",
  };
  for (const [name, text] of Object.entries(sheets)) box.write(`${PLANNING}/${name}.md`, text);
  const brief = await call("novel_chapter_brief", { plan: "摆渡周带着铜罗盘到望江楼找阿蒲" });
  const fields = entries.flatMap((entry) =>
    Object.entries(entry).flatMap(([key, value]) =>
      ["category", "chapter", "alias"].includes(key) ? [] : value,
    ),
  );
  assertHas(brief, [
    ...fields,
    "秦叔",
    "箱子掉下的轮子",
    "在三婶家",
    "回城那天",
    "船下了水。",
    "父女和好，没有明说",
  ]);
  assertHas(brief, ["藤箱（赶路；不要写成行李箱）", "晌午", "不禁", "嘴角一撇", "少用形容词", "2300"]);
  assertHas(brief, [
    "桥永远不会修好",
    "下一步写涨水",
    "老秦上楼",
    "灯忽然灭了",
    "老艄公；年龄：七十",
    "卖菱角的",
  ]);
  assert.deepEqual([brief.omitted, brief.missingSummaries, brief.recentTitles.length], [[], "1–9", 5]);
  assert.ok(!brief.characters.some(({ name }) => name === "年龄"));
  assert.equal((await call("novel_chapter_brief", { chapter: 12 })).outlineDirection, "夜渡");
});

test("a status comes first, and a thread that is due before one that is not", async (t) => {
  const { call } = await tenChapters(t);
  await call("novel_settings", { name: "老秦", description: "很长的说明。".repeat(100), status: "右腿骨折" });
  const entries = [
    { content: "井底的铁盒", chapter: 1, priority: "high", note: "现在不要提", dueChapter: 40 },
    { content: "没寄出的信", chapter: 2 },
    { content: "借走的伞", chapter: 9, dueChapter: "第十一章" },
    { content: "欠下的船钱", chapter: 3, dueChapter: "8" },
  ];
  await call("novel_plot", { action: "add", entries });
  const { characters, openPlots, text } = await call("novel_chapter_brief", { plan: "老秦上船" });
  assert.match(characters[0].description, /^现状：右腿骨折/);
  assert.deepEqual(
    openPlots.map(({ dueChapter }) => dueChapter),
    [11, 8, undefined, 40],
  );
  assert.match(text, /借走的伞.*本章到期.*\n.*船钱.*已逾期\n.*\n.*现在不要提/);
});

test("nothing from later chapters arrives", async (t) => {
  const { box, call } = await withBook(t);
  const entries = [
    { name: "小满", status: "第3章回乡；第12章后事甲" },
    { category: "timeline", day: "腊月", event: "后事乙", chapter: 12 },
  ];
  await call("novel_settings", { entries });
  await call("novel_plot", { content: "后事丙", chapter: 13 });
  await call("novel_summary", {
    entries: ["6", "9", "1-12"].map((chapter) => ({ chapter, summary: "后事丁" })),
  });
  box.write(`${PLANNING}/创作状态卡.md`, "后事戊");
  const brief = await call("novel_chapter_brief", { chapter: 6, plan: "小满" });
  assert.doesNotMatch(brief.text, /后事/);
  assertHas(brief, ["现状：第3章回乡"]);
  assertHas(
    await call("novel_chapter_brief", { plan: "小满" }),
    [..."甲乙丙丁戊"].map((mark) => `后事${mark}`),
  );
});

test("a volume's summary stands for its older chapters, and records follow a renumbering", async (t) => {
  const { call } = await withBook(t);
  await call("novel_arrange", { action: "volume", chapter: 1, title: "第1卷 回乡" });
  await call("novel_arrange", { action: "volume", chapter: 6, title: "第2卷 修船" });
  const chapters = [1, 2, 14].map((chapter) => ({ chapter, summary: `第${chapter}件事` }));
  const stretches = [
    { chapter: "第1卷", summary: "小满回了家。" },
    { chapter: "第6-10章", summary: "船修好了。" },
  ];
  assert.equal((await call("novel_summary", { entries: [...chapters, ...stretches] })).missing, "11–13");
  await call("novel_settings", { name: "周伯", status: "死于第九章" });
  await call("novel_plot", { content: "借走的伞", dueChapter: 20 });
  await call("novel_arrange", { action: "insert", after: 7, content: "雨停了。" });
  const brief = await call("novel_chapter_brief", { plan: "周伯" });
  assert.deepEqual(brief.volumeSummaries, ["第1卷：小满回了家。", "第6–11章：船修好了。"]);
  assert.deepEqual(
    [brief.characters[0].description, brief.openPlots[0].dueChapter],
    ["现状：死于第十章", 21],
  );
});

test("with everything full, each kind has its say under the cap, which the author can raise", async (t) => {
  const { box, call } = await withBook(
    t,
    Array.from({ length: 90 }, (_, at) => SAMPLE[at % 10]),
  );
  const many = (row) => Array.from({ length: 80 }, (_, at) => row(at + 1, "很长的说明".repeat(80)));
  box.write(".novel-writer/plots/渡口.json", {
    entries: many((n, long) => ({
      id: `t${n}`,
      content: `铜铃${long}`,
      note: long,
      payoffCondition: long,
      chapter: `${n}`,
    })),
  });
  box.write(".novel-writer/summaries/渡口.json", {
    summaries: many((n, long) => ({ chapter: `${n}`, summary: long })),
  });
  box.write(".novel-writer/lexicon/渡口.json", { entries: many((n) => ({ term: `专词${n}` })) });
  const cards = (kind) => many((n, long) => ({ name: `${kind}${n}号`, alias: ["小满"], description: long }));
  box.write(".novel-writer/settings/渡口.json", {
    characters: [...cards("路人"), { name: "老秦", notes: "左撇子" }],
    locations: cards("地方"),
    items: cards("物件"),
    timeline: many((n, event) => ({ name: `第${n}天`, event })),
    worldview: [{ name: "河镇", basis: "水乡".repeat(500), bannedWords: many((n) => `禁词${n}`) }],
  });
  box.write(box.state, {
    features: { rawWriting: true },
    creationProfile: { worldview: "水乡".repeat(500), extra: "慢".repeat(500) },
  });
  for (const name of ["创作设定", "创作状态卡"])
    box.write(`${PLANNING}/${name}.md`, `${many((_, long) => long).join("\n")}\n老秦怕水。`);
  await call("novel_outline", { action: "chapter", number: 91, title: `老秦上船${"。".repeat(500)}` });
  await call("novel_outline", { action: "hook", number: 90, body: `灯灭了${"。".repeat(500)}` });
  await call("novel_baseline", { voiceNote: "短".repeat(500) });
  const brief = await call("novel_chapter_brief");
  assert.ok(brief.text.length < 4000, `${brief.text.length}`);
  assertHas(brief, [
    "老秦上船",
    "灯灭了",
    "左撇子",
    "老秦怕水",
    "铜铃",
    "第80章：很长",
    "禁词1",
    "专词1",
    "地方1号",
    "物件1号",
    "伏笔 79 条",
  ]);
  assert.ok(brief.anchors.length > 0);
  await call("novel_baseline", { briefChars: 12_000 });
  const { length } = (await call("novel_chapter_brief")).text;
  assert.ok(length > 8000 && length < 12_000, `${length}`);
});
