// What must stay bounded however large a book grows. How long it takes is the benchmark's to say.
import assert from "node:assert/strict";
import test from "node:test";
import { recordFile, SAMPLE, withBook } from "../support/sandbox.js";

const LONGEST_REPLY = 20_000;

test("a paragraph of any length is read a page at a time, and no word is missed", async (t) => {
  const text = `# 长\n${"雨停了，她才出门𠮷。".repeat(19_000)}\n完`;
  const { call } = await withBook(t, [text]);
  let read = "";
  for (let offset = 1, page; offset === 1 || page.truncated; offset += page.lines.length) {
    page = await call("novel_read", { chapter: 1, offset });
    assert.ok([...page.text].length < LONGEST_REPLY + 500);
    for (const line of page.lines) read += line.text + (line.continues ? "" : "\n");
  }
  assert.equal(read, `${text}\n`);
});

test("thousands of threads that every chapter mentions leave a small file and short replies", async (t) => {
  const { box, server, call } = await withBook(
    t,
    Array.from({ length: 200 }, (_, at) => `${SAMPLE[0]}第${at}回。`),
  );
  const entries = Array.from({ length: 2000 }, (_, at) => ({
    id: `p${at}`,
    content: `箱子${at}`,
    keywords: ["箱子"],
  }));
  box.write(".novel-writer/plots/渡口.json", { entries });
  for (const action of ["scan", "graph", "list"]) {
    const { content, structuredContent } = await server.raw("novel_plot", { book: "渡口", action });
    assert.ok(
      Math.max(content[0].text.length, JSON.stringify(structuredContent).length) < LONGEST_REPLY,
      action,
    );
  }
  const { mentionedIn, lastMentioned } = (await call("novel_plot")).entries[0];
  assert.deepEqual([mentionedIn.length, mentionedIn[0], lastMentioned], [30, "第01章.md", "第200章.md"]);
});

test("an error that quotes a very long argument is short, and keeps its cause and remedy", async (t) => {
  const { call } = await withBook(t, SAMPLE.slice(0, 3));
  await assert.rejects(call("novel_read", { chapter: "雨".repeat(100_000) }), ({ message }) => {
    assert.ok(message.length < LONGEST_REPLY);
    assert.match(message, /找不到「雨+……雨+」。可用 novel_chapters/);
    return true;
  });
});

test("nothing is written that would be refused when it is read", async (t) => {
  const { box, call } = await withBook(t, ["雨。".repeat(60_000), "风。".repeat(60_000)]);
  const file = recordFile("threads");
  box.write(file, { version: 3, notes: "x".repeat(32 * 2 ** 20 - 100) });
  await assert.rejects(
    call("novel_plot", { action: "add", content: "箱子的轮子" }),
    /超过 32 MB 的上限，所以没有改/,
  );
  assert.deepEqual((await call("novel_plot")).entries, []);
  box.write(file, { version: 3 });
  await assert.rejects(call("novel_arrange", { action: "merge", chapter: 1 }), /200000 字的上限/);
  await assert.rejects(
    call("novel_replace", { action: "apply", find: "雨", replace: "下着大雨" }),
    /200000 字的上限/,
  );
  const { number } = await call("novel_new_chapter", { content: "屏幕上只有\uFFFD\uFFFD\uFFFD\uFFFD。" });
  assert.match((await call("novel_read", { chapter: number })).text, /屏幕上只有\uFFFD{4}。/);
});

test("a long range is proofread up to the limit, and the reply says where to go on", async (t) => {
  const { call } = await withBook(
    t,
    Array.from({ length: 302 }, (_, at) => `${at}号他以经到了渡口。\n`),
  );
  const { total, notes } = await call("novel_proofread");
  assert.equal(total, 300);
  assert.match(notes[0], /最多校对 300 章.*第301章/);
  assert.equal((await call("novel_proofread", { chapters: ["301-302"] })).total, 2);
});
