// Backups that nobody asked for, made by the servers.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import fs from "node:fs";
import test from "node:test";
import { LINUX_ONLY } from "../support/platform.js";
import { chapterFile, eventually, recordFile, SAMPLE, Sandbox, withBook } from "../support/sandbox.js";

const book = "渡口";
const NOTE = { book, action: "add", chapter: 1, summary: "回乡。" };

const archives = (box, folder = box.backups) =>
  box
    .list(folder)
    .filter((name) => name.endsWith(".zip"))
    .map((name) => `${folder}/${name}`);
const unzip = (...args) => execFileSync("unzip", args, { encoding: "utf8", env: { LANG: "C.UTF-8" } });
const entry = (archive, path) => unzip("-p", archive, path);

async function write(box, args = NOTE, tool = "novel_summary") {
  const { code, stderr } = await box.run("call", tool, JSON.stringify(args));
  assert.equal(code, 0, stderr);
}

function makeStale(box) {
  const then = new Date(Date.now() - 5 * 3_600_000);
  for (const archive of archives(box)) fs.utimesSync(archive, then, then);
}

test("a first write is backed up in the user's data folder, and a read is not", LINUX_ONLY, async (t) => {
  const box = new Sandbox(t).book(book);
  delete box.env.INKLINE_DATA;
  const folder = `${box.home}/.local/share/inkline/backups`;
  await write(box, { book, chapter: 1 }, "novel_read");
  await write(box, { book, find: "雨", replace: "雪" }, "novel_replace");
  assert.deepEqual(archives(box, folder), []);
  assert.match((await box.run("call", "novel_diagnose")).stdout, /备份：还没有/);

  await write(box, { creationProfiles: { [book]: { genre: "悬疑" } } }, "novel_sentence_config");
  const [archive, ...more] = archives(box, folder);
  assert.deepEqual(more, []);
  assert.equal(entry(archive, `novels/${book}/${chapterFile(14)}`), SAMPLE[13]);
  assert.match(entry(archive, "创作要求.json"), /悬疑/);
  assert.doesNotMatch(unzip("-Z1", archive), /inkline\/(cache|locks|staging|pending)/);
  assert.match((await box.run("call", "novel_diagnose")).stdout, new RegExp(`上次是 20.*，在 ${folder}`));
});

for (const flags of [[], ["--attach"]]) {
  test(`a server [${flags}] backs up while it runs, and before it leaves`, async (t) => {
    const box = new Sandbox(t).book(book);
    const args = ["--root", box.root, ...flags];
    await (await box.connect({ args })).call("novel_summary", NOTE);
    await eventually(() => archives(box).length === 1);

    fs.rmSync(box.backups, { recursive: true });
    const hurried = await box.connect({ args });
    await hurried.call("novel_summary", NOTE);
    await hurried.client.close();
    await eventually(() => archives(box).length === 1);
  });
}

test("a server that its client ends by a signal backs up first", LINUX_ONLY, async (t) => {
  const { box, server } = await withBook(t);
  await server.call("novel_summary", NOTE);
  process.kill(server.pid, "SIGTERM");
  await eventually(() => archives(box).length === 1);
  await eventually(() => !fs.existsSync(`/proc/${server.pid}`));
});

test("many writers make one archive, and later writes leave it alone", async (t) => {
  const box = new Sandbox(t).book(book);
  await Promise.all([1, 2, 3, 4].map((chapter) => write(box, { ...NOTE, chapter })));
  const made = () => box.list(box.backups).map((name) => fs.statSync(`${box.backups}/${name}`).mtimeMs);
  const first = made();
  assert.equal(first.length, 1);
  await write(box);
  assert.deepEqual(made(), first);
});

test("an archive gives way to one with more, and never to one with less", LINUX_ONLY, async (t) => {
  const chapter = `novels/${book}/${chapterFile(2)}`;
  const losses = {
    "the book": (box) => fs.rmSync(box.path(`novels/${book}`), { recursive: true }),
    "a chapter": (box) => fs.rmSync(box.path(chapter)),
    "its text": (box) => box.write(chapter, ""),
    "its bytes": (box) => box.write(chapter, Buffer.alloc(Buffer.byteLength(SAMPLE[1]))),
    "the records": (box) => fs.rmSync(box.path(recordFile("summaries"))),
  };
  for (const [lost, lose] of Object.entries(losses)) {
    const box = new Sandbox(t).book(book);
    const writeOn = (content) => {
      makeStale(box);
      return write(box, { book: "山", content }, "novel_new_chapter");
    };
    await write(box);
    await writeOn("雨停了。");
    const [good, ...more] = archives(box);
    assert.deepEqual(more, []);
    assert.match(entry(good, "novels/山/*"), /雨停了/);
    const bytes = fs.readFileSync(good);

    lose(box);
    await writeOn(SAMPLE.join("").replaceAll("# ", ""));
    assert.equal(archives(box).length, 2, lost);
    assert.deepEqual(fs.readFileSync(good), bytes, lost);
  }
});

