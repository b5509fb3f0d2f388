import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import path from "node:path";
import test from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { LINUX_ONLY } from "../support/platform.js";
import { eventually, recordFile, SAMPLE, Sandbox, withBook } from "../support/sandbox.js";
import { Wire } from "../support/wire.js";

const book = "渡口";

/** The sidecar, as the window starts it. */
async function sidecar(box) {
  const wire = await Wire.greeted(box, ["--sidecar"], "inkline-window");
  const lists = (name) =>
    eventually(
      async () => (await wire.ask("inkline/status")).result.clients.includes(name),
      `${name} is listed`,
    );
  return { wire, lists };
}

const booksOf = async ({ call }) => (await call("novel_books")).books.map(({ name }) => name);

test("a client joins a window that opens later, outlives it, and joins the next", async (t) => {
  const box = new Sandbox(t).book(book);
  box.write(box.state, { lastRoot: box.root });
  const client = await box.connect({ args: ["--attach"], name: "早到的" });
  for (let life = 0; life < 2; life++) {
    assert.deepEqual(await eventually(() => booksOf(client)), [book]);
    const { wire, lists } = await sidecar(box);
    await lists("早到的");
    assert.deepEqual(await booksOf(client), [book]);
    await wire.kill();
  }
});

test("--attach with --root keeps to that library, with the window open or closed", async (t) => {
  const box = new Sandbox(t).book(book);
  box.write(box.state, { lastRoot: box.root });
  box.write(`${box.home}/别处/novels/别的书/第1章.md`, SAMPLE[0]);
  const client = await box.connect({ args: ["--attach", "--root", "别处"], name: "定了书库的" });
  assert.deepEqual(await booksOf(client), ["别的书"]);
  await (await sidecar(box)).lists("定了书库的");
  assert.deepEqual(await booksOf(client), ["别的书"]);
});

test("the server leaves quietly when its client does", async (t) => {
  const box = new Sandbox(t).book(book);
  await sidecar(box);
  const leavings = [
    (wire) => wire.child.stdin.end(),
    (wire) => {
      wire.request("tools/call", { name: "novel_books" });
      wire.child.stdout.destroy();
      wire.child.stdin.destroy();
    },
  ];
  for (const args of [[], ["--attach"]]) {
    for (const leave of leavings) {
      for (const wire of [new Wire(box, args), await Wire.greeted(box, args)]) {
        leave(wire);
        const [status] = await wire.exited;
        // Wine has its own say when a thread is cut short.
        assert.deepEqual([status, wire.stderr.replace(/wine client error.*\n?/g, "")], [0, ""]);
      }
    }
  }
});

test("a call that is cancelled while it waits for its turn writes nothing", LINUX_ONLY, async (t) => {
  const { box, call } = await withBook(t);
  await call("novel_summary", { action: "add", chapter: 1, summary: "回乡。" });
  // Another program holds the book's lock until its input ends.
  const holder = spawn("flock", [box.path(`.novel-writer/inkline/locks/${book}.lock`), "-c", "echo; cat"]);
  box.defer(() => holder.stdin.end());
  await once(holder.stdout, "data");
  const waiting = call("novel_summary", { action: "add", chapter: 2, summary: "借伞。" });
  const wire = await Wire.greeted(box);
  await sleep(500);
  const calls = {
    novel_new_chapter: { content: "雨停了。" },
    novel_arrange: { action: "delete", chapter: 1 },
  };
  for (const [name, args] of Object.entries(calls)) {
    const requestId = wire.request("tools/call", { name, arguments: { book, ...args } });
    wire.notify("notifications/cancelled", { requestId });
  }
  await eventually(() => box.read(`${box.home}/state/logs/events.jsonl`).match(/"cancelled"/g).length >= 2);
  holder.stdin.end();
  await waiting;
  assert.deepEqual([box.list(`novels/${book}`).length, box.list(".novel-writer/trash")], [14, []]);
});

test("prompts complete the names of books and chapters", async (t) => {
  const { box, server, call } = await withBook(t);
  box.book("别的书");
  const complete = async (name, value) => {
    const ref = { type: "ref/prompt", name: "revise_chapter" };
    const context = { arguments: { book } };
    return (await server.client.complete({ ref, argument: { name, value }, context })).completion.values;
  };
  assert.deepEqual([await complete("book", ""), await complete("book", "渡")], [["别的书", book], [book]]);
  assert.deepEqual(await complete("chapter", "12"), ["第12章"]);
  assert.equal(path.win32.basename((await call("novel_read", { chapter: "第12章" })).path), "第12章.md");
});

const VIEWS = {
  "only the structured result": ({ structuredContent }) => JSON.stringify(structuredContent),
  "only the text": ({ content }) => content[0].text,
};

for (const [shown, view] of Object.entries(VIEWS)) {
  test(`a model that is shown ${shown} can go round the whole loop`, async (t) => {
    const { box, server } = await withBook(t, SAMPLE.slice(0, 10));
    const see = async (name, args) => {
      const result = await server.raw(name, { book, ...args });
      assert.ok(!result.isError, result.content[0].text);
      return view(result);
    };
    const hashIn = (seen) => seen.match(/hash(?:=|":")(\w+)/)[1];
    const brief = await see("novel_chapter_brief", { budget: "full" });
    assert.ok(brief.includes(SAMPLE[9].trim().slice(-10)) && brief.includes("novel_new_chapter"));
    const saved = await see("novel_new_chapter", { content: SAMPLE[11] });
    assert.match(saved, /偏离.*novel_revise/s);
    const checked = await see("novel_style_check", { chapter: 11 });
    const find = checked.match(/(?:行「|"quote":")([^」"“”…]{8,})/)[1];
    const revised = await see("novel_revise", {
      chapter: 11,
      baseHash: hashIn(saved),
      edits: [{ find, replace: "雨停了。" }],
    });
    const page = await see("novel_read", { chapter: 11, limit: 2 });
    assert.deepEqual([hashIn(page), page.includes("offset=3")], [hashIn(revised), true]);
    const [, id] = (await see("novel_plot", { action: "add", content: "铜铃" })).match(
      /(?:- \[|"id":")([\w-]+)/,
    );
    await see("novel_plot", { action: "done", id });
    assert.equal(box.json(recordFile("threads")).rows[0].status, "done");
  });
}
