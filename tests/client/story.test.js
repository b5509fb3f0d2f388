import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import test from "node:test";
import { recordFile, SAMPLE, withBook } from "../support/sandbox.js";

const PLANNING = "novels/创作资料/渡口";

const STORES = [
  [
    "threads",
    "novel_plot",
    { id: "a1", content: "门上的铜铃半夜自己响了", status: "open" },
    { content: "新的伏笔" },
  ],
  ["characters", "novel_settings", { name: "许青禾", description: "回乡寻父的年轻人" }, { name: "周伯" }],
  [
    "summaries",
    "novel_summary",
    { chapter: "卷首", summary: "她得到了一把铜钥匙。" },
    { chapter: 2, summary: "开门。" },
  ],
];

test("a record with a BOM or in GBK is kept whole, and a broken one is never written over", async (t) => {
  const { box, call } = await withBook(t);
  for (const [kind, tool, row, addition] of STORES) {
    const file = recordFile(kind);
    const text = JSON.stringify({ version: 3, 私注: 1, rows: [{ ...row, 颜色: "红" }] }, null, 2);
    for (const readable of [
      `\uFEFF${text}`,
      execFileSync("iconv", ["-f", "UTF-8", "-t", "GBK"], { input: text }),
    ]) {
      box.write(file, readable);
      await call(tool, { action: "add", ...addition });
      const stored = box.json(file);
      assert.deepEqual([stored.私注, stored.rows.length, stored.rows[0]], [1, 2, { ...row, 颜色: "红" }]);
    }
    for (const broken of [text.replace('"红"', '"红",'), text.slice(0, -20), ""]) {
      box.write(file, broken);
      await assert.rejects(
        call(tool, { action: "add", ...addition }),
        new RegExp(`${kind}\\.json 第 \\d+ 行`),
      );
      assert.equal(box.read(file), broken);
      assert.match((await call("novel_chapter_brief")).warnings.join(), new RegExp(`${kind}\\.json`));
    }
  }
});

test("an update keeps what was not sent, and a name cannot be added twice", async (t) => {
  const { call } = await withBook(t);
  await call("novel_summary", { action: "add", chapter: "第二章", summary: "旧", keyEvents: ["开门"] });
  assert.deepEqual(
    (await call("novel_summary", { action: "update", chapter: 2, summary: "新" })).summaries[0].keyEvents,
    ["开门"],
  );
  const world = { category: "worldview", name: "河镇" };
  await call("novel_settings", { action: "add", ...world, basis: "水乡", speechStyle: { tone: "克制" } });
  const [row] = (await call("novel_settings", { action: "update", ...world, speechStyle: { title: "称伯" } }))
    .worldview;
  assert.deepEqual(row, { name: "河镇", basis: "水乡", speechStyle: { tone: "克制", title: "称伯" } });
  await assert.rejects(call("novel_settings", { action: "add", ...world }), /已经有.*update/);
  await assert.rejects(call("novel_settings", { action: "remove" }), /action 应为/);
  await call("novel_settings", { action: "add", category: "timeline", day: "第1天", event: "到渡口" });
  const [day] = (
    await call("novel_settings", { action: "update", category: "timeline", name: "第1天", day: "初一" })
  ).timeline;
  assert.deepEqual([day.name, day.day, day.event], ["初一", "初一", "到渡口"]);
});

test("a thread is found by its distinctive words, finished and reopened", async (t) => {
  const bell = [1, 3, 4, 7, 8];
  const { call } = await withBook(
    t,
    SAMPLE.slice(0, 9).map((text, at) => (bell.includes(at + 1) ? `${text}她碰了碰铜铃。` : text)),
  );
  const [{ id }] = (
    await call("novel_plot", {
      action: "add",
      content: "小满发现门上的铜铃半夜自己响了",
      relatedCharacters: ["小满"],
    })
  ).entries;
  assert.deepEqual(
    (await call("novel_plot", { action: "scan" })).entries[0].mentionedIn,
    bell.map((number) => `第0${number}章.md`),
  );
  assert.equal((await call("novel_plot", { action: "graph" })).plotLifecycle[0].distance, 8);
  assert.equal((await call("novel_plot", { action: "done", id })).entries[0].status, "done");
  assert.equal((await call("novel_plot", { action: "reopen", id })).entries[0].status, "open");
});

