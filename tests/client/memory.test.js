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

test("a summary goes stale with a clause or a fact that it tells of, but not with a typo", async (t) => {
  for (const [find, replace, quote, stale] of [
    ["塞进了怀里", "烧了", "这船不开了", ["summary"]],
    ["账本塞", "地契塞", TAKES, ["fact", "summary"]],
    ["塞进", "揣进", TAKES, ["fact"]],
  ]) {
    const { box, record, brief, edit } = await withLedger(t);
    box.write(
      path(3),
      box.read(path(3)).replace(TAKES, `${TAKES.slice(0, -1)}，贴着墙根慢慢走出了当铺的后门。`),
    );
    await record(3, { summary: SUMMARY, facts: [{ ...HOLDS, quote: quote.replace("。", "") }] });
    await edit(3, find, replace);
    assert.deepEqual(kinds(await brief()), stale, replace);
  }
});

test("a thread is stale once its planting or its payoff is written away, until it is recorded again", async (t) => {
  const { call, record, brief, edit } = await withLedger(t);
  await call("novel_new_chapter", { content: "天黑了，雨还在下。\n井底沉着一只铁盒。" });
  const { planted } = await record(11, { planted: ["井底的铁盒"] });
  assert.deepEqual(kinds(await edit(11, "井底沉着一只铁盒。", "风停了。")), ["thread"]);
  await call("novel_plot", { id: planted[0], priority: "high" });
  const lost = await brief();
  assert.deepEqual([kinds(lost), lost.openPlots], [["thread"], []]);
  await record(11, { planted: ["井底的铁盒"] });
  assert.equal((await brief()).openPlots.length, 1);

  await call("novel_new_chapter", { content: "她把那东西捞上来撬开了。" });
  await record(12, { resolved: planted });
  await edit(12, "她把那东西捞上来撬开了。", "下了一天的雨，谁也没有出门。");
  assert.match((await brief()).stale[0].why, /回收它的那一章改写/);
  await record(12, { resolved: planted });
  assert.deepEqual((await brief()).stale, []);
});

test("a summary rests on both halves of a split, and a deleted chapter's is not searched", async (t) => {
  const { call, record, brief } = await withLedger(t);
  await call("novel_new_chapter", { content: "天黑了，雨还在下。\n老秦把铁盒沉到了井底。" });
  await record(11, { summary: "老秦沉了铁盒。", planted: ["井底的铁盒"] });
  const { lines } = await call("novel_read", { chapter: 11 });
  const line = lines.find(({ text }) => text.includes("铁盒")).number;
  await call("novel_arrange", { action: "split", chapter: 11, line });
  assert.deepEqual((await brief()).stale, []);
  await call("novel_arrange", { action: "delete", chapter: 12 });
  assert.deepEqual(kinds(await brief()), ["summary", "thread"]);
  await call("novel_arrange", { action: "delete", chapter: 11 });
  assert.doesNotMatch((await call("novel_search", { query: "铁盒" })).text, /沉了铁盒/);
});

test("recording a revised chapter again replaces its facts, and sending one row again adds it", async (t) => {
  const { record, brief, edit } = await withLedger(t);
  const fact = (text) => ({ about: "周伯", text, quote: "这船不开了" });
  await record(3, { summary: SUMMARY, facts: [fact("被人毒死")] });
  await edit(3, "塞进", "揣进");
  assert.equal((await record(3, { summary: SUMMARY, facts: [fact("不肯开船")] })).kept, 1);
  await edit(3, "周伯说。\n\n阿蒲把", "周伯笑着说。\n\n阿蒲把");
  assert.equal((await record(3, { summary: "周伯没事。", facts: [fact("还活着")] })).dropped, 2);
  await record(3, { summary: "周伯平安。", facts: [fact("爱笑")] });
  assert.equal(card(await brief(), "周伯"), "第03章：还活着；第03章：爱笑");
});

test("a rename leaves a locked chapter's quotes, and makes no second card of one name", async (t) => {
  const { call, record, brief } = await withLedger(t);
  await record(3, { facts: [HOLDS, { about: "周伯", text: "不肯开船", quote: SPEECH }] });
  await call("novel_arrange", { action: "publish", chapter: 3 });
  await call("novel_replace", { action: "apply", find: "阿蒲", replace: "阿苇" });
  assert.equal(card(await brief({ plan: "阿苇过河" }), "阿苇"), "第03章：藏着账本");
  const merging = { find: "周伯", replace: "阿苇" };
  assert.match((await call("novel_replace", merging)).text, /人物卡「周伯」.*已经有「阿苇」/);
  await call("novel_replace", { action: "apply", ...merging });
  const names = ({ characters }) => characters.map(({ name }) => name);
  assert.deepEqual(names(await call("novel_settings")), ["阿苇", "周伯"]);
  assert.deepEqual(names(await brief({ plan: "阿苇和周伯" })), ["阿苇"]);
});

test("what cards and planning files mark as secret or as later is withheld, and that is said", async (t) => {
  const { call, brief } = await withLedger(t);
  const description = "守得住秘密，左脸有疤。秘密：私生女，第20章揭晓";
  await call("novel_outline", { action: "character", role: "main", name: "阿蒲", description });
  await call("novel_settings", { name: "周伯", description: "更夫。第二卷：当上会长" });
  await call("novel_outline", { action: "bible", content: "民国北平。\n结局：烧了当铺。" });
  await call("novel_settings", { category: "timeline", day: "三月", event: "有人投井", chapter: 25 });
  const told = await brief();
  assert.match(told.text, /民国北平.*创作设定、人物卡里/s);
  assert.equal(card(told, "阿蒲"), "守得住秘密，左脸有疤。");
  const asks = (args) => [
    call("novel_outline", { action: "read", file: "bible", ...args }),
    call("novel_outline", { action: "read", file: "characters-main", ...args }),
    call("novel_settings", args),
    call("novel_settings", { category: "timeline", ...args }),
  ];
  const later = /私生女|当上会长|烧了当铺|有人投井/;
  const found = await call("novel_search", { query: "私生", also: ["会长", "当铺", "投井"] });
  for (const reply of [told, found, ...(await Promise.all(asks({})))]) assert.doesNotMatch(reply.text, later);
  for (const reply of await Promise.all(asks({ reveal: true }))) assert.match(reply.text, later);
});

test("a secret gets out neither by being marked done nor in a second reader's reason", async (t) => {
  const { call } = await withLedger(t);
  const [{ id }] = (await call("novel_plot", { content: "掌柜是内鬼", secretUntil: 30 })).entries;
  const done = await call("novel_plot", { action: "done", id });
  assert.match(done.warnings.join(), /保密到第 30 章/);
  const findings = [{ kind: "contradiction", quote: TAKES, why: "账本早烧了；况且掌柜是内鬼" }];
  await call("novel_review", { chapter: 3, action: "submit", findings });
  const check = await call("novel_continuity_check", { chapter: 3 });
  assert.match(check.text, /账本早烧了/);
  for (const reply of [done, check, await call("novel_fix_plan", { chapter: 3 })])
    assert.doesNotMatch(JSON.stringify(reply), /内鬼/);
});

test("a cut list of open threads says how many there are", async (t) => {
  const { record } = await withLedger(t);
  const { text } = await record(3, { planted: Array.from({ length: 14 }, (_, at) => `第${at}把钥匙`) });
  assert.match(text, /共 14 条.*novel_plot/);
});
