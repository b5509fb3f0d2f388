import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { NOT_UNDER_WINE, PROJECT } from "../support/platform.js";
import { SAMPLE, Sandbox } from "../support/sandbox.js";
import { bodyOf, withSerial } from "../support/serial.js";

const FILE = "novels/渡口/第03章夜渡.md";

test(
  "a saved version is in history when another editor saves its older text over it",
  NOT_UNDER_WINE,
  async (t) => {
    const { box, call, revise, history } = await withSerial(t);
    const older = box.read(FILE);
    await revise(3, { content: `${older}\n只此一段。\n` });
    box.write(FILE, older);
    const created = await call("novel_new_chapter", { content: bodyOf(SAMPLE[6]) });
    box.write(created.path, "");

    for (const [chapter, text] of [
      [3, "只此一段"],
      [6, bodyOf(SAMPLE[6])],
    ]) {
      const [lost] = await history(chapter);
      assert.equal(lost.by, "model");
      await revise(chapter, { action: "restore", revision: lost.id });
      assert.ok(box.read((await call("novel_read", { chapter })).path).includes(text));
    }
  },
);

test("restoring keeps each version's writer and the model-written mark", async (t) => {
  const { rows, revise, history } = await withSerial(t);
  const marked = async () => (await rows())[2].modelWritten;
  const { revision: original } = await revise(3, { content: SAMPLE[9] });
  const { revision: models } = await revise(3, { action: "restore", revision: original });
  assert.equal(await marked(), false);
  await revise(3, { action: "restore", revision: models });
  assert.equal(await marked(), true);
  assert.deepEqual(
    (await history(3)).map(({ by }) => by),
    [undefined, "model", undefined],
  );
});

test("a version restored after renumbering takes the chapter's number", async (t) => {
  const { box, arrange, revise, history } = await withSerial(t);
  const original = box.read(FILE);
  const { revision } = await revise(3, { content: `${original}\n添一段。\n` });
  await arrange("insert", { after: 0, title: "起头" });
  assert.equal((await history(4)).length, 1);
  await revise(4, { action: "restore", revision });
  assert.equal(box.read("novels/渡口/第04章夜渡.md"), original.replace("第3章", "第4章"));
});

test("sixty versions are all kept, in the room of a few", async (t) => {
  const { box, revise, history } = await withSerial(t);
  const original = box.read(FILE);
  const folder = box.path(".novel-writer/inkline/books/渡口/versions");
  const room = () =>
    fs
      .readdirSync(folder, { recursive: true })
      .filter((file) => file.endsWith(".zst"))
      .reduce((sum, file) => sum + fs.statSync(path.join(folder, file)).size, 0);
  const before = room();
  for (let nth = 1; nth <= 60; nth++) await revise(3, { content: `${original}\n第${nth}稿。\n` });
  const bytes = room() - before;
  assert.ok(bytes < 3 * Buffer.byteLength(original), `${bytes} bytes`);
  assert.equal((await history(3))[0].id, "r60");
  await revise(3, { action: "restore", revision: "r31" });
  assert.equal(box.read(FILE), `${original}\n第30稿。\n`);
});

test("a read-only chapter is not written, and leaves no history", async (t) => {
  const { box, arrange, revise, history, snapshot } = await withSerial(t);
  fs.chmodSync(box.path(FILE), 0o444);
  const before = snapshot();
  await assert.rejects(revise(3, { content: SAMPLE[2] }), /只读/);
  await assert.rejects(arrange("delete", { chapter: 1 }), /只读/);
  assert.deepEqual([snapshot(), await history(3)], [before, []]);
});

// Written by the binary of 0f78f81. In 《渡口》 the author then retitled chapter 2 and deleted chapter 3.
const VERSION_1 = JSON.parse(fs.readFileSync(path.join(PROJECT, "tests/fixtures/version-1.json"), "utf8"));

test("a library of format version 1 opens whole, its trash included", async (t) => {
  const box = new Sandbox(t);
  for (const [file, text] of Object.entries(VERSION_1)) box.write(file, text);
  const server = await box.connect();
  const { trash } = await server.call("novel_delete_book", { action: "list" });
  await server.call("novel_delete_book", { action: "restore", trashId: trash[0].id });

  for (const book of ["渡口", "旧作"]) {
    const call = (tool, args) => server.call(tool, { book, ...args });
    const stored = (ending) =>
      Object.entries(VERSION_1).find(([file]) => file.includes(book) && file.endsWith(ending))[1];
    const { chapters } = await call("novel_chapters");
    const marked = (mark) => chapters.filter((row) => row[mark]).map(({ number }) => number);
    assert.deepEqual(marked("locked"), book === "渡口" ? [1] : []);
    assert.deepEqual(marked("modelWritten"), book === "渡口" ? [2, 4] : [2, 3, 4]);
    assert.equal((await call("novel_summary")).summaries[0].chapter, "第02章");
    assert.deepEqual((await call("novel_chapter_brief")).bannedWords, ["蓦然"]);
    const [dismissed] = Object.values(JSON.parse(stored("book.json")).dismissed)[0];
    assert.ok(!(await call("novel_fix_plan", { chapter: 4 })).items.some(({ id }) => id === dismissed));

    for (const chapter of [2, 3]) {
      const { revisions: kept } = JSON.parse(stored(`第0${chapter}章.md/index.json`));
      const { revisions, hash } = await call("novel_revise", { chapter, action: "history" });
      assert.deepEqual(
        revisions.map(({ id, hash }) => [id, hash]),
        kept.map(({ id, hash }) => [id, hash]).reverse(),
      );
      const restored = await call("novel_revise", {
        chapter,
        action: "restore",
        revision: "r1",
        baseHash: hash,
      });
      assert.equal(restored.hash, kept[0].hash);
    }
    assert.equal((await call("novel_revise", { chapter: 2, action: "history" })).revisions[0].by, "model");
  }
});