test("hand-written lines in the planning files survive", async (t) => {
  const { box, server, call } = await withBook(t);
  box.write(`${PLANNING}/钩子记录.md`, "我的备忘\r\n* 第3章 旧钩子\r\n\r\n- 4、留着\r\n");
  await call("novel_outline", { action: "hook", number: 3, body: "- 3 小船\n掉头" });
  assert.equal(box.read(`${PLANNING}/钩子记录.md`), "我的备忘\r\n- 3 小船 掉头\r\n\r\n- 4、留着\r\n");
  box.write(`${PLANNING}/创作设定.md`, "水乡。\n\n【用户原创设定】\n- 世界观：旧的\n手写的一行\n");
  await server.call("novel_sentence_config", {
    action: "set",
    creationProfiles: { 渡口: { worldview: "新的" } },
  });
  await server.call("novel_sentence_config", { action: "set", creationProfiles: null });
  await call("novel_outline", { action: "init" });
  assert.equal(
    box.read(`${PLANNING}/创作设定.md`),
    "水乡。\n\n【用户原创设定】\n- 世界观：新的\n手写的一行\n",
  );
  await call("novel_outline", { action: "bible", content: "换掉了。" });
  const [{ id }] = (await call("novel_changes")).changes;
  assert.match((await call("novel_changes", { action: "show", id })).text, /手写的一行/);
  await call("novel_outline", { action: "chapter", number: 5, title: "过河" });
  assert.match(
    (await call("novel_outline", { action: "chapter", number: 5, title: "别的" })).message,
    /换下了原来的「- 5 过河」/,
  );
  assert.match(
    (await call("novel_outline", { action: "read", file: "outline" })).content,
    /- 5 别的\s+⚠ 未回填钩子章节：5/,
  );
});

test("planning text that was replaced comes back, one step at a time", async (t) => {
  const { box, call } = await withBook(t);
  const drafts = ["写到过河。", "已写到过河。下一章回城。", "另起一稿。"];
  for (const content of drafts) await call("novel_outline", { action: "status", content });
  const { changes } = await call("novel_changes");
  for (const [at, earlier] of [drafts[1], drafts[0]].entries()) {
    await call("novel_changes", { action: "undo", id: changes[at].id });
    assert.equal(box.read(`${PLANNING}/创作状态卡.md`).trim(), earlier);
  }
});

test("many rows are added at once or not at all, and sending them again adds none", async (t) => {
  const { box, call } = await withBook(t);
  const events = ["到渡口", "见三婶"].map((event) => ({ category: "timeline", day: "初一", event }));
  const entries = [{ name: "阿蒲", alias: ["小蒲 蒲姐", "Mary Pu"] }, ...events];
  await assert.rejects(
    call("novel_settings", { entries: [...entries, { description: "无名" }] }),
    /第 4 条.*name/,
  );
  await assert.rejects(call("novel_settings", { entries: [{ nmae: "甲" }] }), /第 1 条.*是不是 name/);
  assert.deepEqual(box.list(".novel-writer/inkline/books/渡口/records"), []);
  const { characters, timeline } = await call("novel_settings", { entries: JSON.stringify(entries) });
  assert.deepEqual(
    [characters[0].alias, timeline.map(({ day }) => day)],
    [
      ["小蒲", "蒲姐", "Mary Pu"],
      ["初一", "初一"],
    ],
  );
  assert.match((await call("novel_settings", { entries })).warnings[0], /3 条已经登记过/);
  await call("novel_settings", { action: "delete", category: "timeline", name: timeline[1].name });
  assert.deepEqual(box.json(recordFile("timeline")).rows, [timeline[0]]);
  const [{ id }] = (await call("novel_plot", { content: "铜铃" })).entries;
  assert.equal((await call("novel_plot", { action: "add", content: "铜铃" })).entries[0].id, id);
  assert.notEqual((await call("novel_plot", { content: "铜铃", chapter: 9 })).entries[0].id, id);
});

test("deleting 渡口 spares 渡口-续, restores whole, and only the author may allow a purge", async (t) => {
  const { box, server, call } = await withBook(t);
  box.book("渡口-续");
  for (const book of ["渡口", "渡口-续"]) {
    await call("novel_summary", { book, action: "add", chapter: 1, summary: "回家。" });
    await call("novel_outline", { book, action: "init" });
    await call("novel_fix_plan", { book, chapter: 12 });
  }
  const files = () =>
    fs
      .readdirSync(box.root, { recursive: true })
      .filter((file) => /\.(md|json)$/.test(file) && !file.includes("trash"))
      .sort();
  const before = files();
  assert.equal((await call("novel_delete_book")).found, true);
  assert.deepEqual(files(), before);
  const { trashId } = await call("novel_delete_book", { action: "apply" });
  assert.deepEqual(
    files(),
    before.filter((file) => file.includes("渡口-续")),
  );
  await assert.rejects(server.call("novel_delete_book", { action: "purge", trashId }), /没有允许/);
  box.write("novels/创作资料/渡口/剧情大纲.md", "新写的");
  assert.equal((await server.call("novel_delete_book", { action: "restore", trashId })).conflicts.length, 1);
  assert.deepEqual([files(), box.read("novels/创作资料/渡口/剧情大纲.md")], [before, "新写的"]);
  box.write(box.state, { allowPurge: true });
  await assert.rejects(
    server.call("novel_delete_book", { action: "purge", trashId: "../../novels" }),
    /回收站里没有/,
  );
  await server.call("novel_delete_book", { action: "purge", trashId });
  assert.deepEqual(box.list(".novel-writer/trash"), []);
});
