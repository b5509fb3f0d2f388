import assert from "node:assert/strict";
import test from "node:test";
import { chapterFile, eventually, Sandbox } from "../support/sandbox.js";
import { KEYS, Window } from "../support/window.js";

const book = "渡口";
const CHAPTERS = [
  "# 借伞\n\n雨停了，她推开门。\n\n周伯蹲在石阶上补网。\n\n渡船还停在对岸。\n",
  "# 还伞\n\n天亮以前，三婶把灶火生了起来。\n",
];
const EDITS = [
  { find: "推开门", replace: "拉开窗" },
  { find: "补网", replace: "抽烟" },
  { find: "对岸", replace: "江心" },
];
const fileOf = (number) => `novels/${book}/${chapterFile(number)}`;

async function open(t) {
  const box = new Sandbox(t).book(book, CHAPTERS);
  const model = await box.connect({ name: "写作模型" });
  const call = (name, args) => model.call(name, { book, ...args });
  const revise = async (chapter, edits) => {
    const { hash } = await call("novel_read", { chapter });
    await call("novel_revise", { chapter, baseHash: hash, edits });
  };
  await call("novel_chapters");
  const window = await Window.open(box);
  const waiting = (count) =>
    eventually(async () => (await window.text("nav .unseen")) === String(count || ""), `${count} unseen`);
  return { box, window, call, revise, waiting };
}

const textsOf = (selector) => [...document.querySelectorAll(selector)].map((each) => each.textContent.trim());

test("of a model's three edits two are kept and one is undone, by key, and that undo is undone", async (t) => {
  const { box, window, revise, waiting } = await open(t);
  await revise(1, EDITS);
  await waiting(1);
  await window.click("改动");
  await window.sees("江心", ".changes");
  assert.deepEqual(await window.run(textsOf, ".changes del"), ["推开门", "补网", "对岸"]);
  assert.deepEqual(await window.run(textsOf, ".changes ins"), ["拉开窗", "抽烟", "江心"]);
  // What arrives meanwhile must not come under the keys.
  await revise(2, [{ find: "三婶", replace: "五叔" }]);
  await waiting(2);
  await window.press("y");
  await window.sees("抽烟", ".changes .current");
  await window.press("u");
  await window.sees("江心", ".changes .current");
  await window.click("保留第 3 处");
  await waiting(1);
  assert.equal(box.read(fileOf(1)), CHAPTERS[0].replace("推开门", "拉开窗").replace("对岸", "江心"));
  await eventually(async () => String(await window.run(textsOf, ".changes .tag")) === "已保留,已撤回,已保留");
  assert.deepEqual(await window.run(textsOf, ".list h2 .clip"), ["你", "写作模型", "别处"]);

  await window.click("撤销「");
  await window.sees("补网", ".changes ins");
  await window.doubleClick("撤回第 1 处");
  await window.sees("已撤回", ".list");
  assert.match(box.read(fileOf(1)), /抽烟/);
  assert.doesNotMatch(await window.text(), /novel_|[0-9a-f]{11}/);
});

test("filters narrow the list and 全部保留, and what is seen stays out of the library", async (t) => {
  const { box, window, call, revise, waiting } = await open(t);
  await revise(1, EDITS);
  await call("novel_settings", { action: "add", name: "周伯", description: "摆渡的" });
  await call("novel_settings", { action: "update", name: "周伯", description: "打鱼的" });
  box.write(fileOf(2), `${CHAPTERS[1]}\n别处添的一句。\n`);
  await waiting(4);
  await window.click("改动");
  await window.sees("别处添的一句", ".changes ins");
  await window.choose("谁改的", "模型改的");
  await window.sees("人物卡「周伯」的说明", ".changes");
  await window.sees("打鱼", ".changes ins");
  await window.type("只看哪一章", "1");
  await window.sees("1 条没看过");
  const logged = (await call("novel_changes")).changes;
  await window.click("全部保留");
  await waiting(3);

  await window.click("总览");
  await window.click("改动");
  await window.click("只看没看过的");
  await eventually(async () => (await window.run(textsOf, ".list button")).length === 3);
  await window.click("全部保留");
  await window.sees("都看过了");
  await window.reload();
  await window.click("改动");
  await window.sees("别处添的一句", ".changes");
  assert.doesNotMatch(await window.text(".list"), /没看过/);
  await waiting(0);
  assert.deepEqual((await call("novel_changes")).changes, logged);
  assert.equal(box.list(`${box.home}/state/seen`).length, 1);
});

