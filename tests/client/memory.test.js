// What the model is told of the story: facts and states, what has gone stale, and what is withheld.
import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { chapterFile, recordFile, SAMPLE, withBook } from "../support/sandbox.js";

const PLANNING = "novels/创作资料/渡口";
const TAKES = "阿蒲把账本塞进了怀里。";
const BURNS = "阿蒲把账本扔到灶膛里烧成灰。";
const SPEECH = "　　「掌柜的，这船不开了。」周伯说。";
const HOLDS = { about: "阿蒲", text: "藏着账本", quote: TAKES };
const SUMMARY = "阿蒲偷走账本。";
const path = (number) => `novels/渡口/${chapterFile(number)}`;

/** Ten chapters: the ledger is taken in the third, and spoken of again in the seventh. */
async function withLedger(t) {
  const chapters = SAMPLE.slice(0, 10);
  chapters[2] += `\n${SPEECH}\n\n${TAKES}\n`;
  chapters[6] += "\n那本账本还在她身上。\n";
  const opened = await withBook(t, chapters);
  const { call } = opened;
  return {
    ...opened,
    record: (chapter, args) => call("novel_record", { chapter, ...args }),
    brief: (args) => call("novel_chapter_brief", { plan: "阿蒲带着账本去见周伯", ...args }),
    async edit(chapter, find, replace) {
      const { hash } = await call("novel_read", { chapter });
      return call("novel_revise", { chapter, baseHash: hash, edits: [{ find, replace }] });
    },
  };
}

const toldAsTrue = (brief) => JSON.stringify({ ...brief, stale: [] });
const kinds = ({ stale }) => stale.map(({ kind }) => kind).sort();
const card = (brief, wanted) =>
  [...brief.characters, ...brief.items].find(({ name }) => name === wanted)?.description;

test("one call keeps a chapter as one change, and a bad row is rejected alone", async (t) => {
  const { box, call, record, brief } = await withLedger(t);
  const args = {
    summary: SUMMARY,
    when: "腊月初八",
    hook: "灯灭了",
    facts: [
      HOLDS,
      { about: "账本", text: "被阿蒲拿走", quote: TAKES, owner: "阿蒲" },
      { about: "周伯", text: "不肯开船", quote: '"掌柜的, 这船不开了。" 周伯说' },
      { about: "阿蒲", text: "识字", quote: "阿蒲将账本塞到怀里" },
      { about: "阿蒲", text: "没有原文" },
      { about: "账本", text: "死了", quote: TAKES, state: "dead" },
      "一句话",
    ],
    planted: [{ content: "账本里少了一页", dueChapter: 12 }],
    resolved: ["没有这条"],
  };
  const kept = await record(3, args);
  assert.deepEqual(
    [kept.recorded, kept.rejected.map(({ list, n }) => `${list}${n}`)],
    [3, ["facts4", "facts5", "facts6", "facts7", "resolved1"]],
  );
  assert.match(kept.rejected[0].reason, /找不到.*最接近的是「阿蒲把账本塞进了怀里。」/);
  assert.match(kept.rejected[1].reason, /缺少参数 quote/);
  assert.deepEqual(kept.newCards, ["阿蒲（人物卡）", "账本（道具清单）", "周伯（人物卡）"]);
  assert.equal((await record(3, args)).recorded, 3);
  const changes = (await call("novel_changes")).changes.filter(({ by }) => by === "model");
  assert.deepEqual([changes.length, box.json(recordFile("facts")).rows.length], [1, 3]);

  const after = await brief({ chapter: 4 });
  assert.equal(card(after, "阿蒲"), "持有：账本；第03章：藏着账本");
  assert.match(after.text, /腊月初八.*灯灭了.*账本里少了一页/s);
  assert.doesNotMatch((await brief({ chapter: 3 })).text, /藏着账本|持有/);

  await record(7, { resolved: ["少了一页"] });
  const owed = async (chapter) => (await brief({ chapter })).openPlots.length;
  assert.deepEqual([await owed(7), await owed(8)], [1, 0]);
});

