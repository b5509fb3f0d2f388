// Typing that no file holds yet when the window is closed, or killed.
import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { append, book, FILE, open, openChapter } from "../support/editor.js";
import { eventually, SAMPLE } from "../support/sandbox.js";
import { KEYS, Window } from "../support/window.js";

/** The web view writes its storage half a second after a keystroke. */
const STORED_MS = 3000;
const valueOf = async (window, name) => window.run((field) => field.value, await window.control(name));
const rulesOf = (box) => box.json(`.novel-writer/inkline/books/${book}/book.json`);

test("what was typed just before the window was closed is saved", async (t) => {
  const { box, window } = await openChapter(t);
  await append(window, "关窗前写的。");
  await window.quit();

  const second = await Window.open(box);
  await eventually(() => box.read(FILE) === `${SAMPLE[11]}关窗前写的。`);
  await second.type("每日目标", "3000");
  await second.quit();

  const third = await Window.open(box);
  await eventually(() => rulesOf(box).dailyGoal === 3000);
  await third.click("六维与容差");
  await third.type("句法复杂度可高百分之几", "7");
  await third.quit();

  await Window.open(box);
  await eventually(() => box.json(box.state).styleTolerance.complexity.high === 7);
});

test("a chapter, a card, a title and a trial text outlive a kill", async (t) => {
  const { box, window } = await openChapter(t);
  fs.chmodSync(box.path(FILE), 0o444);
  await append(window, "崩溃前写的。");
  await window.sees("只读", "main .note");
  for (const control of ["试一段", "正文"]) await window.click(control);
  await window.insert("试着写的。");
  for (const control of ["资料", "添加"]) await window.click(control);
  await window.insert("三婶");
  window.xdotool("key", "Escape");
  await window.sees("「新的人物」还没有保存");
  for (const control of ["章节", "调整：第 3 章", "改标题"]) await window.click(control);
  await window.type("标题", "想了很久的题目");
  await sleep(STORED_MS);
  await window.kill();

  fs.chmodSync(box.path(FILE), 0o644);
  const second = await Window.open(box);
  await eventually(() => box.read(FILE) === `${SAMPLE[11]}崩溃前写的。`);
  await second.click("接着改");
  await second.click("保存");
  await second.sees("已保存", ".status");
  await second.click("资料");
  await second.sees("三婶", "main");
  await second.click("试一段");
  await second.sees("试着写的。", ".cm-content");
  for (const control of ["章节", "调整：第 3 章", "改标题"]) await second.click(control);
  assert.equal(await valueOf(second, "标题"), "想了很久的题目");
});

test("a title is kept through Esc, for its own chapter, and given up by 取消 or once it is used", async (t) => {
  const { window } = await open(t);
  const retitle = async (number) => {
    for (const control of [`调整：第 ${number} 章`, "改标题"]) await window.click(control);
    return valueOf(window, "标题");
  };
  await window.click("章节");
  const title = await retitle(3);
  await window.type("标题", "半个题");
  window.xdotool("key", "Escape");
  await eventually(async () => !(await window.text("dialog")));
  assert.notEqual(await retitle(4), "半个题");
  await window.click("取消");
  assert.equal(await retitle(3), "半个题");
  await window.click("取消");
  assert.equal(await retitle(3), title);
  await window.click("取消");

  await window.click("新建一章");
  await window.type("标题", `开船${KEYS.enter}`);
  await window.sees("开船", "h1");
  for (const control of ["章节", "新建一章"]) await window.click(control);
  assert.equal(await valueOf(window, "标题"), "");
});