test("an undo that a later change is in the way of is refused; the book goes back to a moment, and forth", async (t) => {
  const { box, window, call, revise } = await open(t);
  await revise(1, EDITS);
  const revised = box.read(fileOf(1));
  await revise(1, [{ find: "拉开窗", replace: "吹灭灯" }]);
  await call("novel_new_chapter", { title: "夜渡", content: "船开了。" });
  const whole = () => box.list(`novels/${book}`).map((file) => box.read(`novels/${book}/${file}`));
  const latest = whole();
  await window.click("改动");
  await window.click("修改「第01章」3 处");
  await window.sees("江心", ".changes");
  await window.click("撤回第 1 处");
  await window.sees("又改过（修改「第01章」1 处）", ".status");
  assert.deepEqual(whole(), latest);

  await window.click("回到这个时刻");
  await window.click("让整本书回去");
  await window.sees("整本书已回到那个时刻");
  assert.deepEqual(whole(), [revised, CHAPTERS[1]]);
  await window.click("回到「");
  await window.sees("回到「", ".detail h2");
  await window.click("都撤回");
  await window.sees("已撤回", ".status");
  assert.deepEqual(whole(), latest);
});

test("typing is one change in the chapter's 历史, and a model's paragraphs can be shaded", async (t) => {
  const { box, window, revise, waiting } = await open(t);
  const added = "江面上起了一层薄雾，谁也没有说话。";
  await revise(1, [EDITS[0], { find: "对岸。", replace: `对岸。\n\n${added}` }]);
  await revise(2, [{ find: "三婶", replace: "五叔" }]);
  const revised = box.read(fileOf(1));
  await window.click("章节");
  await window.click("第 1 章");
  await window.click("标出模型写的段落");
  await window.sees(added, ".cm-line.models");
  assert.deepEqual(await window.run(textsOf, ".cm-line.models"), [added]);

  await window.click("编辑");
  await window.sees("正在编辑");
  await window.press(KEYS.end, KEYS.control);
  for (const words of ["一更。", "二更。", "三更。"]) {
    await window.insert(words);
    await eventually(() => box.read(fileOf(1)).endsWith(words));
  }
  await window.click("完成");
  await window.click("历史");
  await window.sees("一更。二更。三更。", ".changes ins");
  assert.deepEqual(await window.run(textsOf, ".list .summary"), [
    "编辑「第01章」",
    "修改「第01章」2 处",
    "墨线第一次见到的样子",
  ]);
  await waiting(2);
  await window.click("撤回第 1 处");
  await eventually(() => box.read(fileOf(1)) === revised);
});

test("marking a chapter is no part of the typing before it", async (t) => {
  const { box, window, call } = await open(t);
  for (const control of ["章节", "第 1 章", "编辑"]) await window.click(control);
  await window.sees("正在编辑");
  await window.insert("一更。");
  await window.click("完成");
  await eventually(() => box.read(fileOf(1)).endsWith("一更。"));
  for (const control of ["基线范围", "○ 亲笔"]) await window.click(control);
  await window.sees("已改为模型写的");
  const summaries = (await call("novel_changes")).changes.map(({ summary }) => summary);
  assert.deepEqual(summaries.slice(0, 2), ["把「第01章」标为模型写的", "编辑「第01章」"]);
});

test("a long list comes a page at a time, and the keys go on to the next", async (t) => {
  const { window, call, waiting } = await open(t);
  for (let nth = 1; nth <= 52; nth++) await call("novel_settings", { action: "add", name: `船客${nth}号` });
  await waiting(52);
  await window.click("改动");
  await window.sees("船客52号", ".changes");
  assert.equal((await window.run(textsOf, ".list button")).length, 50);
  await window.run(() => [...document.querySelectorAll(".list button")].at(-1).click());
  await window.sees("船客3号", ".changes");
  await window.press("j");
  await window.sees("船客2号", ".changes");
  assert.equal((await window.run(textsOf, ".list button")).length, 3);
  await window.press("k");
  await window.sees("船客3号", ".changes");
  await window.click("全部保留");
  await waiting(0);
});

test("a card that the author deleted comes back from 改动", async (t) => {
  const { window, call } = await open(t);
  await call("novel_settings", { action: "add", name: "周伯", description: "摆渡的" });
  for (const control of ["资料", "删除"]) await window.click(control);
  await window.sees("已删除", ".status");
  await window.reload();
  await window.click("改动");
  await window.sees("摆渡的", ".changes del");
  await window.click("撤回第 1 处");
  await eventually(async () => /周伯.*摆渡的/s.test((await call("novel_settings", { action: "list" })).text));
});

test("quick keys act in order, and the book goes back past two new chapters", async (t) => {
  const { box, window, call, revise } = await open(t);
  await revise(1, EDITS);
  await window.click("改动");
  await window.sees("江心", ".changes");
  for (const content of ["船开了。", "天黑了。"]) await call("novel_new_chapter", { content });
  await window.run(() =>
    [..."uyu"].forEach((key) =>
      document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true })),
    ),
  );
  await eventually(() => box.read(fileOf(1)) === CHAPTERS[0].replace("补网", "抽烟"));
  await window.sees("第一次见到", ".detail h2");

  await window.click("修改「第01章」3 处");
  await window.sees("江心", ".changes");
  await window.click("回到这个时刻");
  await window.click("让整本书回去");
  await window.sees("整本书已回到那个时刻");
  assert.deepEqual(box.list(`novels/${book}`), [chapterFile(1), chapterFile(2)]);
});