test("a card has its facts in story order with their lines, through renaming, splitting and moving", async (t) => {
  const { box, call, record, brief } = await withLedger(t);
  await record(7, { facts: [{ about: "阿蒲", text: "还没交出去", quote: "那本账本还在她身上" }] });
  await record(3, { facts: [HOLDS, { about: "阿蒲", text: "听说不开船", quote: "这船不开了" }] });
  const { lines } = await call("novel_read", { chapter: 3 });
  const line = lines.find(({ text }) => text === TAKES).number;
  await call("novel_arrange", { action: "split", chapter: 3, line });
  await call("novel_replace", { action: "apply", find: "阿蒲", replace: "许青禾" });
  const [{ facts }] = (await call("novel_settings", { name: "许青禾" })).characters;
  assert.deepEqual(
    facts.map(({ text, number }) => `${number}${text}`),
    ["3听说不开船", "4藏着账本", "8还没交出去"],
  );
  for (const { chapter, line, quote } of facts)
    assert.ok(box.read(`novels/渡口/${chapter}`).split("\n")[line - 1].includes(quote), quote);
  assert.deepEqual((await brief()).stale, []);
});

test("a fact about a given name goes on the card of the one person who has it", async (t) => {
  const { call, record, brief } = await withLedger(t);
  for (const name of ["陈小满", "周大海", "林大海"]) await call("novel_settings", { action: "add", name });
  const facts = ["小满", "大海"].map((about) => ({ about, text: "看见了账本", quote: TAKES }));
  assert.match((await record(3, { facts })).newCards.join(), /^大海（..+）$/);
  assert.match(card(await brief({ plan: "小满过河" }), "陈小满"), /看见了账本/);
});

test("a rewritten scene and a deleted chapter leave their records stale, until they are mended", async (t) => {
  const { box, call, record, brief, edit } = await withLedger(t);
  await record(3, { summary: SUMMARY, facts: [HOLDS] });
  const { planted } = await record(5, { planted: ["井底的铁盒"] });
  const revised = await edit(3, TAKES, BURNS);
  assert.deepEqual(kinds(revised), ["fact", "summary"]);
  // The sample's sixth chapter has a ledger too.
  assert.deepEqual(
    revised.laterChapters.map(({ chapter }) => chapter),
    [6, 7].map(chapterFile),
  );
  assert.match(revised.text, /藏着账本.*第07章\.md：账本.*novel_record/s);
  fs.rmSync(box.path(path(5)));
  const stale = await brief();
  assert.deepEqual(kinds(stale), ["fact", "summary", "thread"]);
  assert.doesNotMatch(toldAsTrue(stale), /藏着账本|偷走账本|铁盒/);
  assert.deepEqual(kinds(await brief({ chapter: 2 })), ["thread"]);

  const facts = [{ about: "阿蒲", text: "烧了账本", quote: BURNS }];
  await record(3, { summary: "阿蒲烧了账本。", facts });
  await call("novel_record", { drop: planted });
  const mended = await brief();
  assert.deepEqual([mended.stale, card(mended, "阿蒲")], [[], "第03章：烧了账本"]);
});

test("a typo, new quote marks and CRLF leave records as they are; a note is no evidence", async (t) => {
  const { box, record, brief, edit } = await withLedger(t);
  await record(3, { summary: SUMMARY, facts: [{ about: "周伯", text: "不肯开船", quote: SPEECH }] });
  assert.deepEqual((await edit(3, "塞进", "揣进")).stale, []);
  const text = box.read(path(3));
  box.write(path(3), text.replace("「", "“").replace("」", "”").replaceAll("\n", "\r\n"));
  assert.deepEqual((await brief()).stale, []);
  box.write(path(3), text.replace(SPEECH, `<!-- ${SPEECH} -->`));
  assert.ok(kinds(await brief()).includes("fact"));
  box.write(path(3), text);
  assert.deepEqual((await brief()).stale, []);
});

