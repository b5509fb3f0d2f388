import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { append, edit, FILE, openChapter, revisions } from "../support/editor.js";
import { eventually, SAMPLE } from "../support/sandbox.js";
import { KEYS } from "../support/window.js";

const LONGER_THAN_A_PAUSE_MS = 2000;

test("typing is saved at each pause as one version, and can be given up", async (t) => {
  const { box, window } = await openChapter(t);
  await edit(window);
  for (const words of ["一。", "二。", "三。"]) {
    await window.insert(words);
    await eventually(() => box.read(FILE).endsWith(words));
  }
  await window.insert("四。");
  await window.press("S", KEYS.control);
  await window.press("s", KEYS.control);
  await window.sees("已保存", ".bar");
  assert.equal(box.read(FILE), `${SAMPLE[11]}一。二。三。四。`);
  assert.equal((await revisions(box)).length, 1);
  assert.doesNotMatch(await window.text(), /别处|两个版本/);

  await window.doubleClick("放弃修改");
  await window.control("编辑");
  assert.equal(box.read(FILE), SAMPLE[11]);
  await window.click("历史");
  await window.sees("一。二。三。四。", ".changes del");
});

test("a draft that the window closed on is marked, warned of at export, and saved when opened", async (t) => {
  const { box, window } = await openChapter(t);
  fs.chmodSync(box.path(FILE), 0o444);
  await append(window, "关窗前写的。");
  await window.sees("只读", "main .note");
  await window.reload();
  await window.sees("还没有保存", "main .note");
  await window.click("导出");
  await window.sees("第 12 章", "dialog .note");
  await window.click("取消");
  await window.click("章节");
  await window.sees("有没保存的修改");
  fs.chmodSync(box.path(FILE), 0o644);
  await window.click("第 12 章");
  await eventually(() => box.read(FILE) === `${SAMPLE[11]}关窗前写的。`);
  await window.click("章节");
  await window.sees("第 13 章");
  assert.doesNotMatch(await window.text(), /有没保存的修改/);
});

test("find and replace, the full window, the font size, the next chapter and the palette", async (t) => {
  const { box, window } = await openChapter(t);
  await edit(window);
  await window.press("f", KEYS.control);
  await window.type("查找", "小满");
  await window.type("替换为", "立夏");
  await window.click("全部替换");
  await eventually(() => box.read(FILE) === SAMPLE[11].replaceAll("小满", "立夏"));

  const fontSize = () =>
    window.run(() => getComputedStyle(document.querySelector(".cm-line:last-child")).fontSize);
  await window.click("字大");
  await window.click("全屏");
  await window.click("下一章");
  await window.sees("第 13 章", "h1");
  await window.sees("退出全屏");
  assert.deepEqual([await window.text("nav"), await fontSize()], ["", "19px"]);

  await window.press("k", KEYS.control);
  await window.type("命令或章节", "第三章");
  await window.sees("第 3 章", "dialog [aria-current=true]");
  await window.press(KEYS.enter);
  await window.sees("第 3 章", "h1");
  await window.click("章节");
  await window.type("筛选章节", "第十二章");
  await eventually(() => window.run(() => document.querySelectorAll("[data-chapter]").length === 1));
  await window.sees("第 12 章", "[data-chapter]");
});

test("history opens at a change far down", async (t) => {
  const { box, window } = await openChapter(t);
  box.write(FILE, SAMPLE.join("\n").replaceAll("# ", ""));
  await window.sees("三婶", ".cm-content");
  await append(window, "最后添的一句。");
  await window.click("完成");
  await window.click("历史");
  const isInSight = () => {
    const { top, bottom } = document.querySelector(".changes ins").getBoundingClientRect();
    return top > 0 && bottom < innerHeight;
  };
  await eventually(() => window.run(isInSight));
});

test("checking and saving never disturb a word being composed in pinyin", async (t) => {
  const { box, window } = await openChapter(t, { pinyin: true });
  window.xdotool("search", "--onlyvisible", "--name", "墨线", "windowfocus", "--sync");
  await edit(window);
  const compose = async (letters) => {
    window.xdotool("type", "--delay", 80, letters);
    await sleep(LONGER_THAN_A_PAUSE_MS);
  };
  // The first word is saved and checked, and another chapter changes, while the second is open.
  await compose("nihao zhong");
  box.write("novels/渡口/第01章.md", `${SAMPLE[0]}别处写的。`);
  await compose("guo");
  assert.equal(box.read(FILE), `${SAMPLE[11]}你好`);
  await compose(" ");
  await eventually(() => box.read(FILE) === `${SAMPLE[11]}你好中国`);
});

// On Linux the letters stay in the input method's own box. Other systems put them in the text, as here.
test("letters that are still being composed in the text are not saved", async (t) => {
  const { box, window } = await openChapter(t);
  await edit(window);
  const fire = (type) =>
    window.run((type) => void document.body.dispatchEvent(new CompositionEvent(type)), type);
  await fire("compositionstart");
  await window.insert("yu");
  await sleep(LONGER_THAN_A_PAUSE_MS);
  assert.equal(box.read(FILE), SAMPLE[11]);
  await fire("compositionend");
  await eventually(() => box.read(FILE) === `${SAMPLE[11]}yu`);
});

test("notes are shown apart, and the author moves the line without changing the file", async (t) => {
  const { box, window } = await openChapter(t);
  const noted = "# 夜渡\n\n雨停了。\n\n回头改成雪。\n\n---\n**字数：** 2980\n**本章伏笔：** 伞\n";
  box.write(FILE, noted);
  await window.sees("10 字", ".bar");
  await window.sees("2980", ".remark:not(.first)");
  await window.click("调整正文和备注的分界");
  await window.choose("正文的最后一行", "雨停了。");
  await window.click("确定");
  await window.sees("4 字", ".bar");
  await window.sees("回头改成雪", ".remark.first");
  await window.click("调整正文和备注的分界");
  await window.click("改回让墨线判断");
  await window.sees("10 字", ".bar");
  assert.equal(box.read(FILE), noted);
});
