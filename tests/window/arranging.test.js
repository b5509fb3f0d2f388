import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { eventually, SAMPLE, Sandbox } from "../support/sandbox.js";
import { withSerial } from "../support/serial.js";
import { KEYS, Window } from "../support/window.js";

async function openList(t) {
  const serial = await withSerial(t);
  const window = await Window.open(serial.box);
  await window.click("章节");
  await window.sees("开船");
  const shows = async (titles) => {
    const listed = () =>
      [...document.querySelectorAll("[data-chapter] .prose")].map((row) => row.textContent);
    const shown = async () => (await window.run(listed)).map((name) => name.replace(/^第 \d+ 章\s/, ""));
    await eventually(async () => (await shown()).join(" ") === titles, titles);
  };
  const pick = async (number, item) => {
    await window.click(`调整：第 ${number} 章`);
    await window.click(item);
  };
  const answer = async (label, text) => {
    await window.type(label, text);
    await window.click("确定");
  };
  return { serial, window, shows, pick, answer };
}

test("a row's menu inserts, retitles, deletes and marks a volume that folds; a double 撤销 is one", async (t) => {
  const { serial, window, shows, pick, answer } = await openList(t);
  await pick(2, "在后面插入一章");
  await answer("标题", "插曲");
  await shows("借伞 还伞 插曲 夜渡 旧灯 开船");
  await pick(1, "改标题");
  await answer("标题", "风雪");
  await shows("风雪 还伞 插曲 夜渡 旧灯 开船");
  await pick(4, "从这一章起分卷");
  await answer("卷名", "第二卷 云涌");
  await window.click("▾");
  await shows("风雪 还伞 插曲");
  await window.click("▸");
  await pick(2, "移到回收站");
  await shows("风雪 插曲 夜渡 旧灯 开船");

  window.xdotool("mousemove", ...(await window.centreOf("撤销")), "click", "--repeat", 2, "--delay", 120, 1);
  await shows("风雪 还伞 插曲 夜渡 旧灯 开船");
  await window.sees("第二卷 云涌");
  await serial.assertRecordsOn({ 借伞: 1, 还伞: 2, 夜渡: 4 });
});

test("a chapter is dragged, or moved by keys, and the book is renamed", async (t) => {
  const { serial, window, shows, answer } = await openList(t);
  const [from, [x, y]] = [await window.centreOf("第 1 章"), await window.centreOf("第 3 章")];
  window.xdotool("mousemove", ...from, "mousedown", 1, "mousemove", x, y, "sleep", 0.2);
  window.xdotool("mousemove", x, y + 12, "sleep", 0.2, "mouseup", 1);
  await shows("还伞 夜渡 借伞 旧灯 开船");

  await window.run((row) => row.focus(), await window.control("第 5 章"));
  await window.press(KEYS.up, KEYS.alt);
  await shows("还伞 夜渡 借伞 开船 旧灯");
  await window.press(KEYS.up, KEYS.alt);
  await shows("还伞 夜渡 开船 借伞 旧灯");

  await window.click("改书名");
  await answer("书名", "白鹭渡");
  await eventually(() => fs.existsSync(serial.box.path("novels/白鹭渡")));
  serial.book = "白鹭渡";
  await shows("还伞 夜渡 开船 借伞 旧灯");
  await serial.assertRecordsOn({ 还伞: 1, 开船: 3, 借伞: 4 });
});

test("an open chapter follows its file, is split at the cursor, and offers a conflict copy", async (t) => {
  const { serial, window, shows, answer } = await openList(t);
  await window.click("第 5 章");
  await window.click("编辑");
  await window.click("正文");
  await window.press(KEYS.end, KEYS.control);
  await window.insert("另起的一段。");
  serial.rename("第05章开船.md", "第06章靠岸.md");
  await window.sees("第 6 章 靠岸", "h1");
  await window.click("从这里拆开");
  await answer("后一章的标题", "上岸");
  await eventually(() => serial.box.read("novels/渡口/第07章上岸.md").endsWith("\n\n另起的一段。\n"));

  serial.box.write("novels/渡口/第06章靠岸 (冲突副本).md", `${SAMPLE[4]}\n别处添的。\n`);
  await window.sees("冲突副本");
  await window.click("历史");
  await window.sees("别处添的", ".changes");
  await window.click("把这份副本移到回收站");
  await eventually(() => serial.box.list("novels/渡口").length === 6);

  fs.rmSync(serial.path("第07章上岸.md"));
  await window.sees("已不在书里");
  await window.click("资料");
  await window.click("回收站");
  await window.click("找回");
  await window.click("章节");
  await shows("借伞 还伞 夜渡 旧灯 靠岸 上岸");
});

test("a double-click on ⋯ runs nothing, and the status bar's 撤销 takes the author's step, not a model's", async (t) => {
  const { serial, window, shows, pick } = await openList(t);
  // So low that the menu opens under the pointer.
  await window.resize(900, 600);
  for (const number of [1, 5]) {
    await window.doubleClick(`调整：第 ${number} 章`);
    await window.control("移到回收站");
    await window.press(KEYS.escape);
    assert.equal(await window.text("dialog"), "");
  }
  await shows("借伞 还伞 夜渡 旧灯 开船");

  await pick(4, "下移");
  await shows("借伞 还伞 夜渡 开船 旧灯");
  await serial.arrange("retitle", { chapter: 1, title: "风雪" });
  await window.click("撤销", -1);
  await shows("风雪 还伞 夜渡 旧灯 开船");
});

test("改回存稿 changes no earlier chapter, and leaves a lock that was put on by hand", async (t) => {
  const { serial, window, pick } = await openList(t);
  const marksAre = (wanted) =>
    eventually(async () => {
      const marks = (await serial.rows()).map(({ published, locked }) => `${+published}${+locked}`);
      return marks.join(" ") === wanted;
    }, wanted);
  for (const control of ["第 4 章", "锁定", "章节"]) await window.click(control);
  await marksAre("00 00 00 01 00");
  await pick(5, "标记发布到这一章");
  await marksAre("11 11 11 11 11");
  await serial.arrange("insert", { after: 5, title: "存稿" });
  await window.sees("第 6 章");
  await pick(3, "从这一章起改回存稿");
  await marksAre("11 11 00 01 00 00");
});

test("a drag to the list's edge scrolls it, and Ctrl+K makes a chapter", async (t) => {
  const chapters = Array.from({ length: 40 }, (_, at) => `第${at + 1}天没有船。\n`);
  const box = new Sandbox(t).book("渡口", chapters);
  const window = await Window.open(box);
  await window.click("章节");
  const [x, y] = await window.centreOf("第 1 章");
  const bottom = await window.run(() => document.querySelector("main .card").getBoundingClientRect().bottom);
  window.xdotool("mousemove", x, y, "mousedown", 1, "mousemove", x, y + 50, "sleep", 0.2);
  window.xdotool("mousemove", x, Math.round(bottom) - 10);
  await eventually(() => window.run(() => document.querySelector(".after")?.innerText.includes("第 40 章")));
  window.xdotool("mouseup", 1);
  await eventually(() => box.read("novels/渡口/第40章.md") === chapters[0]);

  await window.click("总览");
  await window.press("k", KEYS.control);
  await window.type("命令或章节", `新建${KEYS.enter}`);
  await window.type("标题", `开船${KEYS.enter}`);
  await window.sees("第 41 章 开船", "h1");
});