test("a state is a field, and free text fills it only where it is plain", async (t) => {
  const { box, call, record, brief, edit } = await withLedger(t);
  box.write(path(11), "老秦推开门。\n他掏出短刀看了看。\n周伯说：“走吧。”\n");
  const flagged = async () =>
    (await call("novel_continuity_check", { chapter: 11 })).candidates.map(({ line }) => line);
  for (const status of ["被人打死了", "被毒死", "被枪毙", "杀死仇人", "母亲病逝", "离开学校", "下线"]) {
    await call("novel_settings", { name: "老秦", status });
    assert.deepEqual(await flagged(), status.startsWith("被") ? [1] : [], status);
  }
  await call("novel_settings", { name: "老秦", state: "dead" });
  assert.deepEqual(await flagged(), [1]);
  await call("novel_settings", { name: "老秦", status: "第9章复活" });
  await call("novel_settings", { category: "item", name: "短刀", owner: "老秦" });
  assert.deepEqual(await flagged(), []);
  await call("novel_settings", { name: "老秦", status: "把刀卖给了货郎" });
  assert.deepEqual(await flagged(), [2]);

  await record(3, { facts: [{ about: "周伯", text: "再没有醒来", quote: "这船不开了", state: "dead" }] });
  assert.deepEqual(await flagged(), [3, 2]);
  assert.match(card(await brief(), "周伯"), /^现状：已死（第 3 章）/);
  assert.doesNotMatch((await brief({ chapter: 3 })).text, /已死/);
  await edit(3, "这船不开了", "上船吧");
  assert.deepEqual(await flagged(), [2]);
});

test("the status card is derived, and one written by hand is given only while it is recent", async (t) => {
  const { box, call, record, brief } = await withLedger(t);
  await record(3, { facts: [{ about: "周伯", text: "被人毒死", quote: "这船不开了" }] });
  await call("novel_outline", { action: "status", content: "下一步写涨水。" });
  assert.match((await brief()).statusCard.join(), /已写到第 10 章.*涨水.*已死：周伯（第 3 章）/);
  for (const number of [11, 12, 13]) box.write(path(number), SAMPLE[number]);
  const later = await brief();
  assert.deepEqual(kinds(later), ["status"]);
  assert.match(later.statusCard[0], /第 13 章/);
  assert.doesNotMatch(later.text, /涨水/);
  assert.match((await call("novel_outline", { action: "read" })).content, /已经过时.*第 13 章/s);
});

test("a secret and the outline ahead reach no model that is writing", async (t) => {
  const { box, call, record, brief } = await withLedger(t);
  const secret = { content: "掌柜是内鬼", secretUntil: 30, dueChapter: 5, note: "他收了钱" };
  const [{ id }] = (await call("novel_plot", secret)).entries;
  await call("novel_settings", { name: "周伯", notes: "爱喝酒。他知道掌柜是内鬼。" });
  await call("novel_settings", { name: "掌柜", description: "五十岁。官府安插的内鬼。" });
  box.write(`${PLANNING}/创作设定.md`, "桥不会修好。那个内鬼就是掌柜。");
  box.write(`${PLANNING}/剧情大纲.md`, "第11章 上船\n第12章 沉船\n## 结局\n众人散去");
  assert.match((await call("novel_outline", { action: "read", file: "outline" })).content, /沉船/);
  const replies = [
    await brief(),
    await brief({ plan: "掌柜登场" }),
    (await call("novel_search", { query: "掌柜多少岁" })).hits,
    await call("novel_outline", { action: "read", file: "outline" }),
    await call("novel_outline", { action: "read", file: "bible" }),
    await call("novel_plot"),
    await call("novel_plot", { id, priority: "high" }),
    await call("novel_plot", { action: "graph" }),
    await call("novel_settings"),
    await call("novel_changes"),
    await call("novel_replace", { find: "掌柜", replace: "东家" }),
    await call("novel_new_chapter", { content: "周伯上了船。" }),
    await record(11, { summary: "上船。" }),
  ];
  for (const { id } of (await call("novel_changes")).changes)
    replies.push(await call("novel_changes", { action: "show", id }));
  for (const reply of replies)
    assert.doesNotMatch(reply.text + JSON.stringify(reply), /内鬼|收了钱|沉船|散去/);
  assert.match(replies[0].text, /桥不会修好.*上船.*爱喝酒.*另有 1 条伏笔/s);
  assert.match((await call("novel_plot", { reveal: true })).text, /内鬼/);
  await call("novel_arrange", { action: "insert", after: 2, content: "雨停了。" });
  assert.doesNotMatch((await brief({ chapter: 30 })).text, /内鬼/);
  assert.match((await brief({ chapter: 31 })).openPlots[0].content, /内鬼/);
});

