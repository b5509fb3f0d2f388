// Typing that meets another writer, a book that moves, or a window that closes.
import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { append, book, edit, FILE, open, openChapter } from "../support/editor.js";
import { eventually, SAMPLE } from "../support/sandbox.js";
import { KEYS } from "../support/window.js";

const valueOf = async (window, name) => window.run((field) => field.value, await window.control(name));
const count = (text, words) => text.split(words).length - 1;

async function clientOf(box) {
  const server = await box.connect();
  return (name, args) => server.call(name, { book, ...args });
}

test("other paragraphs merge around the caret, and one changed by both stands twice", async (t) => {
  const { box, window } = await openChapter(t);
  const [head, tail] = ["# 夜航\n\n头一段。\n\n中间一段。", "\n\n末一段。\n"];
  box.write(FILE, head + tail);
  await window.sees("中间一段", ".cm-content");
  await edit(window);
  for (const key of [KEYS.up, KEYS.up, KEYS.up, KEYS.end]) await window.press(key);
  await window.insert("我写的");
  const theirs = (text) => text.replace("头一段", "改过的头一段").replace("末一段", "末一段也改了");
  box.write(FILE, theirs(head + tail));
  await window.sees("也改了", ".cm-content");
  await window.insert("一句。");
  await eventually(() => box.read(FILE) === theirs(`${head}我写的一句。${tail}`));
  assert.doesNotMatch(await window.text(), /两种写法/);

  await window.insert("又写");
  box.write(FILE, theirs(`${head}别处写的。${tail}`));
  await window.sees("两种写法都留着");
  await window.insert("一句。");
  await eventually(
    () => box.read(FILE) === theirs(`${head}我写的一句。又写一句。\n中间一段。别处写的。${tail}`),
  );
});

test("放弃修改 keeps what was changed elsewhere, and Ctrl+Z then brings no second copy", async (t) => {
  const { box, window } = await openChapter(t);
  await append(window, "不要的一句。");
  await eventually(() => box.read(FILE).endsWith("不要的一句。"));
  const theirs = (text) => text.replace("空气仿佛凝固了。", "别处添的。");
  box.write(FILE, theirs(box.read(FILE)));
  await window.sees("别处添的。", ".cm-content");
  await window.click("放弃修改");
  await window.sees("已放弃");
  await edit(window);
  await window.press("z", KEYS.control);
  await window.click("完成");
  await window.control("编辑");
  assert.equal(box.read(FILE), theirs(SAMPLE[11]));
});

test("typing follows a renamed book, and is offered a place when its chapter is merged away", async (t) => {
  const { box, window } = await openChapter(t);
  const { call } = await box.connect();
  await append(window, "改名时写的。");
  await call("novel_arrange", { book, action: "rename", title: "白鹭渡" });
  await eventually(() => box.read(FILE.replace(book, "白鹭渡")).endsWith("改名时写的。"));
  await eventually(() => window.run(() => document.querySelector("nav select").value === "白鹭渡"));
  await window.sees("正在编辑");

  await call("novel_arrange", { book: "白鹭渡", action: "merge", chapter: 11 });
  await window.insert("合并后写的。");
  await window.sees("已经不在原处");
  assert.equal(box.list("novels/白鹭渡").length, SAMPLE.length - 1);
  await window.click("存为新的一章");
  await window.sees("第 14 章 找回的文字", "h1");
  assert.match(box.read("novels/白鹭渡/第14章找回的文字.md"), /改名时写的。合并后写的。$/);
});

test("a card outlives Esc and a reload, and merges with a tool's change", async (t) => {
  const { box, window } = await open(t);
  const call = await clientOf(box);
  await call("novel_settings", { action: "add", name: "三婶", traits: "爽快" });
  for (const control of ["资料", "修改"]) await window.click(control);
  await window.type("性格", "嘴硬");
  window.xdotool("key", "Escape");
  await window.sees("「三婶」还没有保存");
  await window.reload();
  await call("novel_settings", { action: "update", name: "三婶", traits: "心软", notes: "住村口" });
  await window.click("接着改");
  await window.sees("两种写法都留着");
  assert.equal(await valueOf(window, "性格"), "嘴硬；心软");
  await window.click("保存");
  await window.sees("已保存", ".status");
  assert.match(
    (await call("novel_settings", { action: "list" })).text,
    /嘴硬；心软[^]*住村口|住村口[^]*嘴硬；心软/,
  );
  assert.doesNotMatch(await window.text(), /还没有保存/);
});

