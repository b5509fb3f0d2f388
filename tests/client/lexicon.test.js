import assert from "node:assert/strict";
import test from "node:test";
import { recordFile, SAMPLE, withBook } from "../support/sandbox.js";

const FILE = recordFile("terms");
const termsOf = ({ entries }) => entries.map(({ term, scope }) => `${term}@${scope}`);

test("a word list of dsh-novel-writer's opens, merges with the global one, and keeps its keys", async (t) => {
  const { box, server, call } = await withBook(t);
  const entries = [
    { word: "藤箱", avoid: ["行李箱"], 颜色: "红" },
    { term: "晌午", enabled: false },
  ];
  box.write(".novel-writer/lexicon/渡口.json", { book: "渡口", enabled: true, entries });
  box.write(".novel-writer/lexicon/_global.json", { entries: [{ term: "藤箱" }, { name: "艄公" }] });
  const lexicon = (action, args) => call("novel_lexicon", { action, ...args });
  const listed = await lexicon("list");
  assert.deepEqual(termsOf(listed), ["藤箱@book", "晌午@book", "艄公@global"]);
  assert.deepEqual(listed.counts, { book: 2, global: 2, effective: 3 });
  assert.deepEqual(termsOf(await server.call("novel_lexicon", { action: "list" })), [
    "藤箱@global",
    "艄公@global",
  ]);
  assert.deepEqual((await call("novel_chapter_brief")).lexicon, ["藤箱（不要写成行李箱）", "艄公"]);
  await lexicon("toggle", { scope: "global", enabled: false });
  assert.deepEqual(termsOf(await lexicon("list", { query: "箱" })), ["藤箱@book"]);
  await lexicon("update", { term: "藤箱", priority: "high" });
  assert.deepEqual(box.json(FILE).rows[0], { ...entries[0], term: "藤箱", priority: "high" });
  await server.call("novel_sentence_config", { features: { lexiconFirst: false } });
  assert.deepEqual((await call("novel_chapter_brief")).lexicon, []);
  await assert.rejects(server.call("novel_lexicon", { action: "add", terms: ["篙"] }), /需要参数 book/);
});

test("terms are imported, renamed, exported and deleted, and a damaged list is not written over", async (t) => {
  const { box, call } = await withBook(t);
  const lexicon = (action, args) => call("novel_lexicon", { action, ...args });
  const text = `# 我的词\n藤箱|专名|赶路|行李箱, 箱包|她的行李\n\n艄公\t称呼\n${"长".repeat(61)}`;
  const imported = await lexicon("import", { text, kind: "偏好词" });
  assert.deepEqual([imported.added, imported.skipped.length], [["藤箱", "艄公"], 1]);
  assert.deepEqual((await lexicon("add", { terms: ["艄公", "篙"], overwrite: false })).skipped, ["艄公"]);
  await assert.rejects(lexicon("update", { term: "篙", newTerm: "艄公" }), /已经有/);
  assert.match((await lexicon("export")).text, /\n藤箱\|专名\|赶路\|行李箱,箱包\|她的行李\n艄公\|称呼\n篙\n/);
  await lexicon("update", { term: "篙", newTerm: "艄公", overwrite: true });
  assert.deepEqual((await lexicon("delete", { all: true })).removed, ["藤箱", "艄公"]);
  await assert.rejects(lexicon("delete", { term: "篙" }), /没有要删的词/);
  box.write(FILE, "{坏了");
  await assert.rejects(lexicon("add", { terms: ["篙"], overwrite: true }), /第 1 行/);
  assert.equal(box.read(FILE), "{坏了");
});

test("an audit counts a term once with its aliases, and finds the stand-ins outside it", async (t) => {
  const { call } = await withBook(t, ["她提着旧藤箱。", "雨停了。\n她放下箱子，又提起藤箱子。"]);
  await call("novel_lexicon", {
    action: "add",
    terms: ["藤箱"],
    aliases: ["旧藤箱", "藤箱子"],
    avoid: ["箱子"],
  });
  await call("novel_lexicon", { action: "add", terms: ["艄公"] });
  const { audit } = await call("novel_lexicon", { action: "audit" });
  assert.deepEqual([audit.coverage, audit.covered[0].count, audit.missing[0].term], [50, 1, "艄公"]);
  assert.deepEqual(
    audit.avoidHits.map(({ word, line }) => [word, line]),
    [["箱子", 2]],
  );
  const [{ count, firstChapter }] = (await call("novel_lexicon", { action: "audit", chapter: "all" })).audit
    .covered;
  assert.deepEqual([count, firstChapter], [2, "第01章.md"]);
});

test("a scan offers the book's own words, and marks those that are listed", async (t) => {
  const { call } = await withBook(t);
  await call("novel_lexicon", { action: "add", terms: ["桐油"] });
  const { candidates } = await call("novel_lexicon", { action: "scan" });
  assert.deepEqual(
    candidates.filter(({ exists }) => exists).map(({ term }) => term),
    ["桐油"],
  );
});

test("a scan counts a word through the whole of a long book", async (t) => {
  const chapters = Array(10).fill(SAMPLE).flat();
  const { call } = await withBook(t, chapters);
  const { candidates } = await call("novel_lexicon", { action: "scan" });
  const { count } = candidates.find(({ term }) => term === "小满");
  assert.equal(count, chapters.join("").replaceAll(/^#.*/gm, "").split("小满").length - 1);
});
