// What each stored library holds, asked of the tools. None of these checks changes the book.
import assert from "node:assert/strict";
import { OWN } from "../moving/cases.js";
import { numberIn } from "../moving/invariants.js";
import { allRows } from "../moving/server.js";
import { loadFixture } from "./fixture.js";

export const VERSION_2 = loadFixture("version-2");
const VERSION_1 = loadFixture("version-1");
const CONTENTS = JSON.parse(VERSION_2[`${OWN}/contents.json`]);

/** The versions that format 2 kept of the chapter whose file was `file`. */
export function storedHistory(fixture, file) {
  const { id } = [...CONTENTS.chapters, ...CONTENTS.gone].find((entry) => entry.file === file);
  return JSON.parse(fixture[`${OWN}/history/${id}/index.json`]).revisions;
}

const hashesOf = (revisions) => revisions.map(({ hash }) => hash);
const pick = (row, fields) => Object.fromEntries(Object.keys(fields).map((field) => [field, row?.[field]]));
const assertHas = (row, fields) => assert.deepEqual(pick(row, fields), fields);
const summariesOf = (titles) => titles.split(" ").map((title) => `${title}的摘要`);

async function assertCardsAndPlans({ call, card, sheet, summaries }) {
  const only = async (category, table) => (await call("novel_settings", { category }))[table][0];
  assertHas(await card("周伯"), { alias: ["老周"] });
  assert.equal(numberIn((await card("周伯")).firstSeen), 1);
  assertHas(await only("location", "locations"), { name: "杂货铺", description: "已关门" });
  const item = await only("item", "items");
  assert.deepEqual(
    [item.name, item.owner, item.status, numberIn(item.lastSeen)],
    ["铜钥匙", "小满", "丢了", 3],
  );
  const event = await only("timeline", "timeline");
  assert.deepEqual([event.day, event.event, numberIn(event.chapter)], ["初一", "回到渡口", 1]);
  assertHas(await only("worldview", "worldview"), { bannedWords: ["手机"], recommended: { 手机: "书信" } });
  assertHas((await summaries())[0], { chapter: "第01章", keyEvents: ["借伞的事"] });
  assert.match(await sheet("outline"), /^- 3 夜渡的方向$/m);
  assert.match(await sheet("hooks"), /^- 4 旧灯的钩子$/m);
  assert.match(await sheet("characters-main"), /小满：回乡撑船/);
  assert.equal((await call("novel_style_report", { action: "get" })).savedJudgment, "短句白描。");
}

export async function assertDsh(book) {
  assert.deepEqual(await book.summariesInOrder(), summariesOf("借伞 还伞 夜渡 旧灯"));
  assert.equal((await book.summaries()).length, 4);
  const threads = await allRows(book.call, "novel_plot", "entries");
  assert.deepEqual(threads.map(({ content }) => content).sort(), ["小满的船", "账本缺页"]);
  const planted = await book.thread("账本缺页");
  assert.deepEqual([numberIn(planted.chapter), planted.priority], [2, "high"]);
  assertHas(await book.thread("小满的船"), { chapter: "开头不久", mentionedIn: ["第02章.md"] });
  await assertCardsAndPlans(book);
}

export async function assertVersion1(book) {
  assert.deepEqual([await book.marked("locked"), await book.marked("modelWritten")], [[1], [2, 4]]);
  assert.match((await book.summariesInOrder())[1], /^灯还/);
  const { entries } = JSON.parse(VERSION_1[".novel-writer/plots/渡口.json"]);
  assert.deepEqual(
    (await allRows(book.call, "novel_plot", "entries")).map(({ id }) => id),
    entries.map(({ id }) => id),
  );
  assert.deepEqual((await book.call("novel_chapter_brief")).bannedWords, ["蓦然"]);
  await book.assertHasVersions(
    2,
    hashesOf(JSON.parse(VERSION_1[`${OWN}/history/第02章.md/index.json`]).revisions),
  );
  assert.equal((await book.server.call("novel_delete_book", { action: "list" })).trash.length, 1);
}

