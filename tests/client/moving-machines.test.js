// One book on two machines, and under several servers on one.
import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import {
  assertChapters,
  body,
  BOOK,
  fileOf,
  firstLine,
  mayFail,
  openBook,
  textOf,
  withChapters,
  withSecondMachine,
} from "../support/moving/cases.js";
import { numberIn } from "../support/moving/invariants.js";
import { contentsOf, deliver, shuffled, watchShared } from "../support/moving/sync.js";
import { seeded } from "../support/random.js";
import { Sandbox } from "../support/sandbox.js";

const READS = [
  ["novel_chapters"],
  ["novel_read", { chapter: 2 }],
  ["novel_chapter_brief"],
  ["novel_style_check", { chapter: 2 }],
  ["novel_search", { query: "摘要" }],
  ["novel_continuity_check"],
  ["novel_revise", { chapter: 2, action: "history" }],
  ["novel_summary"],
];

const BEFORE_READING = {
  "as it arrived": () => {},
  "after an edit there": (book) => fs.appendFileSync(book.path(fileOf(5)), "\n天黑了。\n"),
  "after a file was renamed there": (book) => fs.renameSync(book.path(fileOf(5)), book.path("第05章起锚.md")),
};

for (const [when, prepare] of Object.entries(BEFORE_READING)) {
  test(`reading a book on a second machine ${when} rewrites nothing, and a newer lock arrives`, async (t) => {
    const first = await withChapters(t);
    const { second, sync } = await withSecondMachine(t, first);
    await first.arrange("publish", { chapter: 3 });
    prepare(second);
    const rewritten = watchShared(second.box);
    for (const [tool, args] of READS) await second.call(tool, args);
    await second.server.call("novel_books");
    assert.deepEqual(rewritten(), []);
    assert.deepEqual(sync.settle(), []);
    for (const book of [first, second]) assert.deepEqual(await book.marked("locked"), [1, 2, 3]);
  });
}

/** What the first machine does, the titles afterwards, and the number that 旧灯 then has. */
const REARRANGEMENTS = [
  ["move", { chapter: 4, after: 1 }, "借伞 旧灯 还伞 夜渡 开船", 2],
  ["insert", { after: 1, title: "插曲", content: body(50) }, "借伞 插曲 还伞 夜渡 旧灯 开船", 5],
  ["delete", { chapter: 2 }, "借伞 夜渡 旧灯 开船", 3],
];
const NAMINGS = { "with titles": fileOf, "by number alone": (number) => `第0${number}章.md` };
const ORDERS = 35;

/** Chapters first, chapters last, every removal first, every removal last, and then at random. */
function inOrder(nth, deliveries) {
  const isChapter = ({ file }) => file.startsWith(`novels/${BOOK}/`);
  const isRemoval = ({ bytes }) => !bytes;
  const comesFirst = [isChapter, (one) => !isChapter(one), isRemoval, (one) => !isRemoval(one)][nth];
  return comesFirst
    ? deliveries.toSorted((a, b) => comesFirst(b) - comesFirst(a))
    : shuffled(seeded(nth * 1009), deliveries);
}

for (const [at, [action, args, titles, number]] of REARRANGEMENTS.entries()) {
  const [naming, name] = Object.entries(NAMINGS)[at % 2];
  test(`${action}, in files named ${naming}, ends right on a second machine in ${ORDERS} orders of delivery`, async (t) => {
    const first = await withChapters(t, 5, name);
    await first.call("novel_settings", { action: "add", name: "周伯", status: "死于第4章" });
    await first.call("novel_plot", { action: "add", content: "账本缺页", chapter: 4 });
    await first.call("novel_outline", { action: "chapter", number: 4, title: "旧灯的方向" });
    await first.arrange("publish", { chapter: 1 });
    const before = contentsOf(first.box);
    await first.arrange(action, args);
    const after = contentsOf(first.box);
    const changed = [...new Set([...before.keys(), ...after.keys()])]
      .filter((file) => !before.get(file)?.equals(after.get(file) ?? Buffer.of(0)))
      .sort();

    const wrong = [];
    for (let nth = 0; nth < ORDERS; nth++) {
      const to = new Sandbox(t);
      for (const [file, bytes] of before) deliver({ to, file, bytes });
      const second = await openBook(to);
      await second.rows();
      const order = inOrder(
        nth,
        changed.map((file) => ({ to, file, bytes: after.get(file) })),
      );
      for (const delivery of order) {
        deliver(delivery);
        await mayFail(second.summaries());
      }
      try {
        await assertChapters(second, titles);
        assert.deepEqual(await second.marked("locked"), [1]);
        assert.equal((await second.card("周伯")).status, `死于第${number}章`);
        assert.equal(numberIn((await second.thread("账本缺页")).chapter), number);
        assert.match(await second.sheet("outline"), new RegExp(`^- ${number} 旧灯的方向$`, "m"));
      } catch (error) {
        wrong.push(
          `${order.map(({ file, bytes }) => `${bytes ? "+" : "-"}${file}`).join("\n")}\n${error.message}`,
        );
      }
      await second.server.client.close();
    }
    assert.equal(wrong.length, 0, `${wrong.length} orders end wrong. The first:\n${wrong[0]}`);
  });
}

