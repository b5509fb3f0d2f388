// Libraries that earlier programs wrote. tests/support/stored/ has the scripts that drove them.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import test from "node:test";
import { body, BOOK, openBook, OWN } from "../support/moving/cases.js";
import { atEveryKill } from "../support/moving/strace.js";
import { Sync } from "../support/moving/sync.js";
import { LINUX_ONLY } from "../support/platform.js";
import { Sandbox } from "../support/sandbox.js";
import { bytesOf, fixturePath, loadFixture, STATE, unpack } from "../support/stored/fixture.js";
import {
  assertDsh,
  assertOldWork,
  assertProject,
  assertVersion1,
  assertVersion2,
  storedHistory,
  VERSION_2,
} from "../support/stored/whole.js";

const DSH = loadFixture("dsh-4.3.0");
const LIBRARIES = [
  { writer: "format version 1", fixture: loadFixture("version-1"), assertWhole: assertVersion1 },
  { writer: "format version 2", fixture: VERSION_2, assertWhole: assertVersion2 },
  {
    writer: "format version 2 in a project folder",
    fixture: loadFixture("version-2-project"),
    assertWhole: assertProject,
    book: "河湾",
    isProject: true,
  },
  { writer: "dsh-novel-writer 4.3.0", fixture: DSH, assertWhole: assertDsh },
];
const SHARED_WITH_DSH = /^\.novel-writer\/(plots|settings|summaries|lexicon)\//;

const anyWrite = (book, term = "头一笔") => book.call("novel_lexicon", { action: "add", term });
const opened = (t, fixture) => openBook(unpack(new Sandbox(t), fixture));

for (const { writer, fixture, assertWhole, book: name = BOOK, isProject } of LIBRARIES) {
  function newCopy(t) {
    const box = new Sandbox(t);
    if (isProject) box.root = `${box.home}/${name}`;
    return unpack(box, fixture);
  }
  const open = (box) => openBook(box, { book: name });

  test(`a library of ${writer} opens whole, before and after its first write`, async (t) => {
    const box = newCopy(t);
    const book = await open(box);
    await assertWhole(book);
    await anyWrite(book);
    await assertWhole(await open(box));
  });

  test(`a library of ${writer} becomes version 3, and its text and dsh-novel-writer's records are left alone`, async (t) => {
    const box = newCopy(t);
    const book = await open(box);
    await anyWrite(book);
    await book.call("novel_summary", { action: "update", chapter: 2, summary: "新的摘要" });
    assert.equal(box.json(`.novel-writer/inkline/books/${name}/contents.json`).version, 3);
    for (const [file, stored] of Object.entries(fixture))
      if (SHARED_WITH_DSH.test(file) || !file.startsWith("."))
        assert.deepEqual(fs.readFileSync(box.path(file)), bytesOf(stored), file);
    assert.equal((await (await open(box)).summariesInOrder())[1], "新的摘要");
  });

  test(
    `a kill at any point of the first calls on a library of ${writer} loses nothing`,
    LINUX_ONLY,
    async (t) => {
      async function firstCalls({ call }) {
        await call("novel_chapters", { book: name });
        await call("novel_lexicon", { book: name, action: "add", term: "头一笔" });
      }
      await atEveryKill(
        () => newCopy(t),
        firstCalls,
        async (box) => {
          const book = await open(box);
          await anyWrite(book, "第二笔");
          await assertWhole(book);
          await book.server.client.close();
        },
      );
    },
  );

  test(`two machines that each migrate a library of ${writer} end with one book`, async (t) => {
    const boxes = [newCopy(t), newCopy(t)];
    const sync = new Sync(...boxes);
    const [first, second] = await Promise.all(boxes.map(open));
    await anyWrite(first, "这台的词");
    await second.call("novel_settings", { action: "add", name: "那台的人" });
    sync.settle();
    for (const book of [first, second]) {
      await assertWhole(book);
      assert.ok(await book.card("那台的人"));
      assert.ok(
        (await book.call("novel_lexicon", { action: "list" })).entries.some(
          ({ term }) => term === "这台的词",
        ),
      );
      assert.deepEqual(
        (await book.server.call("novel_books")).books.map((row) => row.name),
        [name],
      );
    }
    const ids = async (book) => (await book.rows()).map(({ id }) => id);
    assert.deepEqual(await ids(first), await ids(second));
  });
}

test("records of version 2 follow their chapters once those move", async (t) => {
  const book = await opened(t, VERSION_2);
  await book.arrange("insert", { after: 3, title: "插曲", content: body(50) });
  assert.equal((await book.card("周伯")).status, "第2章右腿骨折；死于第5章");
  assert.equal((await book.thread("账本缺页")).dueChapter, 5);
  assert.deepEqual((await book.summariesInOrder()).slice(2, 5), ["夜渡的摘要", undefined, "旧灯的摘要"]);
  assert.deepEqual(await book.baseline(), ["第01章借伞.md", "第02章还伞.md", "第05章旧灯.md"]);
});

