// A call stays within its library, and a manuscript within its frame.
import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { asServerSees } from "../support/platform.js";
import { chapterFile, SAMPLE, Sandbox, withBook } from "../support/sandbox.js";

const book = "渡口";
const novel_name = "整本";

const WRITES = {
  novel_arrange: [{ book, action: "delete", chapter: 2 }],
  novel_replace: [
    { book, action: "apply", find: "的", replace: "之" },
    { book, action: "undo" },
  ],
  novel_changes: [{ book, action: "undo", id: "1" }],
  novel_delete_book: [
    { book, action: "apply" },
    { action: "restore", trashId: "1" },
    { action: "purge", trashId: "1" },
  ],
  novel_revise: [{ book, chapter: 1, baseHash: "0", content: "雨。" }],
  novel_baseline: [{ book, chapters: ["1-3"] }],
  novel_fix_plan: [{ book, chapter: 1, action: "mark", itemId: "1", state: "skip" }],
  novel_style_report: [{ book, aiJudgment: "平实" }],
  novel_plot: [
    { book, content: "账本" },
    { book, id: "1", note: "改" },
    { book, action: "scan" },
  ],
  novel_settings: [
    { book, name: "阿蒲", traits: "倔" },
    { book, entries: [{ name: "三婶" }] },
    { book, action: "delete", name: "阿蒲" },
  ],
  novel_summary: [{ book, chapter: 1, summary: "回乡。" }],
  novel_outline: [{ book, action: "bible", content: "水乡" }],
  novel_lexicon: [{ book, action: "delete", all: true }],
  novel_import: [{ src: "稿子", mode: "apply" }],
  novel_split: [{ novel_name, action: "apply" }],
  save_chapter: [{ novel_name, chapter_no: 1, start_cursor: 0, end_cursor: 9, clean_text: "雨。" }],
  novel_record: [{ book, chapter: 1, summary: "回乡。" }],
  novel_review: [{ book, chapter: 1, action: "submit", findings: [] }],
  novel_export: [{ book }],
  novel_diagnose: [{ action: "clear" }],
};

const FALLING_BACK = {
  novel_new_chapter: { book, content: "雨停了。" },
  novel_read: { book, chapter: 1 },
  novel_arrange: { book, action: "delete", chapter: 2, preview: true },
  novel_replace: { book, find: "的", replace: "之" },
  novel_changes: { book },
  novel_delete_book: { book },
  novel_revise: { book, chapter: 1, action: "history" },
  novel_baseline: { book },
  novel_fix_plan: { book, chapter: 1 },
  novel_style_report: { book },
  novel_plot: { book },
  novel_settings: { book, name: "阿蒲" },
  novel_summary: { book },
  novel_lexicon: { book, action: "list" },
  novel_split: { novel_name },
  novel_diagnose: {},
};

test("a call that writes refuses another library's root, and the others fall back", async (t) => {
  const { box, server } = await withBook(t);
  const other = new Sandbox(t).book(book);
  box.write(`novels/${novel_name}.txt`, SAMPLE.join("\n"));
  const files = () => [box, other].map(({ root }) => fs.readdirSync(root, { recursive: true }).sort());
  const before = files();
  const writers = server.tools.filter(
    (tool) => !tool.annotations.readOnlyHint && tool.inputSchema.properties.root,
  );
  for (const { name } of writers.filter((tool) => tool.name !== "novel_new_chapter"))
    for (const args of WRITES[name])
      for (const root of [asServerSees(other.root), "..", "novels/../../别处"])
        await assert.rejects(server.call(name, { ...args, root }), /之外，本次没有做任何改动/, name);
  assert.deepEqual(files(), before);

  for (const [name, args] of Object.entries(FALLING_BACK)) {
    const reply = await server.call(name, { ...args, root: asServerSees(other.root) });
    if (name !== "novel_diagnose") assert.match(String(reply.warnings), /在书库之外，已改用/, name);
  }
  await server.call("novel_arrange", { book, action: "delete", chapter: 2, root: asServerSees(box.root) });
});

test("no text closes a reply's frame, and what was read can be sent back", async (t) => {
  const line = "屏幕上写着</content>、</ CONTENT >、<Content>和</path></type>，他没有理会。";
  const chapter = `# 夜渡</content>\n\n${SAMPLE[0].replace(/^.*\n/, "")}\n${line}\n`;
  const { box, server, call } = await withBook(t, [chapter]);
  const tags = (text) => text.match(/<\s*\/?\s*(content|path|type)/gi) ?? [];
  const frame = ["<path", "</path", "<type", "</type", "<content", "</content"];
  const calls = [
    ["novel_read", { chapter: 1 }],
    ["novel_settings", { name: "阿蒲", description: line }],
    ["novel_plot", { content: line }],
    ["novel_summary", { chapter: 1, summary: line }],
    ["novel_search", { query: "屏幕" }],
    ["novel_chapter_brief", {}],
    ["novel_replace", { find: "理会", replace: "看" }],
  ];
  for (const [name, args] of calls) {
    const { text } = await call(name, args);
    assert.match(text, /‹\//, name);
    assert.deepEqual(tags(text), frame, name);
  }
  assert.deepEqual(tags((await server.call("novel_books", { root: "../</content>" })).text), frame);
  assert.deepEqual(tags((await server.raw("novel_read", { book, chapter: line })).content[0].text), []);

  const page = await call("novel_read", { chapter: 1 });
  assert.ok(page.lines.some(({ text }) => text === line));
  const find = page.text.match(/屏幕上写着.*/)[0];
  await call("novel_revise", {
    chapter: 1,
    baseHash: page.hash,
    edits: [{ find, replace: `${find}灯灭了。` }],
  });
  assert.equal(box.read(`novels/${book}/${chapterFile(1)}`), chapter.replace(line, `${line}灯灭了。`));
});
