// Writes the fixtures of format version 2. It needs the binary of 36c8e1a, and `zip`:
//   INKLINE_BINARIES=<its folder> node tests/support/stored/write-version-2.js
// Marks that only the panel sets (a lock, a file left out, a daily goal) are put in its files as it puts them.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { SAMPLE, Sandbox } from "../sandbox.js";
import { bodyOf } from "../serial.js";
import { fixturePath, saveFixture } from "./fixture.js";

const TITLES = ["借伞", "还伞", "夜渡", "旧灯", "开船", "桐油", "大雾"];
const short = (at) => `${bodyOf(SAMPLE[at]).split("\n\n").slice(0, 4).join("\n\n")}\n`;
const own = (book, file) => `.novel-writer/inkline/books/${book}/${file}`;

function about(server, book) {
  const call = (tool, args) => server.call(tool, { book, ...args });
  async function append(chapter, line) {
    const { hash, path } = await call("novel_read", { chapter });
    const content = `${fs.readFileSync(path, "utf8")}\n${line}\n`;
    await call("novel_revise", { chapter, baseHash: hash, content });
  }
  return { call, append, arrange: (action, args) => call("novel_arrange", { action, ...args }) };
}

function amend(box, file, change) {
  const stored = box.json(file);
  change(stored);
  box.write(file, stored);
}

/** As the panel packs one: the library less what can be made again, with its name in the comment. */
function backUp(box) {
  const archive = fixturePath("version-2-backup.zip");
  const left = ["cache", "locks", "staging"].map((folder) => `.novel-writer/inkline/${folder}/*`);
  fs.rmSync(archive, { force: true });
  execFileSync("zip", ["-qrz1X", archive, "novels", ".novel-writer", "-x", ...left], {
    cwd: box.root,
    env: box.env,
    input: `Inkline backup of ${path.basename(box.root)}`,
  });
}

async function writeOldWork(box, server) {
  const { call, append, arrange } = about(server, "旧作");
  box.book(
    "旧作",
    [7, 8].map((at) => short(at)),
  );
  await append(2, "旧作添的一句。");
  await call("novel_summary", { action: "add", chapter: 2, summary: "旧作的摘要" });
  await call("novel_plot", { action: "add", chapter: 2, content: "旧作的伏笔" });
  await arrange("retitle", { chapter: 1, title: "通知" });
  backUp(box);
  await call("novel_delete_book", { action: "apply" });
}

async function writeRecords({ call }) {
  for (const [at, title] of TITLES.entries()) {
    const number = at + 1;
    await call("novel_summary", {
      action: "add",
      chapter: number,
      summary: `${title}的摘要`,
      keyEvents: [`${title}的事`],
    });
    await call("novel_outline", { action: "chapter", number, title: `${title}的方向` });
  }
  await call("novel_outline", { action: "hook", number: 4, body: "旧灯的钩子" });
  await call("novel_outline", { action: "character", role: "main", name: "小满", description: "回乡撑船" });
  await call("novel_outline", { action: "bible", content: "# 创作设定\n\n头一稿的设定：河上没有桥。\n" });
  await call("novel_outline", { action: "bible", content: "# 创作设定\n\n桥修了一半。\n" });
  await call("novel_summary", { action: "add", chapter: "1-3", summary: "头三章的摘要" });
  await call("novel_plot", {
    action: "add",
    content: "账本缺页",
    chapter: 2,
    dueChapter: 4,
    keywords: ["账本"],
    priority: "high",
  });
  await call("novel_plot", { action: "add", content: "桥何时通", chapter: "第1章", dueChapter: 20 });
  const { entries } = await call("novel_plot", { action: "add", content: "伞是谁的", chapter: 1 });
  await call("novel_plot", { action: "done", id: entries[0].id });
  await call("novel_plot", { action: "scan" });
  const card = (category, fields) => call("novel_settings", { action: "add", category, ...fields });
  await card("character", {
    name: "周伯",
    alias: ["老周"],
    firstSeen: 1,
    status: "第2章右腿骨折；死于第4章",
  });
  await card("location", { name: "杂货铺", description: "已关门" });
  await card("item", { name: "铜钥匙", owner: "小满", status: "丢了", lastSeen: 3 });
  await card("timeline", { day: "初一", event: "回到渡口", chapter: 1 });
  await card("worldview", { name: "河镇", bannedWords: ["手机"], recommended: { 手机: "书信" } });
  await call("novel_lexicon", { action: "add", term: "藤箱", avoid: ["行李箱"] });
  await call("novel_lexicon", { action: "add", scope: "global", term: "晌午" });
  await call("novel_baseline", {
    action: "set",
    mode: "custom",
    chapters: ["1", "2", "4"],
    voiceNote: "少用形容词",
    bannedPhrases: ["蓦然"],
    allowedPhrases: ["一丝"],
    targetChars: 2000,
  });
  await call("novel_style_report", { aiJudgment: "短句白描。" });
}