async function assertChaptersOfVersion2(book) {
  const rows = await book.rows();
  assert.deepEqual(
    rows.map(({ id, file }) => [id, file]),
    CONTENTS.chapters.map(({ id, file }) => [id, file]),
  );
  const marked = (mark) => rows.filter((row) => row[mark]).map(({ number }) => number);
  assert.deepEqual(["locked", "published", "modelWritten"].map(marked), [[1, 3], [1], [2, 7]]);
  assert.equal(rows.map(({ volume }) => volume).join(" "), "上卷 上卷 上卷 下卷 下卷 下卷");
  const history = await book.history(2);
  for (const { hash, by, keptAt } of storedHistory(VERSION_2, "第02章还伞.md").slice(1, -1))
    assert.deepEqual(
      history.filter((row) => row.hash === hash).map((row) => [row.by, row.keptAt]),
      [[by, keptAt]],
    );
  await book.assertHasVersions(2, hashesOf(storedHistory(VERSION_2, "第02章还伞.md")));
  const vanished = CONTENTS.gone.find(({ file }) => file === "第06章大雾.md");
  assert.deepEqual(
    hashesOf(await book.history(vanished.id)),
    hashesOf(storedHistory(VERSION_2, vanished.file)).reverse(),
  );
  const { dismissed } = CONTENTS.chapters.at(-1);
  const { findings } = await book.call("novel_style_check", { chapter: 7 });
  assert.deepEqual(
    findings.filter(({ id }) => dismissed.includes(id)),
    [],
  );
}

async function assertRecordsOfVersion2(book) {
  assert.deepEqual(await book.summariesInOrder(), [...summariesOf("借伞 还伞 夜渡 旧灯 开船"), undefined]);
  const summaries = await book.summaries();
  const placesOf = (text) =>
    summaries.filter(({ summary }) => summary === text).map(({ chapter }) => chapter);
  assert.deepEqual(["头三章的摘要", "上卷的摘要"].map(placesOf), [["第1–3章"], ["上卷"]]);
  const threads = await allRows(book.call, "novel_plot", "entries");
  const essence = ({ id, content, status, chapter, dueChapter, keywords, priority }) =>
    JSON.stringify([id, content, status, numberIn(chapter), dueChapter, keywords, priority]);
  assert.deepEqual(
    threads.map(essence).sort(),
    JSON.parse(VERSION_2[".novel-writer/plots/渡口.json"]).entries.map(essence).sort(),
  );
  assert.equal((await book.card("周伯")).status, "第2章右腿骨折；死于第4章");
  const { entries } = await book.call("novel_lexicon", { action: "list" });
  assertHas(
    entries.find(({ term }) => term === "藤箱"),
    { avoid: ["行李箱"], scope: "book" },
  );
  assertHas(
    entries.find(({ term }) => term === "晌午"),
    { scope: "global" },
  );
  assert.deepEqual(await book.baseline(), ["第01章借伞.md", "第02章还伞.md", "第04章旧灯.md"]);
  await assertCardsAndPlans(book);
}

export async function assertVersion2(book) {
  await assertChaptersOfVersion2(book);
  await assertRecordsOfVersion2(book);
  const brief = await book.call("novel_chapter_brief");
  assertHas(brief, { voiceNote: "少用形容词", targetChars: 2000, allowedPhrases: ["一丝"] });
  assert.ok(brief.bannedWords.includes("蓦然"));
  assert.match(JSON.stringify(brief.requirements), /不写车祸/);
  assert.match(await book.sheet("bible"), /桥修了一半/);
  // No tool shows these two.
  assertHas(book.box.json(`${OWN}/book.json`), { dailyGoal: 3000, author: "河生" });
  assert.equal((await book.server.call("novel_delete_book", { action: "list" })).trash.length, 2);
}

/** The book that is in version 2's trash and in its backup. */
export async function assertOldWork(book) {
  assert.deepEqual(await book.summariesInOrder(), [undefined, "旧作的摘要"]);
  assert.equal(numberIn((await book.thread("旧作的伏笔")).chapter), 2);
  const [, index] = Object.entries(VERSION_2).find(([file]) => /旧作\/history\/.*index\.json$/.test(file));
  await book.assertHasVersions(2, hashesOf(JSON.parse(index).revisions));
}

export async function assertProject(book) {
  const fixture = loadFixture("version-2-project");
  assert.deepEqual(await book.summariesInOrder(), [undefined, "还伞的摘要", undefined, undefined]);
  assert.deepEqual(await book.marked("published"), [1]);
  assert.match(await book.sheet("outline"), /^- 3 夜渡的方向$/m);
  const [, index] = Object.entries(fixture).find(([file]) => file.endsWith("/index.json"));
  await book.assertHasVersions(2, hashesOf(JSON.parse(index).revisions));
}
