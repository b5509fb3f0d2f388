import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import test from "node:test";
import { append, book, FILE, open, openChapter } from "../support/editor.js";
import { chapterFile, eventually, SAMPLE } from "../support/sandbox.js";
import { KEYS } from "../support/window.js";

/** What is on the clipboard, by pasting it into 试一段. */
async function pasted(window) {
  await window.click("试一段");
  await window.click("正文");
  await window.press("a", KEYS.control);
  await window.press("v", KEYS.control);
  const lines = () => [...document.querySelectorAll(".cm-line")].map((line) => line.textContent).join("\n");
  return window.run(lines);
}

test("a replacement is previewed, unticked in one place, applied and undone", async (t) => {
  const { box, window } = await open(t);
  const whole = () => box.list(`novels/${book}`).map((file) => box.read(`novels/${book}/${file}`));
  const count = SAMPLE.join("").split("小满").length - 1;
  await window.click("章节");
  await window.click("全书替换");
  await window.type("查找", "小满");
  await window.type("替换为", "立夏");
  await window.sees(`正文 ${count} 处`);
  await eventually(() => window.run(() => document.querySelector("main [type=checkbox]").click() ?? true));
  await window.doubleClick(`替换这 ${count - 1} 处`);
  await window.sees("正文 1 处");
  await window.sees(`已替换 ${count - 1} 处`);
  assert.equal(whole().join(""), SAMPLE.join("").replaceAll("小满", "立夏").replace("立夏", "小满"));
  await window.click("撤销上一次替换");
  await window.sees("已撤销替换");
  assert.deepEqual(whole(), SAMPLE);
});

test("a day: writing counts, slips are mended, a chapter is copied and marked as published", async (t) => {
  const { box, window } = await openChapter(t);
  await append(window, "他以经走私去了。");
  await window.click("完成");
  await (
    await box.connect()
  ).call("novel_new_chapter", { book, title: SAMPLE[0].slice(2).split("\n")[0], content: "雨停了。" });
  await window.click("总览");
  await window.sees("今日 12 字 · 存稿 15 章");
  await window.sees("亲笔 8 字，模型 4 字");
  await window.type("每日目标", `2000${KEYS.enter}`);
  await window.sees("还差 1,988 字");

  await window.click("章节");
  await window.click("发布前检查");
  await window.sees("标题重复");
  await window.click("导入敏感词表");
  // 走私=跑货 in GBK.
  await window.answerDialog(
    "选择敏感词表",
    box.write(`${box.home}/words.txt`, Buffer.from("d7dfcbbd3dc5dcbbf50d0ab6c4b5b50d0a", "hex")),
  );
  await window.doubleClick("改正：「走私」改为「跑货」");
  await window.click("改正：「以经」改为「已经」");
  await eventually(() => box.read(FILE) === `${SAMPLE[11]}他已经跑货去了。`);

  await window.click("章节");
  await window.click("第 12 章");
  await window.click("复制时段首空两格");
  await window.click("标记发布到这一章");
  await window.sees("已发布", ".bar");
  await window.click("复制正文");
  await window.sees("已复制正文");
  const paragraphs = box.read(FILE).split(/\n+/).slice(1);
  assert.equal(await pasted(window), paragraphs.map((line) => `　　${line}`).join("\n"));
  await window.click("总览");
  await window.sees("存稿 3 章");
});

