// What models and clients really send: garbled, repeated, cut off or abridged.
import assert from "node:assert/strict";
import test from "node:test";
import { chapterFile, SAMPLE, withBook } from "../support/sandbox.js";
import { bodyOf } from "../support/serial.js";
import { Wire } from "../support/wire.js";

const FOLDER = "novels/渡口";
const TEXT = bodyOf(SAMPLE[10]);
const tenChapters = (t) => withBook(t, SAMPLE.slice(0, 10));
const keysOf = (findings = []) => findings.map(({ key }) => key);

test("what a client garbles without ambiguity is understood", async (t) => {
  const { box, server, call } = await withBook(t);
  for (const offset of ["2", " 2 ", "2.0", "２"])
    assert.equal((await call("novel_chapters", { offset, limit: null })).chapters[0].number, 2);
  assert.equal((await call("novel_chapters", { offset: "", limit: "null" })).chapters.length, 14);
  await assert.rejects(call("novel_chapters", { offset: "两" }), /offset 应为/);
  const { characters } = await call("novel_settings", {
    action: "add",
    name: "阿蒲",
    alias: '["小蒲","蒲姐"]',
  });
  assert.deepEqual(characters[0].alias, ["小蒲", "蒲姐"]);
  const { preview } = await call("novel_arrange", { action: "delete", chapter: 1, preview: "True" });
  assert.equal(preview, true);
  const edit = (n) => ({ find: SAMPLE[n].split("\n")[0], replace: "# 改" });
  for (const [n, edits] of [JSON.stringify([edit(0)]), edit(1), [JSON.stringify(edit(2))]].entries()) {
    const { hash } = await call("novel_read", { chapter: n + 1 });
    await call("novel_revise", { chapter: n + 1, baseHash: hash, edits, confirm: "" });
    assert.match(box.read(`${FOLDER}/${chapterFile(n + 1)}`), /^# 改\n/);
  }
  const { tools } = await server.call("novel_sentence_config", { tools: '{"novel_search":"false"}' });
  assert.equal(tools.novel_search, false);
  const wire = await Wire.greeted(box);
  for (const args of [null, "{}"]) {
    const { result } = await wire.ask("tools/call", { name: "novel_books", arguments: args });
    assert.equal(result.structuredContent.total, 1);
  }
});

test("content that was dropped and is sent again fills the same chapter", async (t) => {
  const resends = [{ title: "丢" }, {}, { chapter: 11 }, { chapter: 11, title: "第11章 丢" }];
  for (const again of resends) {
    const { box, call } = await tenChapters(t);
    assert.match((await call("novel_new_chapter", { title: "丢" })).warnings.join(), /没有正文/);
    await call("novel_new_chapter", { title: "丢", content: "" });
    const filled = await call("novel_new_chapter", { ...again, content: TEXT });
    assert.deepEqual([filled.number, filled.outcome, box.list(FOLDER).length], [11, "completed", 11]);
    assert.equal(box.read(`${FOLDER}/第11章丢.md`), `# 丢\n\n${TEXT}`);
    assert.equal((await call("novel_chapters")).chapters[10].modelWritten, true);
  }
});

test("an empty chapter with another title, or one that the author began, is not filled", async (t) => {
  const { box, call } = await tenChapters(t);
  box.write(`${FOLDER}/第11章.md`, "");
  assert.equal((await call("novel_new_chapter", { content: "雨停了。" })).number, 12);
  await call("novel_new_chapter", { title: "留着" });
  assert.equal((await call("novel_new_chapter", { title: "别的", content: TEXT })).number, 14);
});

test("the same text sent again makes no second chapter", async (t) => {
  const { box, call } = await tenChapters(t);
  const first = await call("novel_new_chapter", { title: "夜渡", content: TEXT });
  const resends = [
    { title: "夜渡", content: TEXT },
    { chapter: 11, title: "夜渡", content: TEXT },
    { title: "夜里的渡口", content: TEXT.replaceAll("\n\n", "\r\n　　") },
    { content: `# 夜渡\n${TEXT}` },
  ];
  for (const again of resends) {
    const reply = await (await box.connect()).call("novel_new_chapter", { book: "渡口", ...again });
    assert.deepEqual([reply.number, reply.outcome, reply.hash], [11, "alreadySaved", first.hash]);
    assert.match(reply.text, /没有重复保存/);
  }
  await assert.rejects(call("novel_arrange", { action: "insert", after: 3, content: TEXT }), /没有重复插入/);
  assert.equal(box.list(FOLDER).length, 11);
  const reworded = await call("novel_new_chapter", { content: `${TEXT}灯灭了。` });
  assert.match(reworded.warnings.join(), /第11章夜渡\.md 的文字大半相同/);
});

test("a chapter gets one number and one heading, however they are repeated", async (t) => {
  const cases = [
    ["第11章 夜渡", "第11章 夜渡", "# 第11章 夜渡"],
    ["第十一章：夜渡", "## 第十一章 夜渡", "# 第十一章：夜渡"],
    ["# 夜渡", "**第11章 夜渡**", "# 夜渡"],
    ["夜渡", "# 第11章\n\n## 夜渡", "# 夜渡"],
    ["夜渡", "【夜渡】", "# 夜渡"],
    ["第3章 夜渡", "夜渡", "# 夜渡"],
  ];
  const { box, call } = await tenChapters(t);
  for (const [title, opening, heading] of cases) {
    const { file } = await call("novel_new_chapter", { title, content: `${opening}\n\n## 一\n雨停了。` });
    assert.deepEqual(
      [file, box.read(`${FOLDER}/${file}`)],
      ["第11章夜渡.md", `${heading}\n\n## 一\n雨停了。\n`],
    );
    await call("novel_arrange", { action: "delete", chapter: 11 });
  }
  assert.equal((await call("novel_new_chapter", { title: "007 行动" })).file, "第11章007 行动.md");
  assert.match((await call("novel_new_chapter", { title: "第3章" })).warnings.join(), /实际存成了第 12 章/);
  assert.match((await call("novel_new_chapter", { chapter: 81 })).warnings.join(), /第 13–80 章还空缺/);
});

test("escaped line breaks, a note for text and a cut-off ending are findings; the whole text mends the last", async (t) => {
  const { box, call } = await tenChapters(t);
  const audit = async (content) => keysOf((await call("novel_new_chapter", { content })).postWriteAudit);
  assert.ok((await audit(bodyOf(SAMPLE[11]).replaceAll("\n", "\\n"))).includes("escapes"));
  assert.ok((await audit("雨停了。\n（此处省略八百字）\n船开了。")).includes("chatter"));
  assert.equal((await audit(`${TEXT}忽然看见门口站着一个`))[0], "cut_off");
  assert.ok(!(await audit(`${TEXT}忽然看见门口站着一个人。`)).includes("cut_off"));
  assert.match(box.read(`${FOLDER}/${box.list(FOLDER).at(-1)}`), /一个人。\n$/);
  assert.equal(box.list(FOLDER).length, 13);
});

test("a revision that abridges the chapter is held until it is confirmed", async (t) => {
  const { box, call } = await tenChapters(t);
  const { hash: baseHash } = await call("novel_read", { chapter: 1 });
  const revise = (args) => call("novel_revise", { chapter: 1, baseHash, ...args });
  const most = SAMPLE[0].slice(0, SAMPLE[0].indexOf("\n", 0.75 * SAMPLE[0].length) + 1);
  for (const rest of [
    "（以下同原文）",
    "（中间部分保持不变）",
    "[……其余同原文……]",
    "后文不变。",
    "她回头看见一个",
  ])
    await assert.rejects(revise({ content: most + rest }), /没有保存.*confirm/, rest);
  await assert.rejects(revise({ content: `${SAMPLE[0]}${TEXT}（下略）` }), /代替原文/);
  const edits = [{ find: SAMPLE[0].trim().split("\n").at(-1), replace: "（结尾保持原样）" }];
  await assert.rejects(revise({ edits }), /代替原文/);
  assert.equal(box.read(`${FOLDER}/第01章.md`), SAMPLE[0]);
  assert.ok(keysOf((await revise({ edits, confirm: true })).newFindings).includes("chatter"));
});

test("a call that asks for a change makes it, with or without an action", async (t) => {
  const { box, call } = await withBook(t);
  assert.equal((await call("novel_baseline", { chapters: "1-3" })).chapterCount, 3);
  for (const words of ["借伞", "还伞", ""]) {
    await call("novel_outline", { action: "chapter", number: 15, title: words });
    await call("novel_outline", { action: "character", name: "阿蒲", description: words });
  }
  assert.match(box.read("novels/创作资料/渡口/剧情大纲.md"), /\n- 15 还伞\n$/);
  assert.match(box.read("novels/创作资料/渡口/次要人物设定.md"), /\n- 阿蒲：还伞\n$/);
});

test("no import moves a book's chapters away", async (t) => {
  const { box, server, call } = await withBook(t);
  await call("novel_summary", { action: "add", chapter: 1, summary: "回乡。" });
  const move = { mode: "apply", move: true, book: "别的" };
  for (const [root, src] of [
    ["novels", "渡口"],
    ["./novels/渡口/", "."],
  ])
    await assert.rejects(server.call("novel_import", { root, src, ...move }), /不是一个书库/);
  const inner = await box.connect({ args: ["--root", box.path("novels")] });
  await inner.call("novel_import", { src: "渡口", ...move });
  assert.equal(box.list(FOLDER).length, 14);
});

test("text without line breaks is read in pieces of the size asked for", async (t) => {
  const { box, server } = await withBook(t, []);
  for (const novel of [
    "河水漫过了石阶。".repeat(500),
    `第一章\n${"水".repeat(4000)}\n`,
    "水，".repeat(400),
  ]) {
    box.write("novels/整本.txt", novel);
    let read = "";
    while (read !== novel) {
      const batch = await server.call("read_novel_line", {
        novel_name: "整本",
        cursor: read.length,
        target_chars: 500,
      });
      assert.ok(batch.batch_chars <= 510 && (batch.eof || batch.batch_chars >= 500), `${batch.batch_chars}`);
      read += batch.batch_text;
    }
  }
});