test("a library", async (t) => {
  const box = new Sandbox(t);
  const server = await box.connect();
  await writeOldWork(box, server);

  const ferry = about(server, "渡口");
  const { call, append, arrange } = ferry;
  TITLES.forEach((title, at) =>
    box.write(`novels/渡口/第0${at + 1}章${title}.md`, `# 第${at + 1}章 ${title}\n\n${short(at)}`),
  );
  await writeRecords(ferry);
  await server.call("novel_sentence_config", {
    action: "set",
    creationProfiles: { 渡口: { genre: "乡土", forbidden: "不写车祸" } },
  });
  for (const line of ["头一回添的。", "第二回添的。", "第三回添的。"]) await append(2, line);
  await append(6, "桐油添的一句。");
  await append(7, "大雾添的一句。");
  fs.appendFileSync(box.path("novels/渡口/第03章夜渡.md"), "\n在别处添的一句。\n");
  await arrange("volume", { chapter: 1, title: "上卷" });
  await arrange("volume", { chapter: 4, title: "下卷" });
  await call("novel_summary", { action: "add", chapter: "上卷", summary: "上卷的摘要" });
  await call("novel_new_chapter", { title: "月色", content: `${short(10)}\n她蓦然回头，蓦然笑了。\n` });
  await arrange("delete", { chapter: 6 });
  fs.rmSync(box.path("novels/渡口/第06章大雾.md"));
  await call("novel_chapters");
  const { items } = await call("novel_fix_plan", { chapter: 7 });
  await call("novel_fix_plan", { chapter: 7, action: "mark", itemId: items[0].id, state: "skip" });
  await call("novel_fix_plan", { chapter: 7, action: "mark", itemId: items[1].id, state: "done" });
  await arrange("publish", { chapter: 1 });
  amend(box, own("渡口", "contents.json"), ({ chapters }) => (chapters[2].locked = true));
  amend(box, own("渡口", "book.json"), (settings) =>
    Object.assign(settings, { dailyGoal: 3000, author: "河生" }),
  );
  await arrange("retitle", { chapter: 5, title: "起锚" });
  await call("novel_replace", { action: "apply", find: "第三回添的", replace: "末一回添的" });
  await call("novel_chapters");
  saveFixture(box, "version-2");
});

test("a project folder", async (t) => {
  const box = new Sandbox(t);
  box.root = path.join(box.home, "河湾");
  TITLES.slice(0, 4).forEach((title, at) => box.write(`正文/第${at + 1}章 ${title}.md`, SAMPLE[at]));
  box.write("大纲.md", "# 大纲\n\n- 回乡\n- 撑船\n");
  const { call, append, arrange } = about(await box.connect(), "河湾");
  await append(2, "河湾添的一句。");
  await call("novel_summary", { action: "add", chapter: 2, summary: "还伞的摘要" });
  await call("novel_outline", { action: "chapter", number: 3, title: "夜渡的方向" });
  await arrange("publish", { chapter: 1 });
  box.write("正文/第5章 废稿.md", SAMPLE[4]);
  amend(box, own("河湾", "place.json"), (place) => place.left.push("第5章 废稿.md"));
  await call("novel_chapters");
  saveFixture(box, "version-2-project");
});
