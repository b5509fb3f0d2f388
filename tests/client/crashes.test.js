// Four writers make every kind of write in one library, and are killed in the middle of them.
import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { setImmediate } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { ON_WINDOWS } from "../support/platform.js";
import { seeded } from "../support/random.js";
import { chapterFile, recordFile, Sandbox } from "../support/sandbox.js";
import { Wire } from "../support/wire.js";

const KILLS = 200;
/** Each round is a new library and other seeds. */
const ROUNDS = Number(process.env.KILL_ROUNDS ?? 1);
const LONGEST_LIFE_MS = ON_WINDOWS ? 1500 : 250;
const WRITERS = 4;
const book = "渡口";
const DATA = ".novel-writer";
const prose = (mark) => `${`${mark}，河水漫过了石阶。\n`.repeat(40)}完。\n`;

/** A server whose calls resolve to undefined once it is dead. */
async function start(box) {
  const wire = await Wire.greeted(box, ["--root", box.root, "--allow-external-src"]);
  const call = async (name, args) => {
    const result = (await wire.ask("tools/call", { name, arguments: args }))?.result;
    assert.ok(!result?.isError, result?.content[0].text);
    return result?.structuredContent;
  };
  return { child: wire.child, call, dead: wire.exited };
}

/** Each makes one write and returns how to prove it later, or nothing if it was not acknowledged. */
const WRITES = [
  async (box, call, mark) => {
    const created = await call("novel_new_chapter", { book, content: prose(mark) });
    return created && (() => box.read(created.path) === prose(mark));
  },
  async (box, call, mark, writer) => {
    const chapter = { book: "修改", chapter: writer + 1 };
    const page = await call("novel_read", chapter);
    const revised =
      page &&
      (await call("novel_revise", { ...chapter, baseHash: page.hash, content: prose(mark), confirm: true }));
    const isKept = async (_, call) => {
      for (let offset = 0; ;) {
        const { hash, revisions } = await call("novel_revise", { ...chapter, action: "history", offset });
        if (hash === revised.hash || revisions.some((kept) => kept.hash === revised.hash)) return true;
        if (!revisions.length) return false;
        offset += revisions.length;
      }
    };
    return revised && isKept;
  },
  ...[
    ["novel_plot", recordFile("threads"), (mark) => ({ book, action: "add", content: mark })],
    ["novel_settings", recordFile("characters"), (mark) => ({ book, action: "add", name: mark })],
    [
      "novel_summary",
      recordFile("summaries"),
      (mark) => ({ book, action: "add", chapter: mark, summary: mark }),
    ],
    [
      "novel_outline",
      `novels/创作资料/${book}/次要人物设定.md`,
      (mark) => ({ book, action: "character", name: mark }),
    ],
    ["novel_lexicon", recordFile("terms"), (mark) => ({ book, action: "add", term: mark })],
    [
      "novel_sentence_config",
      "../state/state.json",
      (mark) => ({ action: "set", creationProfiles: { [mark]: { genre: "悬疑" } } }),
    ],
  ].map(
    ([tool, file, args]) =>
      async (box, call, mark) =>
        (await call(tool, args(mark))) && (() => box.read(file).includes(mark)),
  ),
  async (box, call, mark, writer) => {
    const own = `替换${writer}`;
    const replaced = await call("novel_replace", {
      book: own,
      action: "apply",
      find: "名字",
      replace: `${mark}名字`,
    });
    return replaced && (() => box.read(`novels/${own}/第01章.md`).includes(mark));
  },
  async (box, call, mark, writer) => {
    const own = `替换${writer}`;
    const marked = await call("novel_arrange", { book: own, action: "volume", chapter: 1, title: mark });
    const exported = marked && (await call("novel_export", { book: own, author: mark }));
    return exported && (() => box.read(exported.path).includes(`作者：${mark}\n\n${mark}`));
  },
  async (box, call, mark, writer) => {
    const novel_name = `整本${writer}`;
    const at = await call("get_progress", { novel_name });
    const piece = at && {
      chapter_no: at.next_chapter_no,
      start_cursor: at.next_cursor,
      end_cursor: at.next_cursor + 5,
    };
    const saved = piece && (await call("save_chapter", { novel_name, ...piece, clean_text: prose(mark) }));
    return saved && (() => box.read(`chapters/${novel_name}/${saved.clean_file}`).endsWith(prose(mark)));
  },
  async (box, call, mark) => {
    box.write(`novels/${mark}.txt`, `第一章\n\n${prose(mark)}`);
    const applied = await call("novel_split", { novel_name: mark, action: "apply", book: mark });
    return applied && (() => box.read(`novels/${mark}/第01章.md`).endsWith("完。\n"));
  },
  async (box, call, mark) => {
    const src = `${box.home}/${mark}`;
    box.write(`${src}/第1章.md`, prose(mark));
    await call("novel_import", { src, mode: "apply", move: true });
    await call("novel_baseline", { book: mark, action: "set", mode: "all" });
    const deleted = await call("novel_delete_book", { book: mark, action: "apply" });
    if (deleted) await call("novel_delete_book", { action: "restore", trashId: deleted.trashId });
    // Acknowledged or not, the text must be somewhere.
    return (files) => files.some((file) => file.endsWith("第1章.md") && box.read(file) === prose(mark));
  },
];

