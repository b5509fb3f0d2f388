import assert from "node:assert/strict";
import test from "node:test";
import { recordFile, Sandbox } from "../support/sandbox.js";

const book = "渡口";

async function twoServers(t) {
  const box = new Sandbox(t);
  return { box, servers: [await box.connect(), await box.connect()] };
}

test("one number under two titles gives exactly one file, 100 times", async (t) => {
  const { box, servers } = await twoServers(t);
  for (let chapter = 1; chapter <= 100; chapter++) {
    const results = await Promise.all(
      servers.map(({ raw }, at) =>
        raw("novel_new_chapter", { book, chapter, title: "甲乙"[at], content: "雨停了。" }),
      ),
    );
    assert.equal(results.filter((result) => !result.isError).length, 1);
    assert.equal(box.list(`novels/${book}`).length, chapter);
  }
});

test("two simultaneous toggles both hold, 100 times", async (t) => {
  const { box, servers } = await twoServers(t);
  for (let round = 0; round < 100; round++) {
    const on = round % 2 === 1;
    await Promise.all(
      servers.map(({ call }, at) =>
        call("novel_sentence_config", { action: "set", tools: { [["novel_read", "novel_books"][at]]: on } }),
      ),
    );
    assert.deepEqual(box.json(box.state).tools, { novel_read: on, novel_books: on });
  }
});

test("100 of 100 additions from two processes are kept, in a table and in a planning file", async (t) => {
  const { box, servers } = await twoServers(t);
  const add = async ({ call }, at) => {
    for (let n = 1 + at; n <= 100; n += 2) {
      await call("novel_settings", { book, action: "add", name: `路人${n}` });
      await call("novel_outline", { book, action: "hook", number: n, body: "灯灭了" });
    }
  };
  await Promise.all(servers.map(add));
  assert.equal(box.json(recordFile("characters")).rows.length, 100);
  assert.equal(box.read(`novels/创作资料/${book}/钩子记录.md`).match(/灯灭了/g).length, 100);
});