test("every version that version 2 kept can be restored, a vanished chapter's too", async (t) => {
  const book = await opened(t, VERSION_2);
  for (const { hash } of storedHistory(VERSION_2, "第02章还伞.md")) {
    const { id } = (await book.history(2)).find((revision) => revision.hash === hash);
    assert.equal((await book.revise(2, { action: "restore", revision: id })).hash, hash);
  }
  const vanished = JSON.parse(VERSION_2[`${OWN}/contents.json`]).gone.find(({ file }) =>
    file.includes("大雾"),
  );
  const [latest] = await book.history(vanished.id);
  await book.call("novel_revise", { chapter: vanished.id, action: "restore", revision: latest.id });
  const { file, number } = (await book.rows()).find(({ id }) => id === vanished.id);
  assert.match(fs.readFileSync(book.path(file), "utf8"), /大雾添的一句/);
  assert.equal((await book.summariesInOrder())[number - 1], "大雾的摘要");
});

test("a chapter and a book in version 2's trash come back with their records and history", async (t) => {
  const book = await opened(t, VERSION_2);
  await anyWrite(book);
  const { trash } = await book.server.call("novel_delete_book", { action: "list" });
  for (const { id } of trash) await book.server.call("novel_delete_book", { action: "restore", trashId: id });
  assert.equal((await book.rows())[5].title, "桐油");
  assert.equal((await book.summariesInOrder())[5], "桐油的摘要");
  await book.assertHasVersions(
    6,
    storedHistory(VERSION_2, "第06章桐油.md").map(({ hash }) => hash),
  );
  await assertOldWork(book.other("旧作"));
});

test("what version 2's last replacement changed can be restored from history", async (t) => {
  const book = await opened(t, VERSION_2);
  const [{ id }] = await book.history(2);
  const { hash } = await book.call("novel_read", { chapter: 2 });
  await book.call("novel_revise", { chapter: 2, action: "restore", revision: id, baseHash: hash });
  assert.match(fs.readFileSync(book.path("第02章还伞.md"), "utf8"), /第三回添的/);
});

const without = (files, pattern) =>
  Object.fromEntries(Object.entries(files).filter(([file]) => !pattern.test(file)));
const setAside = (book) =>
  fs.readdirSync(book.box.path(".novel-writer/inkline/damaged"), { recursive: true }).join("\n");

test("versions whose index has not arrived, and the last copy of a lost record, are set aside", async (t) => {
  const book = await opened(
    t,
    without(VERSION_2, /渡口\/history\/.*index\.json|^\.novel-writer\/settings\/渡口/),
  );
  await book.rows();
  for (const { hash } of storedHistory(VERSION_2, "第02章还伞.md"))
    assert.match(setAside(book), new RegExp(hash));
  assert.match(setAside(book), /characters/);
});

test("version 2 opens whole with an empty folder for the log and a damaged book.json", async (t) => {
  await assertVersion2(
    await opened(t, { ...VERSION_2, [`${OWN}/changes/.keep`]: "", [`${OWN}/book.json`]: "{" }),
  );
});

test("a planning file's text that version 2 kept is in the log", async (t) => {
  const book = await opened(t, VERSION_2);
  await anyWrite(book);
  await book.assertInLog("头一稿的设定：河上没有桥。");
});

test("a backup of version 2 opens whole once unpacked", LINUX_ONLY, async (t) => {
  const box = new Sandbox(t);
  execFileSync("unzip", ["-qo", fixturePath("version-2-backup.zip"), "-d", box.root], { env: box.env });
  await assertOldWork(await openBook(box, { book: "旧作" }));
});

// No release 8 wrote these: they are 4.3.0's library, changed as release 8's changelog describes.
for (const isCleared of [true, false]) {
  test(`a book's 创作要求 arrives from ${isCleared ? "its settings file, as dsh-novel-writer 8 keeps it" : "state.json"}`, async (t) => {
    const box = unpack(new Sandbox(t), DSH);
    const creationProfile = { genre: "乡土", forbidden: "不写车祸" };
    const settings = `.novel-writer/settings/${BOOK}.json`;
    if (isCleared) box.write(settings, { ...box.json(settings), creationProfile });
    else box.write(STATE, { ...box.json(STATE), creationProfiles: { [BOOK]: creationProfile } });
    await anyWrite(await openBook(box));
    const book = await openBook(box);
    assert.match(JSON.stringify((await book.call("novel_chapter_brief")).requirements ?? ""), /不写车祸/);
    await assertDsh(book);
  });
}