test("only a sure slip has a button, and one that is ignored stays the one ignored", async (t) => {
  const { box, window } = await openChapter(t);
  box.write(FILE, "# 第12章\n\n他以经走了。\n他以经睡了。\n他以经醒了。\n她去走私，人在《黎明.终》里。\n");
  await window.click("章节");
  await window.click("发布前检查");
  await window.type("检查哪几章", "12");
  await window.sees("发现 4 处");
  await window.sees("没有查到不等于没有");
  await window.click("导入敏感词表");
  await window.answerDialog(
    "选择敏感词表",
    box.write(`${box.home}/words.csv`, "敏感词,改法\r\n走私,跑货\r\n"),
  );
  await window.sees("「走私」改为「跑货」");
  const buttonsBy = (words) => {
    const row = [...document.querySelectorAll(".line")].find((line) => line.textContent.includes(words));
    return [...row.querySelectorAll("button:not(.plain)")].map((button) => button.textContent.trim());
  };
  assert.deepEqual(await window.run(buttonsBy, "间隔号"), ["忽略"]);

  const ignore = (words) => {
    const row = [...document.querySelectorAll(".line")].find((line) => line.textContent.includes(words));
    [...row.querySelectorAll("button")].find((button) => button.textContent === "忽略").click();
  };
  await window.run(ignore, "睡了");
  await window.sees("发现 4 处");
  await window.click("改正：「以经」改为「已经」");
  await window.sees("发现 3 处");
  await window.click("改正：「以经」改为「已经」");
  await eventually(() => box.read(FILE).includes("他已经走了。\n他以经睡了。\n他已经醒了。"));
});

test("what is copied is the chapter as it stands at the click", async (t) => {
  const { box, window } = await openChapter(t);
  box.write(FILE, "# 第12章\n\n雨停了。\n");
  await window.click("复制正文");
  await window.sees("已复制正文");
  assert.equal(await pasted(window), "雨停了。");
});

test("a range is exported under the author's name, to a name without an extension", async (t) => {
  const { box, window } = await open(t);
  await window.click("导出");
  await window.click("EPUB");
  await window.type("作者", "江上客");
  await window.type("范围", "20-30");
  await window.click("导出");
  await window.sees("没有第 20-30 章", "dialog");
  await window.type("范围", "13-14");
  await window.click("导出");
  await window.answerDialog("导出到", `${box.home}/out`);
  await window.sees("已把 2 篇导出");
  assert.match(String(execFileSync("unzip", ["-p", `${box.home}/out.epub`, "*.xhtml"])), /江上客[^]*第14章/);
  assert.equal(box.json(`.novel-writer/inkline/books/${book}/book.json`).author, "江上客");
});

test("an unticked place stays so while the book changes, and what is left is named", async (t) => {
  const { box, window } = await open(t);
  box.write(FILE, "# 第12章\n\n白芷来了。\n\n药里要放白芷。\n");
  box.write(`novels/创作资料/${book}/随手记.md`, "白芷的来历。");
  for (const control of ["章节", "全书替换"]) await window.click(control);
  await window.type("查找", "白芷");
  await window.type("替换为", "青黛");
  await window.sees("随手记.md", "main .note");
  await window.run(() => document.querySelectorAll("main [type=checkbox]")[1].click());
  await window.control("替换这 1 处");
  box.write(FILE, "# 第12章\n\n白芷醒了。\n\n白芷来了。\n\n药里要放白芷。\n");
  await window.click("替换这 2 处");
  await eventually(() => box.read(FILE) === "# 第12章\n\n青黛醒了。\n\n青黛来了。\n\n药里要放白芷。\n");
});

test("today's count is of net new characters, whatever is moved, emptied, restored or undone", async (t) => {
  const { box, window } = await openChapter(t);
  const server = await box.connect();
  const call = (name, args) => server.call(name, { book, ...args });
  const revise = async (chapter, args) =>
    call("novel_revise", { chapter, baseHash: (await call("novel_read", { chapter })).hash, ...args });
  await append(window, "雨停了。");
  await window.click("完成");
  await window.click("总览");
  await window.sees("今日 4 字");

  const [first, second] = [1, 2].map((number) => `novels/${book}/${chapterFile(number)}`);
  const paragraph = SAMPLE[0].trim().split("\n").at(-1);
  box.write(first, SAMPLE[0].replace(paragraph, ""));
  await call("novel_chapters");
  box.write(second, `${SAMPLE[1]}\n${paragraph}\n`);
  box.write(`novels/${book}/${chapterFile(3)}`, "");
  await revise(3, { action: "restore", revision: "r1" });
  await call("novel_arrange", { action: "insert", after: 4, title: "插曲", content: "船开了，灯还亮着。" });
  await call("novel_arrange", { action: "undo" });
  await call("novel_new_chapter", { content: "天亮。" });
  await window.sees("今日 7 字 · 存稿 15 章");
});