for (const times of [1, 3]) {
  test(`a chapter revised ${times === 1 ? "once" : `${times} times`} on each of two machines has both histories on both`, async (t) => {
    const first = await withChapters(t);
    const { second, sync } = await withSecondMachine(t, first);
    const hashes = [await first.hashOf(2)];
    for (const [side, book] of [first, second].entries())
      for (let time = 0; time < times; time++)
        hashes.push(
          (await book.revise(2, { content: `${textOf(2)}\n${firstLine(body(50 + 10 * side + time))}\n` }))
            .hash,
        );
    sync.settle();
    for (const book of [first, second]) {
      await book.assertHasVersions(2, hashes);
      await assertChapters(book, "借伞 还伞 夜渡 旧灯 开船");
    }
  });
}

const DISTURBANCES = {
  deletes: (book) => book.arrange("delete", { chapter: 1 }),
  inserts: (book, round) =>
    book.arrange("insert", { after: 0, title: `插曲${round}`, content: body(200 + round) }),
};

for (const [does, disturb] of Object.entries(DISTURBANCES)) {
  test(`none of 60 summaries from three servers lands on a neighbour while a fourth ${does} chapters`, async (t) => {
    const box = new Sandbox(t);
    const titleOf = (number) =>
      `${"甲乙丙丁戊己庚辛"[Math.floor((number - 1) / 10)]}${"子丑寅卯辰巳午未申酉"[number % 10]}`;
    for (let number = 1; number <= 80; number++)
      box.write(`novels/${BOOK}/第${number}章${titleOf(number)}.md`, body(number));
    const [arranger, ...writers] = await Promise.all([0, 1, 2, 3].map(() => openBook(box)));
    await arranger.rows();
    async function write(writer, at) {
      for (let number = 21 + at; number <= 80; number += 3)
        await writer.summarise(titleOf(number), titleOf(number));
    }
    async function arrange() {
      for (let round = 0; round < 20; round++) await disturb(arranger, round);
    }
    await Promise.all([arrange(), ...writers.map(write)]);
    const titles = (await arranger.titles()).split(" ");
    assert.deepEqual((await arranger.summariesInOrder()).slice(-60), titles.slice(-60));
  });
}

for (const isRunning of [false, true]) {
  test(`an older library copied over a newer one loses no text, with the server ${isRunning ? "running" : "closed"}`, async (t) => {
    const monday = await withChapters(t);
    await monday.server.client.close();
    const { box } = monday;
    const stick = new Sandbox(t);
    fs.cpSync(box.root, stick.root, { recursive: true });
    const tuesday = await openBook(box);
    await tuesday.revise(2, { action: "replace", content: textOf(2, body(20)) });
    await tuesday.call("novel_summary", { action: "update", chapter: 2, summary: "周二写的摘要" });
    const written = await tuesday.hashOf(2);
    await tuesday.server.client.close();

    const wednesday = await openBook(box);
    if (isRunning) await wednesday.rows();
    fs.cpSync(stick.root, box.root, { recursive: true });
    await assertChapters(wednesday, "借伞 还伞 夜渡 旧灯 开船");
    await wednesday.assertHasVersions(2, [written]);
    await wednesday.assertInLog("周二写的摘要");
  });
}

test("an emptied chapter that is renumbered stays itself, in whatever order its files arrive", async (t) => {
  for (let seed = 1; seed <= 8; seed++) {
    const first = await withChapters(t);
    const { second, sync } = await withSecondMachine(t, first);
    await second.rows();
    fs.writeFileSync(first.path(fileOf(4)), "");
    await first.arrange("delete", { chapter: 1 });
    for (const delivery of shuffled(seeded(seed), sync.due().deliveries)) {
      deliver(delivery);
      await mayFail(second.rows());
    }
    assert.deepEqual(await second.summariesInOrder(), await first.summariesInOrder(), `seed ${seed}`);
  }
});