test("the outline merges under the keyboard; rules outlive a reload, however long", async (t) => {
  const { box, window } = await open(t);
  const call = await clientOf(box);
  const file = box.write(`novels/创作资料/${book}/剧情大纲.md`, "- 1 回乡\n- 2 借伞\n");
  for (const control of ["资料", "大纲", "剧情大纲"]) await window.click(control);
  await window.press(KEYS.end, KEYS.control);
  await window.insert("- 3 夜");
  box.write(file, "- 1 冒雪回乡\n- 2 借伞\n");
  await eventually(async () => (await valueOf(window, "剧情大纲")).includes("冒雪"));
  await window.insert("渡");
  await eventually(() => box.read(file) === "- 1 冒雪回乡\n- 2 借伞\n- 3 夜渡");

  for (const control of ["用语", "禁用语"]) await window.click(control);
  await call("novel_baseline", { action: "set", targetChars: 2300 });
  await window.insert("手机");
  await window.reload();
  await eventually(async () => /禁用语：手机\s+每章目标：2300 字/.test((await call("novel_baseline")).text));

  for (const control of ["六维与容差", "文风说明"]) await window.click(control);
  await window.insert("短。".repeat(300));
  await window.sees("最多 500 字");
  await window.reload();
  await window.sees("「文风说明」还没有保存");
  await window.click("六维与容差");
  await eventually(async () => count(await valueOf(window, "文风说明"), "短。") === 300);
});

test("a draft that an earlier release kept is saved", async (t) => {
  const { box, window } = await open(t);
  const { hash } = await (await clientOf(box))("novel_read", { chapter: 12 });
  const text = `${SAMPLE[11]}旧版留下的。`;
  const key = `draft:${box.root}/${book}/第12章.md`;
  await window.run((key, draft) => localStorage.setItem(key, draft), key, JSON.stringify({ text, hash }));
  await window.reload();
  await eventually(() => fs.readFileSync(box.path(FILE), "utf8") === text);
});

test("typing over an outside rearrangement keeps the new number, and a finding does not take the keyboard", async (t) => {
  const { box, window } = await openChapter(t);
  const call = await clientOf(box);
  box.write(FILE, SAMPLE[11].replace(/^#.*/, "# 第12章 夜航"));
  await window.sees("第12章 夜航", ".cm-content");
  await append(window, "我写的");
  await call("novel_arrange", { action: "insert", after: 0, title: "楔", content: "雨停了。" });
  await window.click("套话堆砌");
  await window.press(KEYS.end, KEYS.control);
  assert.ok(await window.insert("一句。"), "the keyboard is still in the text");
  await eventually(() => /^# 第13章 夜航\n[^]*我写的一句。$/.test(box.read(FILE.replace("12", "13"))));
});

const RENAMINGS = {
  "by a model": (call) => call("novel_arrange", { action: "rename", title: "白鹭渡" }),
  "in a file manager": (_, box) => fs.renameSync(box.path(`novels/${book}`), box.path("novels/白鹭渡")),
};

for (const [how, rename] of Object.entries(RENAMINGS)) {
  test(`no key is lost in the outline while the book is renamed ${how}`, async (t) => {
    const { box, window } = await open(t);
    box.book("阿蒲", ["# 另一本\n\n天黑了。\n"]);
    const call = await clientOf(box);
    box.write(`novels/创作资料/${book}/剧情大纲.md`, "");
    for (const control of ["资料", "大纲", "剧情大纲"]) await window.click(control);
    let typed = "";
    const typeOne = async () => {
      const letter = String.fromCharCode(97 + (typed.length % 26));
      typed += letter;
      await window.press(letter);
    };
    await typeOne();
    const renaming = rename(call, box);
    while (await window.run(() => document.querySelector("nav select").value !== "白鹭渡")) {
      assert.ok(typed.length < 500, "the window follows the book");
      await typeOne();
    }
    await renaming;
    for (let more = 0; more < 5; more++) await typeOne();
    await eventually(() => box.read("novels/创作资料/白鹭渡/剧情大纲.md") === typed);
  });
}
