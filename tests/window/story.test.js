import assert from "node:assert/strict";
import test from "node:test";
import { eventually, Sandbox } from "../support/sandbox.js";
import { Window } from "../support/window.js";

const book = "渡口";

test("records edited in the panel reach the model's brief, and a search opens its chapter", async (t) => {
  const box = new Sandbox(t).book(book);
  const [window, { call }] = [await Window.open(box), await box.connect()];
  const add = async (noun, fields) => {
    await window.click(`添加${noun}`);
    for (const [label, text] of Object.entries(fields)) await window.type(label, text);
    await window.click("保存");
    await window.control("修改");
  };
  await window.click("资料");
  await add("人物", { 名字: "小满", 说明: "回乡的女儿" });
  await window.click("修改");
  await call("novel_settings", { book, action: "update", name: "小满", notes: "左撇子" });
  await window.type("性格", "嘴硬");
  await window.click("保存");
  await window.click("伏笔");
  await add("伏笔", { 内容: "箱子掉下的轮子", 埋在第几章: "1" });
  await window.click("摘要");
  await add("摘要", { 章: "14", 摘要: "桥通了。" });
  await window.click("大纲");
  await window.type("剧情大纲", "- 15 小满回城");
  await window.click("用语");
  await window.type("禁用语", "手机");
  await window.click("图表");
  await window.sees("未回收的伏笔");
  for (const part of [
    "小满：回乡的女儿；嘴硬；左撇子",
    "箱子掉下的轮子（已隔 14 章）",
    "第14章：桥通了。",
    "小满回城",
    "手机",
  ]) {
    await eventually(async () => (await call("novel_chapter_brief", { book })).text.includes(part), part);
  }

  await window.click("人物与设定");
  await window.click("删除");
  await window.sees("还没有人物");
  await window.click("撤销");
  await window.sees("左撇子");
  await window.click("搜索");
  await window.type("在全书里搜索", "班车只到桥头");
  await window.click("班车只到桥头。");
  await window.sees("第 1 章", "h1");
});

test("a change of wording in the panel keeps what a model set meanwhile", async (t) => {
  const box = new Sandbox(t).book(book);
  const [window, { call }] = [await Window.open(box), await box.connect()];
  for (const control of ["资料", "用语"]) await window.click(control);
  await call("novel_baseline", { book, action: "set", targetChars: 2300 });
  await eventually(
    async () => (await window.run(() => document.querySelector("input[type=number]").value)) === "2300",
    "the model's target",
  );
  await window.type("禁用语", "手机");
  await window.click("图表");
  await eventually(
    async () => /禁用语：手机\s+每章目标：2300 字/.test((await call("novel_baseline", { book })).text),
    "both changes",
  );
});

test("a deleted book waits in the trash until it is restored or purged", async (t) => {
  const box = new Sandbox(t).book(book);
  const window = await Window.open(box);
  const remove = async () => {
    for (const control of ["总览", "删除", "移入回收站"]) await window.click(control);
    await window.sees("书库里还没有书");
    await window.click("资料");
  };
  await remove();
  await window.click("恢复");
  await window.sees("人物与设定");
  assert.equal(box.list(`novels/${book}`).length, 14);
  await remove();
  await window.click("彻底删除");
  await window.sees("再也找不回来", "dialog");
  await window.click("彻底删除");
  await window.sees("回收站是空的");
  assert.deepEqual(box.list(".novel-writer/trash"), []);
});
