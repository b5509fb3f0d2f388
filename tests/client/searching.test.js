import assert from "node:assert/strict";
import test from "node:test";
import { SAMPLE, withBook } from "../support/sandbox.js";

const withLines = (lines) => SAMPLE.map((text, at) => text + (lines[at + 1] ?? ""));

test("a search finds a fact by an alias, with its chapter and line", async (t) => {
  const { call } = await withBook(
    t,
    SAMPLE.map((text, at) => (at === 2 ? `${text}老秦是左撇子。` : `${text}老秦点了点头。`)),
  );
  await call("novel_settings", { action: "add", name: "秦守业", alias: ["老秦"] });
  const { hits, total, records } = await call("novel_search", { query: "秦守业" });
  assert.deepEqual(
    [total, hits[0], records[0].source],
    [
      14,
      { chapter: "第03章.md", number: 3, line: SAMPLE[2].split("\n").length, sentence: "老秦是左撇子。" },
      "人物卡",
    ],
  );
  const { hits: some } = await call("novel_search", { query: "老秦", chapters: "2-4", order: "earliest" });
  assert.deepEqual(
    some.map(({ number }) => number),
    [2, 3, 4],
  );
});

test("a question finds its passage, in the chapters or in the records", async (t) => {
  const lines = {
    3: "老秦那年在采石场砸断了两根手指。\n",
    9: "老秦摸着断指，说起采石场，说起砸断的手指和采石场的人。\n",
  };
  const { call } = await withBook(t, withLines(lines));
  await call("novel_settings", { name: "秦守业", alias: ["老秦"] });
  await call("novel_summary", { chapter: 5, summary: "三婶把金镯子当给了供销社。" });
  const query = "秦守业的手指是在哪里砸断的？";
  const { hits, approximate, next } = await call("novel_search", { query, order: "earliest" });
  const line = SAMPLE[2].split("\n").length;
  assert.deepEqual(
    [approximate, hits[0].number, hits[0].line < line, hits[0].lineEnd],
    [true, 3, true, line],
  );
  assert.ok(hits[0].sentence.endsWith(lines[3].trim()) && hits[0].sentence.length < 400);
  assert.match(next, /再搜一次/);
  assert.deepEqual((await call("novel_search", { query: "量子纠缠" })).hits, []);
  assert.equal((await call("novel_search", { query, chapters: "4-" })).hits[0].number, 9);
  const [inRecord] = (await call("novel_search", { query: "金镯子去哪儿了" })).hits;
  assert.deepEqual([inRecord.source, inRecord.number], ["摘要", 5]);
});

test("two words are counted where both stand, and a named person's passages come first", async (t) => {
  const lines = {
    2: "货郎把账本藏进了米缸，藏好账本才走。\n",
    5: "蒲姐把账本藏进了灶膛。\n",
    8: "账本丢了。蒲姐没有说话。\n",
  };
  const { call } = await withBook(t, withLines(lines));
  await call("novel_settings", { name: "阿蒲", alias: ["蒲姐"] });
  const { total, hits } = await call("novel_search", { query: "阿蒲 账本" });
  assert.deepEqual([total, hits.length], [1, 1]);
  for (const query of ["阿蒲把账本藏进了哪里", "货郎把账本藏进了哪里"])
    assert.equal((await call("novel_search", { query })).hits[0].number, query[0] === "阿" ? 5 : 2);
});

test("several wordings are ranked at once, with the facts, and without secrets or the outline ahead", async (t) => {
  const { call } = await withBook(
    t,
    withLines({ 3: "她穿着一件葱绿的夹袄。\n", 6: "他总用那只手使筷子。\n" }),
  );
  const facts = [{ about: "老秦", text: "是个左撇子", quote: "总用那只手使筷子" }];
  await call("novel_record", { chapter: 6, summary: "吃饭。", facts });
  await call("novel_plot", { action: "add", content: "掌柜是内鬼", secretUntil: 30 });
  await call("novel_outline", { action: "chapter", number: 20, title: "内鬼落网" });
  const { hits } = await call("novel_search", { query: "打扮", also: ["葱绿夹袄", "谁是左撇子"], limit: 3 });
  assert.ok(hits.some(({ sentence }) => sentence.includes("葱绿的夹袄")));
  assert.ok(hits.some(({ source, number }) => source === "事实" && number === 6));
  const secret = await call("novel_search", { query: "内鬼" });
  assert.deepEqual([secret.hits, secret.records], [[], []]);
});

test("either script and any invisible mark find the same, in a search, a ban and a plan", async (t) => {
  const traditional = "他們說這個時候沒有船。小滿從懷裡掏出鑰匙，打開了鐵門。";
  const { call } = await withBook(t, [traditional, "小满的钥匙丢了。"]);
  for (const query of ["鑰匙", "钥匙", "小满 \u200B", "\uFEFF小滿　鑰匙"])
    assert.equal((await call("novel_search", { query })).total, 2, query);
  assert.match((await call("novel_search", { query: "鐵門是用什麼打開的" })).hits[0].sentence, /打開了鐵門/);
  await call("novel_baseline", { bannedPhrases: ["鑰匙"] });
  for (const chapter of [1, 2])
    assert.equal((await call("novel_style_check", { chapter })).findings[0].key, "banned_word");
  const { postWriteAudit } = await call("novel_new_chapter", { plan: "打開鐵門", content: traditional });
  assert.ok(postWriteAudit.every(({ key }) => !key.startsWith("plan")));
});

test("a thread is mentioned where its own words are, which can be changed", async (t) => {
  const lines = { 2: "今天是他的生辰。", 4: "生辰纲到了。", 6: "他怀里藏着一部书。", 7: "生辰纲丢了。" };
  const { call } = await withBook(t, withLines(lines));
  await call("novel_plot", { entries: [{ content: "生辰纲" }, { content: "小满怀里藏着一部智能手机" }] });
  const scan = async () => (await call("novel_plot", { action: "scan" })).entries;
  const [convoy, phone] = await scan();
  assert.deepEqual([convoy.mentionedIn, phone.mentionedIn], [["第04章.md", "第07章.md"], undefined]);
  assert.deepEqual(phone.keywords, ["智能手机"]);
  await call("novel_plot", { id: convoy.id, keywords: "他的生辰" });
  assert.deepEqual((await scan())[0].mentionedIn, ["第02章.md"]);
});

test("the scan finds the people who are not yet registered, and no adverb", async (t) => {
  const scene =
    "曾望川说：“可以。”\n安若棠气呼呼地看着曾望川。\n“可以吗？”安若棠问。\n气呼呼地说完，她拿走了曾望川的伞和安若棠的书。\n";
  const { call } = await withBook(
    t,
    SAMPLE.map((text, at) => text + (at % 3 ? "" : scene)),
  );
  const scan = async () =>
    (await call("novel_settings", { action: "scan" })).candidates.map((row) => row.split("（")[0]);
  assert.deepEqual((await scan()).filter((name) => /川|棠|可以|呼|小满/.test(name)).sort(), [
    "安若棠",
    "小满",
    "曾望川",
    "陈小满",
  ]);
  const { candidates } = await call("novel_settings", { action: "scan" });
  assert.match(candidates.join(), /(^|,)小满（\d+次，即陈小满）/);
  await call("novel_settings", { name: "陈小满", alias: "小满" });
  assert.ok(!(await scan()).includes("小满"));
});