test("pruning keeps the last archive that has a book", async (t) => {
  const box = new Sandbox(t).book(book).book("山", SAMPLE.slice(0, 1));
  const datedAs = (archive, day) => archive.replace(/\d{4}-\d\d-\d\d\.zip$/, `2020-03-${day}.zip`);
  const backUpOn = async (...days) => {
    await write(box);
    const made = archives(box).at(-1);
    for (const day of days) fs.copyFileSync(made, datedAs(made, day));
    fs.rmSync(made);
  };
  await backUpOn(10, 11, 12);
  fs.rmSync(box.path("novels/山"), { recursive: true });
  await backUpOn(13, 14, 15, 16, 17, 18, 19, 20);
  await write(box);
  const days = archives(box).map((archive) => Number(archive.slice(-6, -4)));
  assert.deepEqual(days.slice(0, -1), [10, 12, 15, 16, 17, 18, 19, 20]);
});

test("a kill leaves no archive, and the next write makes one", LINUX_ONLY, async (t) => {
  const { box, server } = await withBook(t);
  const slowToPack = box.write("novels/整本.txt", randomBytes(30_000_000));
  await server.call("novel_summary", NOTE);
  await eventually(() => box.list(box.backups).length);
  process.kill(server.pid, "SIGKILL");
  await server.client.close();
  assert.deepEqual(archives(box), []);
  fs.rmSync(slowToPack);
  await write(box);
  assert.match(unzip("-t", ...archives(box)), /No errors/);
});

test("a book that is rearranged during the packing is whole in the archive", LINUX_ONLY, async (t) => {
  const { box, server, call } = await withBook(t);
  box.write("novels/整本.txt", randomBytes(30_000_000));
  await server.call("novel_summary", NOTE);
  await eventually(() => box.list(box.backups).length);
  await call("novel_arrange", { action: "delete", chapter: 1 });
  const archive = await eventually(() => archives(box)[0]);
  execFileSync("unzip", ["-q", archive, "-d", `${box.home}/unpacked`], { env: box.env });
  const unpacked = await box.connect({ args: ["--root", `${box.home}/unpacked`] });
  const { total, warnings } = await unpacked.call("novel_chapters", { book });
  assert.deepEqual([total, warnings], [box.list(`${box.home}/unpacked/novels/${book}`).length, undefined]);
});

test("a project's notes and a file with a name in GBK are in the archive", LINUX_ONLY, async (t) => {
  const box = new Sandbox(t);
  fs.rmdirSync(box.path("novels"));
  SAMPLE.slice(0, 3).forEach((text, at) => box.write(`${book}/正文/${chapterFile(at + 1)}`, text));
  box.write("设定/人物.md", "阿蒲管账。");
  box.write("chapters/说明.txt", "");
  fs.writeFileSync(Buffer.concat([Buffer.from(box.path("chapters") + "/"), Buffer.of(0xb6, 0xc9)]), "旧稿");
  await write(box);
  const [archive] = archives(box);
  assert.equal(entry(archive, `${book}/正文/${chapterFile(3)}`), SAMPLE[2]);
  assert.equal(entry(archive, "设定/人物.md"), "阿蒲管账。");
  assert.equal(entry(archive, "chapters/%b6%c9"), "旧稿");
});

test("a backup that fails, or that the author turned off, is named by 诊断", async (t) => {
  for (const [isOff, title] of [
    [false, /上次备份出了问题.*不见了/],
    [true, /备份已停用/],
  ]) {
    const { box, server } = await withBook(t);
    box.write(box.state, { backupFolder: isOff ? null : "没接上的盘" });
    await write(box);
    assert.match((await server.call("novel_diagnose")).text, title);
    assert.deepEqual(archives(box), []);
  }
});
