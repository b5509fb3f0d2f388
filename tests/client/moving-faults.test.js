// What cannot be read is unknown, not empty; and neither a lock nor a kill stops work for good.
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
  OWN,
  textOf,
  withChapters,
} from "../support/moving/cases.js";
import { atEveryKill, RENAMES, underStrace } from "../support/moving/strace.js";
import { LINUX_ONLY, NOT_UNDER_WINE } from "../support/platform.js";
import { Sandbox } from "../support/sandbox.js";

const FIVE = "借伞 还伞 夜渡 旧灯 开船";
const CONTENTS = `${OWN}/contents.json`;
const LOCK = `.novel-writer/inkline/locks/${BOOK}.lock`;

const ADDITIONS = [
  (book) => book.call("novel_new_chapter", { content: body(50) }),
  (book) => book.arrange("insert", { after: 1, title: "插曲", content: body(51) }),
];

for (const fault of ["openat:error=EACCES", "getdents64:error=EIO"]) {
  test(`no chapter is added while a volume's folder fails with ${fault}`, LINUX_ONLY, async (t) => {
    const book = await withChapters(
      t,
      5,
      (number) => `${number < 3 ? "第一卷" : "第二卷"}/${fileOf(number)}`,
    );
    const blind = await openBook(book.box, underStrace(book.box, [fault], book.path("第二卷")));
    for (const add of ADDITIONS) await assert.rejects(add(blind), /第二卷/);
    await assertChapters(book, FIVE);
  });
}

/** Each spoils `contents.json`, and returns the options of a server that meets it so. */
const SPOILINGS = {
  missing: (box) => fs.rmSync(box.path(CONTENTS)),
  empty: (box) => void box.write(CONTENTS, ""),
  "cut short": (box) => void box.write(CONTENTS, box.read(CONTENTS).slice(0, 80)),
  "not to be opened": (box) => underStrace(box, ["openat:error=EACCES"], box.path(CONTENTS)),
  "not even to be looked at": (box) =>
    underStrace(box, ["openat,statx,newfstatat:error=EIO"], box.path(CONTENTS)),
  "not to be opened at first": (box) => underStrace(box, ["openat:error=EIO:when=1"], box.path(CONTENTS)),
  "not to be read": (box) => underStrace(box, ["read,pread64:error=EIO"], box.path(CONTENTS)),
};

for (const [how, spoil] of Object.entries(SPOILINGS)) {
  test(`locks hold while contents.json is ${how}`, LINUX_ONLY, async (t) => {
    const { box, server, arrange, hashOf } = await withChapters(t);
    await arrange("publish", { chapter: 3 });
    const baseHash = await hashOf(2);
    await server.client.close();
    const good = box.read(CONTENTS);
    const book = await openBook(box, spoil(box));
    const spoilt = fs.existsSync(box.path(CONTENTS)) ? box.read(CONTENTS) : undefined;

    await mayFail(book.rows());
    await assert.rejects(
      book.call("novel_revise", { chapter: 2, baseHash, content: body(50), confirm: true }),
      /锁定|contents\.json/,
    );
    await mayFail(book.call("novel_settings", { action: "add", name: "周伯" }));
    await book.server.client.close();

    // Where the file was left as it was found, the moment passes.
    if (!fs.existsSync(box.path(CONTENTS)) || box.read(CONTENTS) === spoilt) box.write(CONTENTS, good);
    const later = await openBook(box);
    assert.deepEqual(await later.marked("published"), [1, 2, 3]);
    await assertChapters(later, FIVE);
  });
}

for (const target of ["a file", "nothing yet"]) {
  test(
    `a lock file that is a link to ${target} outside the library is refused`,
    NOT_UNDER_WINE,
    async (t) => {
      const book = await withChapters(t);
      const { box } = book;
      const outside = `${box.home}/别处/笔记.txt`;
      box.write(outside, "别处的字");
      if (target !== "a file") fs.rmSync(outside);
      fs.rmSync(box.path(LOCK), { force: true });
      fs.symlinkSync(outside, box.path(LOCK));
      await assert.rejects(ADDITIONS[0](await openBook(box)), /\.lock/);
      assert.deepEqual(
        box.list("../别处").map((file) => box.read(`../别处/${file}`)),
        target === "a file" ? ["别处的字"] : [],
      );
      assert.equal(box.list(`novels/${BOOK}`).length, 5);
    },
  );
}

test("on a disk without locks, one writer alone takes over a lapsed marker", LINUX_ONLY, async (t) => {
  const { box, server } = await withChapters(t);
  // This one has real locks, so its backup would not wait for a marker.
  await server.client.close();
  // Each writer pauses for a different time between finding the marker lapsed and doing away with it.
  const slowed = (ms) =>
    underStrace(box, ["flock:error=ENOLCK", `?unlink,unlinkat,${RENAMES}:delay_enter=${ms}ms`]);
  const writers = await Promise.all([20, 50, 80].map((ms) => openBook(box, slowed(ms))));
  const names = [];
  for (let round = 0; round < 4; round++) {
    box.age(box.write(`${LOCK}.held/lapsed`, ""));
    async function write(writer, at) {
      const name = `${"赵钱孙"[at]}${"春夏秋冬"[round]}`;
      names.push(name);
      await writer.call("novel_settings", { action: "add", name });
    }
    await Promise.all(writers.map(write));
  }
  const { characters } = await (await openBook(box)).call("novel_settings");
  assert.deepEqual(characters.map(({ name }) => name).sort(), names.sort());
});

const SAVES = {
  "a new chapter": [4, () => ["novel_new_chapter", { title: "旧灯", content: body(50) }]],
  "a revision": [
    2,
    (baseHash) => ["novel_revise", { chapter: 2, baseHash, content: textOf(2, body(50)), confirm: true }],
  ],
};

for (const [what, [number, request]] of Object.entries(SAVES)) {
  test(
    `work goes on after ${what} is killed at any point and its file is written by hand`,
    LINUX_ONLY,
    async (t) => {
      const start = await withChapters(t, 3);
      const [tool, args] = request(await start.hashOf(2));
      await start.server.client.close();
      function copy() {
        const box = new Sandbox(t);
        fs.cpSync(start.box.home, box.home, { recursive: true });
        return box;
      }
      await atEveryKill(
        copy,
        (server) => server.call(tool, { book: BOOK, ...args }),
        async (box) => {
          // The killed text is owed only if the save would have been finished, as it is in this copy.
          const untouched = new Sandbox(t);
          fs.cpSync(box.home, untouched.home, { recursive: true });
          const finished = await openBook(untouched);
          await finished.call("novel_settings", { action: "add", name: "周伯" });
          const isOwed = (await finished.rows()).some(({ file }) =>
            fs.readFileSync(finished.path(file), "utf8").includes(body(50)),
          );
          await finished.server.client.close();

          box.write(`novels/${BOOK}/${fileOf(number)}`, textOf(number, body(60)));
          const book = await openBook(box);
          await book.call("novel_new_chapter", { content: body(70) });
          await book.revise(1, { content: textOf(1, body(71)) });
          const text = (await book.rows())
            .map(({ file }) => fs.readFileSync(book.path(file), "utf8"))
            .join("");
          assert.ok(text.includes(body(60)), "the text written by hand is in the book");
          if (isOwed && !text.includes(body(50))) await book.assertInLog(firstLine(body(50)));
          await book.server.client.close();
        },
      );
    },
  );
}