async function killWriters(t, round) {
  const box = new Sandbox(t).book("修改", Array(WRITERS).fill(prose("原稿")));
  for (let writer = 0; writer < WRITERS; writer++)
    box.book(`替换${writer}`, [prose("名字"), prose("也是名字")]);
  const proofs = [];
  const work = async (writer) => {
    const random = seeded(round * WRITERS + writer + 1).share;
    box.write(`novels/整本${writer}.txt`, prose("整本").repeat(20));
    let serial = 0;
    const write = async (call, kind) => {
      const mark = `稿${writer}x${serial++}号`;
      const proof = await WRITES[kind](box, call, mark, writer);
      if (proof) proofs.push({ kind, mark, proof });
    };
    for (let life = 0; life < KILLS / WRITERS; life++) {
      const { child, call, dead } = await start(box);
      // On a slow machine a long write would otherwise never be acknowledged.
      if (life === writer) for (const kind of WRITES.keys()) await write(call, kind);
      setTimeout(() => child.kill("SIGKILL"), random() * LONGEST_LIFE_MS);
      while (!child.killed) await write(call, Math.floor(random() * WRITES.length));
      await dead;
    }
  };
  await Promise.all(Array.from({ length: WRITERS }, (_, writer) => work(writer)));

  // The first call after a kill finishes whatever was half done.
  const last = await start(box);
  const { chapters } = await last.call("novel_chapters", { book, limit: 200 });
  for (const name of box.list("chapters/.inkline").filter((file) => file.endsWith(".pending")))
    await last.call("get_progress", { novel_name: name.replace(".pending", "") });
  const { issues } = await last.call("novel_diagnose", {});
  assert.ok(chapters.every((row) => row.modelWritten));
  const files = fs
    .readdirSync(box.home, { recursive: true })
    .map((file) => `${box.home}/${file}`)
    .filter((file) => fs.statSync(file).isFile());
  for (const { kind, mark, proof } of proofs)
    assert.ok(await proof(files, last.call), `write ${kind} of ${mark} is lost`);
  last.child.kill();
  await last.dead;
  for (const file of files.filter((file) => file.endsWith(".json")))
    assert.doesNotThrow(() => box.json(file), file);
  for (const file of files.filter((file) => /章\.md$|\.clean\.txt$/.test(file)))
    assert.match(box.read(file), /完。\n$/, file);
  for (let writer = 0; writer < WRITERS; writer++) {
    const [first, second] = [1, 2].map((number) => box.read(`novels/替换${writer}/${chapterFile(number)}`));
    assert.equal(second.replaceAll("也是", ""), first, "a replacement is half done");
  }
  for (const folder of box.list("chapters").filter((name) => name !== ".inkline")) {
    const pieces = box.read(`chapters/${folder}/index.jsonl`).trim().split("\n").length;
    assert.equal(
      box.list(`chapters/${folder}`).length,
      2 * pieces + 1,
      `the split of ${folder} is half done`,
    );
  }
  assert.deepEqual(box.list(`${DATA}/inkline/pending`), []);
  assert.deepEqual(
    issues.filter(({ level }) => level === "error"),
    [],
  );
}

for (let round = 0; round < ROUNDS; round++) {
  test(`after ${KILLS} kills every acknowledged write is there and nothing is half done`, (t) =>
    killWriters(t, round));
}

