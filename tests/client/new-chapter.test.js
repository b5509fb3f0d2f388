import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import test from "node:test";
import { chapterFile, SAMPLE, withBook } from "../support/sandbox.js";

test("a chapter takes the next number, a safe name and one heading", async (t) => {
  const { box, call } = await withBook(t);
  const created = await call("novel_new_chapter", {
    title: "../雨?夜",
    content: "# 别的标题\r\n\r\n　　雨停了。",
  });
  assert.deepEqual([created.number, created.file], [15, "第15章雨夜.md"]);
  assert.equal(box.read("novels/渡口/第15章雨夜.md"), "# ../雨?夜\n\n　　雨停了。\n");
  assert.equal(created.postWriteAudit[0].key, "duplicate_h1");
  assert.equal((await call("novel_chapters", { offset: 15 })).chapters[0].modelWritten, true);
});

test("a taken number is refused, whatever its file is called", async (t) => {
  const { box, call } = await withBook(t, []);
  box.write("novels/渡口/第三章 渡口.txt", "旧稿");
  await assert.rejects(call("novel_new_chapter", { chapter: 3, content: "新稿" }), /第三章 渡口\.txt/);
  await assert.rejects(call("novel_new_chapter", { text: "新稿" }), /是不是 content/);
  assert.deepEqual(box.list("novels/渡口"), ["第三章 渡口.txt"]);
});

test("the result carries the voice, the verdict, the plan check and the audit", async (t) => {
  const { server, call } = await withBook(t, SAMPLE.slice(0, 10));
  await server.call("novel_sentence_config", { action: "set", features: { rawWriting: true } });
  const created = await call("novel_new_chapter", {
    content: SAMPLE[11],
    plan: "小满坐在船头\n把账本塞进灶膛",
  });
  assert.equal(created.baselineScope, "全书除本章外的 10 章");
  assert.equal(created.drift.verdict, "drifted");
  assert.ok(
    created.anchors.length >= 3 &&
      created.anchors.every(({ text }) => SAMPLE.slice(0, 10).join("").includes(text)),
  );
  assert.match(
    created.postWriteAudit.find(({ key }) => key === "plan_unfulfilled").detail,
    /^正文里找不到「[^「]*灶膛」$/,
  );
  assert.ok(
    ["slop", "ending_preach"].every((key) => created.postWriteAudit.some((finding) => finding.key === key)),
  );
  for (const part of ["【风格基线 μ】", created.reminder, created.rawMode, created.hash])
    assert.ok(created.text.includes(part), part);
});

test("each scope has its wording, and a broken one falls back to the whole book", async (t) => {
  const { box, call } = await withBook(t);
  const wording = async (chapter) => (await call("novel_style_check", { chapter })).baselineScope;
  await call("novel_baseline", { action: "set", chapters: ["1-2", 3] });
  assert.equal(await wording(12), "自定义基线 3 章（选中 3 章）");
  fs.rmSync(box.path(`novels/渡口/${chapterFile(3)}`));
  assert.match(await wording(12), /^自定义基线 2 章（选中 3 章，其中 1 章未纳入基线/);
  await call("novel_baseline", { action: "set", chapters: [1] });
  assert.match(await wording(1), /只有本章自身.*已回退全书/);
  box.write(".novel-writer/baseline/渡口.json", { mode: "custom", chapters: ["没有.md"] });
  assert.match(await wording(1), /已失效，已回退全书/);
});

test("a chapter measures the same however it is saved", async (t) => {
  const { box, call } = await withBook(t, SAMPLE.slice(0, 10));
  const text = SAMPLE[11];
  const iconv = (to) => execFileSync("iconv", ["-f", "UTF-8", "-t", to], { input: text });
  const measure = async (content) => {
    box.write("novels/渡口/第11章.md", content);
    const { metric, drift, findings } = await call("novel_style_check", { chapter: 11 });
    return [metric.metrics, drift.score, findings.map(({ id, severity }) => [id, severity])];
  };
  const clean = await measure(text);
  const corner = text.replaceAll("“", "「").replaceAll("”", "」");
  for (const content of [
    `\uFEFF${text}`,
    iconv("GB18030"),
    iconv("UTF-16"),
    text.replaceAll("\n\n", "\r\n　　"),
    corner,
  ]) {
    assert.deepEqual(await measure(content), clean);
  }
});

test("an edit that keeps size and time is seen, and a lost or corrupt cache changes nothing", async (t) => {
  const { box, server, call } = await withBook(t);
  const file = box.path("novels/渡口/第01章.md");
  const baseline = async () => (await call("novel_style_report")).baseline;
  fs.utimesSync(file, 1e9, 1e9);
  const before = await baseline();
  fs.writeFileSync(file, SAMPLE[0].replaceAll("，", "。"));
  fs.utimesSync(file, 1e9, 1e9);
  const after = await baseline();
  assert.ok(after.complexity.mu < before.complexity.mu);
  // The cache is written at exit at the latest, and read by the next process.
  await server.client.close();
  const [device] = box.list(".novel-writer/inkline/cache");
  const cache = box.path(`.novel-writer/inkline/cache/${device}/渡口.bin`);
  const corrupt = () => fs.writeFileSync(cache, fs.readFileSync(cache).fill(7, 200, 400));
  for (const spoil of [corrupt, () => fs.rmSync(cache)]) {
    spoil();
    const next = await box.connect();
    assert.deepEqual((await next.call("novel_style_report", { book: "渡口" })).baseline, after);
    await next.client.close();
  }
});