test("with room left, a long summary and a long card come whole", async (t) => {
  const { call, brief } = await withLedger(t);
  const [summary, description] = ["她过了河，".repeat(60), "左手少一指，".repeat(70)].map(
    (text) => `${text}完`,
  );
  await call("novel_summary", { chapter: 10, summary });
  await call("novel_settings", { name: "阿蒲", description });
  const { summaries, characters, omitted } = await brief();
  assert.deepEqual(
    [summaries, characters[0].description, omitted],
    [[`第10章：${summary}`], description, []],
  );
});

test("of hundreds of facts the brief has the latest, and an old one that the plan touches on", async (t) => {
  const { record, brief } = await withLedger(t);
  await record(3, { facts: [{ about: "阿蒲", text: "左手使不得篙", quote: TAKES }] });
  const many = Array.from({ length: 200 }, (_, at) => `第${at}件${"很小".repeat(20)}的事`);
  await record(7, { facts: many.map((text) => ({ about: "阿蒲", text, quote: "账本还在她身上" })) });
  const told = await brief({ plan: "阿蒲用左手撑船" });
  assert.match(card(told, "阿蒲"), /另有 \d+ 条.*左手使不得篙.*第199件/);
  assert.ok(told.text.length < 4000, `${told.text.length}`);
});

test("a run in the outline is for its own chapters, and a volume's summary needs no marked volume", async (t) => {
  const { box, call, brief } = await withLedger(t);
  box.write(`${PLANNING}/剧情大纲.md`, "第10章：动身\n第11-15章：进城\n第16-20章：事发\n");
  await call("novel_summary", { chapter: "第一卷", summary: "小满回了家。" });
  const direction = async (chapter) => (await brief({ chapter })).outlineDirection;
  assert.equal(await direction(10), "动身");
  assert.match(await direction(15), /^第11–15章.*进城$/);
  assert.deepEqual((await brief()).volumeSummaries, ["第一卷：小满回了家。"]);
  assert.deepEqual((await brief({ chapter: 5 })).volumeSummaries, []);
  await call("novel_arrange", { action: "insert", after: 2, content: "雨停了。" });
  assert.match(await direction(16), /^第12–16章.*进城$/);
});

test("events are in story order, however they were entered", async (t) => {
  const { call, brief } = await withLedger(t);
  const events = [
    ["初二", 9],
    ["十五", 2],
    ["初三", 2],
  ];
  const entries = events.map(([day, chapter]) => ({ category: "timeline", day, chapter, event: "事" }));
  await call("novel_settings", { entries });
  assert.deepEqual((await brief()).timeline, ["初三：事", "十五：事", "初二：事"]);
  assert.equal((await call("novel_settings", { category: "timeline" })).timeline[0].day, "初三");
});

test("a chapter takes four calls of the writing preset, and 建档 goes on in another process", async (t) => {
  const { box, record } = await withLedger(t);
  assert.equal((await record(1, { summary: "回乡。", planted: ["掉下的轮子"] })).nextChapter, 2);
  const writing = await box.connect({ args: ["--root", box.root, "--preset", "writing"] });
  const call = (name, args) => writing.call(name, { book: "渡口", ...args });
  const { nextChapter, missing, openPlots } = await call("novel_record");
  assert.deepEqual([nextChapter, missing, openPlots.length], [2, "2–10", 1]);

  const [thread] = (await call("novel_chapter_brief")).openPlots;
  const { hash } = await call("novel_new_chapter", { content: "老秦在船低找到了轮子，摔断了右腿。" });
  await call("novel_revise", { chapter: 11, baseHash: hash, edits: [{ find: "低", replace: "底" }] });
  const facts = [{ about: "老秦", text: "右腿骨折", quote: "摔断了右腿" }];
  await call("novel_record", { chapter: 11, summary: "找到轮子。", facts, resolved: [thread.id] });
  const next = await call("novel_chapter_brief");
  assert.deepEqual([card(next, "老秦"), next.openPlots], ["第11章：右腿骨折", []]);
});