const CHAPTERS = 60;
const REARRANGEMENTS = [
  (pick) => ({ action: "move", chapter: pick(1, 20), after: pick(21, 40) }),
  (pick, mark) => ({ action: "insert", after: pick(0, 5), content: `${mark}。\n` }),
  (pick) => ({ action: "delete", chapter: pick(1, 5) }),
  (pick) => ({ action: "merge", chapter: pick(1, 5) }),
  (pick, mark) => ({ action: "retitle", chapter: pick(1, 40), title: mark }),
  (pick) => ({ action: "split", chapter: pick(41, 45), line: 10 }),
];

test("a kill leaves each rearrangement, renaming, deletion and restoring of a book all done or not begun", async (t) => {
  const box = new Sandbox(t);
  const random = seeded(7).share;
  const pick = (least, most) => least + Math.floor(random() * (most - least + 1));
  const originals = Array.from({ length: CHAPTERS }, (_, at) => `原稿${at + 1}号`);
  box.book(
    book,
    originals.map((mark, at) => `# 第${at + 1}章\n\n${prose(mark)}`),
  );
  const summaries = originals.map((summary, at) => ({ chapter: chapterFile(at + 1).slice(0, -3), summary }));
  box.write(`${DATA}/summaries/${book}.json`, { summaries });
  const checker = await start(box);
  const library = async () => {
    const [name] = box.list("novels");
    const texts = box.list(`novels/${name}`).map((file) => [file, box.read(`novels/${name}/${file}`)]);
    const summaries = [];
    for (let offset = name && 1; offset;) {
      const page = await checker.call("novel_summary", { book: name, offset });
      summaries.push(...page.summaries);
      offset = page.nextOffset;
    }
    return { name, texts, summaries };
  };
  const before = await library();
  assert.equal(before.summaries.length, CHAPTERS);

  let interrupted = 0;
  /** Returns whether the call changed the library. */
  const killDuring = async (tool, args) => {
    const [earlier, { child, call, dead }] = [await library(), await start(box)];
    const reply = call(tool, args);
    const isUnderWay = () => fs.existsSync(box.path(`${DATA}/inkline/pending/${earlier.name ?? book}`));
    const journal = box.path(`${DATA}/inkline/pending/${earlier.name ?? book}/journal.json`);
    const isTime = random() < 0.7 ? () => fs.existsSync(journal) : isUnderWay;
    let isDone = false;
    reply.then(() => (isDone = true));
    while (!isDone && !isTime()) await setImmediate();
    child.kill("SIGKILL");
    await dead;
    interrupted += box.list(`${DATA}/inkline/pending`).length;
    await checker.call("novel_books", {});
    return !isDeepStrictEqual(await library(), earlier);
  };

  for (let round = 0; round < 4 * REARRANGEMENTS.length; round++) {
    const args = REARRANGEMENTS[round % REARRANGEMENTS.length](pick, `新${round}`);
    if (!(await killDuring("novel_arrange", { book, ...args }))) continue;
    const { texts, summaries } = await library();
    for (const [at, [file, text]] of texts.entries()) {
      assert.ok(
        file.startsWith(chapterFile(at + 1).slice(0, -3)) && text.startsWith(`# 第${at + 1}章`),
        file,
      );
      const summary = summaries.find(({ chapter }) => file.startsWith(chapter))?.summary;
      assert.ok(!summary || text.includes(summary.split(" ")[0]), file);
    }
    if (!(await killDuring("novel_arrange", { book, action: "undo" })))
      await checker.call("novel_arrange", { book, action: "undo" });
    assert.deepEqual(await library(), before);
  }
  for (let round = 0; round < 6; round++) {
    if (await killDuring("novel_arrange", { book, action: "rename", title: "渡口新" })) {
      assert.deepEqual(await library(), { ...before, name: "渡口新" });
      await checker.call("novel_arrange", { book: "渡口新", action: "undo" });
    }
    if (!(await killDuring("novel_delete_book", { book, action: "apply" }))) continue;
    assert.deepEqual(
      [box.list("novels"), box.list(`${DATA}/summaries`), box.list(`${DATA}/inkline/books`)],
      [[], [], []],
    );
    const { trash } = await checker.call("novel_delete_book", { action: "list" });
    const restore = { action: "restore", trashId: trash.find((row) => !row.chapter).id };
    if (!(await killDuring("novel_delete_book", restore))) await checker.call("novel_delete_book", restore);
    assert.deepEqual(await library(), before);
  }
  assert.ok(interrupted > 10, `only ${interrupted} kills came in the middle of a change`);
});
