import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { append, book, edit, FILE, open, openChapter } from "../support/editor.js";
import { eventually, SAMPLE, Sandbox } from "../support/sandbox.js";
import { KEYS, Window } from "../support/window.js";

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
  await window.click("完成");
  await eventually(() => box.read(FILE) === `${SAMPLE[11]}“别开门。”这四个字很轻。`);
  await window.click("历史");
  await window.sees("这四个字很轻", ".changes ins");
  await window.click("旧版本");
  await window.doubleClick("恢复到这个版本");
  await window.sees("你写的");
  await window.sees("已恢复", ".status");
  assert.equal(box.read(FILE), SAMPLE[11]);
  await window.click("正文");
  await append(window, "刚写完就走开。");
  await window.click("总览");
  await eventually(() => box.read(FILE).endsWith("刚写完就走开。"));
});

test("an edit is saved though its file was retitled, and kept though it was deleted", async (t) => {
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
  await edit(window);
  fs.rmSync(box.path(retitled));
  await window.sees("第12章", "h1");
  await window.insert("删除后写的。");
  await window.click("存为新的一章");
  await eventually(() => box.read(`novels/${book}/第15章找回的文字.md`).endsWith("改名前写的。删除后写的。"));
});

test("pasted text is judged with no client at all", async (t) => {
  const { window } = await open(t);
  await window.click("试一段");
  await window.click("正文");
  await window.insert(SAMPLE[12].replace(/^#.*|\n/g, ""));
  await window.sees("偏离了你的文风");
  await window.sees("套话堆砌", "aside");
  await window.click("清空");
  await window.sees("还没有文字");
  await window.click("撤销");
  await window.sees("套话堆砌", "aside");
});

test("a new book gets a new chapter, in which typing starts under the title", async (t) => {
  const { box, window } = await open(t);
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
  await window.sees("正在编辑");
  await window.insert("雨停了。");
  await window.sees("正在编辑 · 4 字");
  await eventually(() => box.read("novels/新书/第01章开头.md") === "# 开头\n雨停了。");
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
