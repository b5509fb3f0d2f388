import assert from "node:assert/strict";
import test from "node:test";
import { eventually, SAMPLE, Sandbox } from "../support/sandbox.js";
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

test("a hurried author's rows are kept as typed, once", async (t) => {
  const box = new Sandbox(t).book(book);
  const window = await Window.open(box);
  const stored = (kind) => box.json(`.novel-writer/inkline/books/${book}/records/${kind}.json`).rows;
  const add = async (noun, fields) => {
    await window.click(`添加${noun}`);
    for (const [label, text] of Object.entries(fields)) await window.type(label, text);
    await window.doubleClick("保存");
    await eventually(async () => (await window.text("dialog")) === "");
  };
  await window.click("资料");
  await window.click("从正文里找人物");
  await window.click("三婶");
  await window.doubleClick("添加这");
  const names = await eventually(() => stored("characters").map(({ name }) => name));
  const aliasOf = (wanted) => stored("characters").find(({ name }) => name === wanted).alias;
  assert.deepEqual(
    [aliasOf("陈小满"), names.includes("小满"), names.includes("三婶")],
    [["小满"], false, true],
  );
  await add("人物", { 名字: "周伯", 别名: "老周 摆渡周", 现状: "死于第 3 章" });
  assert.deepEqual(stored("characters").at(-1).alias, ["老周", "摆渡周"]);
  await window.doubleClick("删除");
  await window.sees("已删除");
  await window.choose("哪一张表", "时间点");
  for (const 事件 of ["到渡口", "见三婶"]) await add("时间点", { 时间: "初一", 事件 });
  assert.deepEqual([stored("characters").length, stored("timeline").length], [names.length, 2]);
  await window.click("伏笔");
  await add("伏笔", { 内容: "小满的箱子掉了一个轮子" });
  await window.sees("关键词 轮子");
  assert.equal(stored("threads").length, 1);
  await window.click("摘要");
  await add("摘要", { 章: "1", 摘要: "回乡。", 关键事件: "下了车，淋了雨" });
  assert.deepEqual(stored("summaries")[0].keyEvents, ["下了车，淋了雨"]);
  await window.click("用语");
  await add("必用词", { 词: "藤箱", 别写成: "行李箱" });

  const { text } = await (await box.connect()).call("novel_chapter_brief", { book });
  await window.click("模型会读到什么");
  await window.sees("藤箱（不要写成行李箱）");
  const bare = (words) => words.replace(/[\s【】]/g, "");
  assert.equal(bare(await window.text("article")), bare(text.match(/<content>(.*)<\/content>/s)[1]));
  await window.choose("平时最多", "8000 字");
  await eventually(() => box.json(`.novel-writer/inkline/books/${book}/book.json`).briefChars === 8000);

  box.write(`novels/${book}/第04章.md`, `${SAMPLE[3]}老周推开门。\n`);
  await window.click("章节");
  await window.click("第 4 章");
  await window.sees("周伯已经死了（死于第 3 章）");
});

test("an outline that changes elsewhere while it is typed in loses neither version", async (t) => {
  const box = new Sandbox(t).book(book);
  const file = box.write(`novels/创作资料/${book}/剧情大纲.md`, "- 1 回乡\n");
  const window = await Window.open(box);
  const { call } = await box.connect();
  const logged = async () => {
    const texts = [];
    for (const { id } of (await call("novel_changes", { book })).changes) {
      const { hunks } = await call("novel_changes", { book, action: "show", id });
      texts.push(...hunks.map(({ after }) => after));
    }
    return texts.join("\n");
  };
  for (const control of ["资料", "大纲"]) await window.click(control);
  await window.type("剧情大纲", "- 2 我写的");
  box.write(file, "- 2 别处写的\n");
  await window.click("总览");
  for (const words of ["我写的", "别处写的"])
    await eventually(async () => (await logged()).includes(words), words);
  assert.match(box.read(file), /别处写的/);
});

test("a search is highlighted, reaches every hit, and is still there after one is opened", async (t) => {
  const box = new Sandbox(t).book(
    book,
    SAMPLE.map((text, at) => text + `铜铃响了第${at + 1}遍。\n`.repeat(9)),
  );
  const window = await Window.open(box);
  for (const control of ["资料", "搜索"]) await window.click(control);
  await window.type("在全书里搜索", "铜铃");
  for (const left of [76, 26]) await window.click(`显示更多（还有 ${left} 处）`);
  await eventually(() => window.run(() => document.querySelectorAll("li mark").length === 126));
  await window.click("铜铃响了第14遍。", -1);
  await window.sees("铜铃", ".cm-content mark");
  await window.click("‹ 返回搜索");
  await window.sees("共 126 句");
  await window.type("在全书里搜索", "小满的箱子是怎么坏的");
  await window.sees("相关的有");
  const marked = () => [...document.querySelectorAll("li:first-child mark")].map((mark) => mark.textContent);
  await eventually(async () => (await window.run(marked)).includes("箱子"));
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

test("a double-click that closes a dialog reaches nothing beneath it", async (t) => {
  const window = await Window.open(new Sandbox(t).book(book));
  await window.sees("偏离你的文风");
  await window.click("删除");
  await window.sees("移入回收站", "dialog");
  await window.run(() => {
    const seen = (globalThis.seen = { releases: 0, beneath: [] });
    addEventListener("mouseup", () => (seen.releases += 1), { capture: true });
    for (const type of ["mousedown", "click"])
      document.querySelector("main").addEventListener(type, ({ target }) => {
        if (!target.closest("dialog")) seen.beneath.push(type);
      });
  });
  await window.doubleClick("取消");
  await eventually(() => window.run(() => globalThis.seen.releases === 2));
  assert.deepEqual(await window.run(() => globalThis.seen.beneath), []);
});

test("a card's facts lead to their lines, and what a rewrite outdates is mended in 资料", async (t) => {
  const box = new Sandbox(t).book(book);
  const rewrite = (ending) => box.write(`novels/${book}/第03章.md`, `${SAMPLE[2]}\n${ending}\n`);
  rewrite("阿蒲把账本塞进了怀里。");
  const [window, { call }] = [await Window.open(box), await box.connect()];
  const facts = [{ about: "阿蒲", text: "藏着账本", quote: "把账本塞进了怀里" }];
  const planted = [{ content: "掌柜是内鬼", secretUntil: 30 }];
  await call("novel_record", { book, chapter: 3, summary: "阿蒲偷走账本。", facts, planted });
  await window.click("资料");
  await window.click("1 条事实");
  await window.click("藏着账本");
  await window.sees("第 3 章", "h1");
  await window.sees("把账本塞进了怀里", "mark");

  rewrite("阿蒲把账本掖到腰带底下。");
  await window.click("资料");
  await window.click("伏笔");
  await window.sees("掌柜是内鬼");
  await window.click("过时的 2");
  await window.click("仍然对");
  await window.sees("过时的 1");
  await window.click("重选原文");
  await window.type("那一句", "把账本掖到腰带底下");
  await window.click("保存");
  await window.sees("没有过时的记录");
  const brief = await call("novel_chapter_brief", { book, plan: "阿蒲" });
  assert.deepEqual(brief.stale, []);
  assert.match(brief.text, /偷走账本.*藏着账本/s);
  await window.click("大纲");
  await window.choose("哪一份资料", "创作状态卡");
  await window.sees("已写到第 14 章");
});
