import assert from "node:assert/strict";
import test from "node:test";
import { SAMPLE, withBook } from "../support/sandbox.js";

const CLOSING = "\n---\n**字数：** 2980\n**本章伏笔：** 蓑衣是她偷的。\n**下章预告**\n\n蓑衣的主人回来了。\n";
const OPENING = "章节：2\n状态：定稿（蓑衣待查）\n\n";

async function everythingSaid({ box, call }) {
  const { path } = await call("novel_export", { format: "txt" });
  return {
    counts: (await call("novel_chapters")).chapters.map(({ wordCount }) => wordCount),
    findings: (await call("novel_style_check", { chapter: 3 })).findings.map(({ key }) => key),
    ending: (await call("novel_chapter_brief")).text.includes("蓑衣"),
    hits: (await call("novel_search", { query: "蓑衣" })).hits.length,
    exported: box.read(path),
  };
}

test("notes round a chapter stay in its file, and no tool takes them for prose", async (t) => {
  const noted = [SAMPLE[0], OPENING + SAMPLE[1], SAMPLE[2] + CLOSING].map((text) =>
    text.replaceAll("\n", "\r\n"),
  );
  const [plain, withNotes] = [await withBook(t, SAMPLE.slice(0, 3)), await withBook(t, noted)];
  const expected = await everythingSaid(plain);
  assert.deepEqual(await everythingSaid(withNotes), expected);
  assert.equal(withNotes.box.read("novels/渡口/第03章.md"), noted[2]);
  assert.match((await withNotes.call("novel_export", {})).text, /2 章.*备注没有导出.*第02章\.md、第03章\.md/);
  assert.doesNotMatch((await plain.call("novel_export", {})).text, /备注/);

  await withNotes.call("novel_arrange", { action: "move", chapter: 3, after: 1 });
  await withNotes.call("novel_arrange", { action: "merge", chapter: 2 });
  assert.match(withNotes.box.read("novels/渡口/第02章.md"), /蓑衣的主人[^]*蓑衣待查/);
  assert.doesNotMatch(withNotes.box.read((await withNotes.call("novel_export", {})).path), /蓑衣/);
});

test("every tool goes by the line that the author has drawn", async (t) => {
  const book = await withBook(t, [...SAMPLE.slice(0, 2), `${SAMPLE[2]}\n回头把蓑衣改成伞。\n`]);
  assert.equal((await everythingSaid(book)).ending, true);
  const file = ".novel-writer/inkline/books/渡口/contents.json";
  const contents = book.box.json(file);
  contents.chapters[2].bounds = { before: "回头把蓑衣改成伞。" };
  book.box.write(file, contents);
  assert.deepEqual(await everythingSaid(book), await everythingSaid(await withBook(t, SAMPLE.slice(0, 3))));
});
