import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import test from "node:test";
import { chapterFile, eventually, SAMPLE, Sandbox } from "../support/sandbox.js";
import { KEYS, Window } from "../support/window.js";

const book = "渡口";
const FILE = `novels/${book}/第12章.md`;

async function open(t) {
  const box = new Sandbox(t).book(book);
  box.write(`.novel-writer/baseline/${book}.json`, {
    mode: "custom",
    chapters: SAMPLE.slice(0, 10).map((_, at) => chapterFile(at + 1)),
  });
  return { box, window: await Window.open(box) };
}

async function openChapter(t) {
  const { box, window } = await open(t);
  await window.click("章节");
  await window.click("第 12 章");
  await window.sees("处可以改");
  return { box, window };
}

async function append(window, text) {
  await window.click("编辑");
  await window.sees("正在编辑");
  await window.press(KEYS.end, KEYS.control);
  await window.insert(text);
  await window.sees(text, ".cm-content");
}

test("findings are the ones a model gets; they are underlined, stepped through and dismissed", async (t) => {
  const { box, window } = await openChapter(t);
  const { call } = await box.connect();
  const places = async () =>
    (await call("novel_style_check", { book, chapter: 12 })).findings.flatMap((finding) => finding.places);
  await window.sees("偏离了你的文风");
  for (const { title, detail } of (await call("novel_style_check", { book, chapter: 12 })).findings) {
    await window.sees(title, "aside");
    await window.sees(detail, "aside");
  }
  await window.press(KEYS.f8);
  await window.sees("陷入了沉思", ".fault.current");
  const id = await window.run(() => document.querySelector(".fault.current").dataset.id);
  assert.ok((await places()).some((place) => place.id === id));
  await window.click("忽略这一处");
  await window.sees("恢复已忽略的 1 处");
  assert.ok((await places()).every((place) => place.id !== id));
  await window.click("复制修改清单给模型");
  await window.sees("已复制");
  await window.click("锁定");
  await window.control("解锁");
  await assert.rejects(call("novel_revise", { book, chapter: 12, baseHash: "x", content: "雨" }), /锁定/);
});

test("an edit is checked as the author pauses, saved with history, compared and restored", async (t) => {
  const { box, window } = await openChapter(t);
  await append(window, "“别开门。”这四个字很轻。");
  await window.sees("写的是 4 个字，实际是 3 个", "aside");
  await window.click("保存");
  await eventually(() => box.read(FILE) === `${SAMPLE[11]}“别开门。”这四个字很轻。`);
  await window.click("历史");
  await window.sees("这四个字很轻", ".changes ins");
  await window.click("恢复到这个版本");
  await window.sees("你写的");
  assert.equal(box.read(FILE), SAMPLE[11]);
  await window.click("正文");
  await append(window, "走开之前没有点保存。");
  await window.click("总览");
  await eventually(() => box.read(FILE).endsWith("走开之前没有点保存。"));
});

test("an outside change while editing loses neither version", async (t) => {
  const { box, window } = await openChapter(t);
  const history = box.path(`.novel-writer/inkline/books/${book}/history`);
  const wordCounts = () =>
    box.json(`${history}/${box.list(history)[0]}/index.json`).revisions.map((kept) => kept.wordCount);
  const isKept = (text) => wordCounts().includes(text.replace(/^#.*|\s/g, "").length);
  for (const [round, choice] of ["用我的", "用别处改的"].entries()) {
    const [mine, theirs] = [`我写的${round}。`, `别处写的${round}。`];
    const draft = box.read(FILE) + mine;
    await append(window, mine);
    box.write(FILE, SAMPLE[11] + theirs);
    await window.sees("刚在别处被改动了");
    await window.click("保存");
    await window.click(choice);
    await window.control("编辑");
    await window.sees([mine, theirs][round], ".cm-content");
    assert.ok(box.read(FILE).endsWith([mine, theirs][round]) && isKept([SAMPLE[11] + theirs, draft][round]));
  }
});

test("an edit is saved though its file was retitled or deleted meanwhile", async (t) => {
  const { box, window } = await openChapter(t);
  const retitled = `novels/${book}/第12章 夜航.md`;
  await append(window, "改名前写的。");
  fs.renameSync(box.path(FILE), box.path(retitled));
  await window.click("章节");
  await eventually(() => box.read(retitled) === `${SAMPLE[11]}改名前写的。`);
  assert.equal(box.list(`novels/${book}`).length, SAMPLE.length);

  await window.sees("夜航");
  await window.click("第 12 章");
  await window.sees("处可以改");
  await append(window, "删除前写的。");
  fs.rmSync(box.path(retitled));
  await window.sees("刚在别处被改动了");
  await window.click("保存");
  await eventually(() => box.read(retitled) === `${SAMPLE[11]}改名前写的。删除前写的。`);
});

test("pasted text is judged with no client at all", async (t) => {
  const { window } = await open(t);
  await window.click("试一段");
  await window.click("正文");
  await window.insert(SAMPLE[12].replace(/^#.*|\n/g, ""));
  await window.sees("偏离了你的文风");
  await window.sees("套话堆砌", "aside");
});

test("a new book gets a new chapter, and a book is exported as TXT and EPUB", async (t) => {
  const { box, window } = await open(t);
  for (const format of ["TXT", "EPUB"]) {
    await window.click(`导出 ${format}`);
    await window.answerDialog("导出全书", `${box.home}/out.${format.toLowerCase()}`);
    await eventually(() => fs.existsSync(`${box.home}/out.${format.toLowerCase()}`));
  }
  const letters = (text) => text.replace(/第\d+章|[\s#]/g, "");
  assert.equal(letters(box.read(`${box.home}/out.txt`)), letters(SAMPLE.join("")));
  assert.match(
    execFileSync("unzip", ["-p", `${box.home}/out.epub`, "OEBPS/part13.xhtml"], { encoding: "utf8" }),
    /<h2>第14章 新的征程<\/h2><p>/,
  );

  await window.click("新建一本书");
  await window.type("书名", book);
  await window.click("新建");
  await window.sees("已经有一本《渡口》了", "dialog");
  await window.type("书名", "新书");
  await window.click("新建");
  await window.click("新建一章");
  await window.type("标题", "开头");
  await window.click("新建");
  await window.sees("第 1 章 开头", "h1");
  assert.equal(box.read("novels/新书/第01章开头.md"), "# 开头\n");
});

test("markup in a title or a chapter shows as text", async (t) => {
  const box = new Sandbox(t);
  const markup = `<script>document.title="x"</script><img src=x onerror="document.title='x'">`;
  const title = "<img src=x onerror=alert(1)>";
  box.book(title, [`# <script>alert(1)</script>\n\n${markup}\n${SAMPLE[0].slice(6)}`]);
  const window = await Window.open(box);
  const isInert = async () =>
    assert.equal(await window.run(() => document.querySelectorAll("body img[src], body script").length), 0);
  await window.sees(title, "h1");
  await isInert();
  await window.click("章节");
  await window.sees("<script>alert(1)</script>");
  await window.click("第 1 章");
  await window.sees(markup, ".cm-content");
  await isInert();
});
