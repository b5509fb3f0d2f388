import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { CLUTTER, inProject, manuscriptsOf } from "../support/projects.js";
import { eventually, SAMPLE, Sandbox } from "../support/sandbox.js";
import { Window } from "../support/window.js";
import { zip } from "../support/zip.js";

test("a novel is picked, its boundaries corrected, and the import lands on its baseline", async (t) => {
  const box = new Sandbox(t);
  const source = "第一章 渡\n甲段。\n（本章完）\n第二章 误\n乙段。\n第三章 夜\n丙段。\n天亮\n丁段。\n";
  const path = box.write(`${box.home}/novel.txt`, source);
  const window = await Window.open(box);
  await window.click("导入稿子");
  await window.click("选择文件");
  await window.answerDialog("选择要导入的稿子", path);
  await window.sees("找到 3 章");
  await window.sees("网站标记 × 1 （本章完）");
  await window.click("并入上章", 0);
  await window.sees("找到 2 章");
  await window.click("拆开", 1);
  await window.click("天亮");
  await window.sees("找到 3 章");
  await window.type("书名", "渡口");
  await window.click("导入 3 篇");
  await window.sees("基线范围", "h1");
  const chapters = box.list("novels/渡口").map((file) => box.read(`novels/渡口/${file}`));
  assert.deepEqual(chapters, [
    "# 第一章 渡\n\n甲段。\n\n第二章 误\n\n乙段。\n",
    "# 第三章 夜\n\n丙段。\n",
    "# 天亮\n\n丁段。\n",
  ]);
  assert.equal(box.read(path), source);
});

test("each removal is shown in its line, and one that is unticked stays in the book", async (t) => {
  const box = new Sandbox(t);
  const advert = "（www.example.com 最快更新）";
  const source = `第一章 渡\n他推开门。${advert}屋里没有人。\n（本章完）\n第二章 夜 www.example.com\n灯灭了。${advert}\n（本章完）\n`;
  const window = await Window.open(box);
  await window.click("导入稿子");
  await window.type("文件或文件夹的路径", box.write(`${box.home}/渡口.txt`, source));
  await window.click("打开");
  await window.sees("会去掉 5 处");
  await window.click("逐处核对");
  await window.sees(`他推开门。${advert}屋里没有人。`, "dialog");
  assert.equal(await window.text("dialog del"), advert);
  await window.click("第 5 行");
  await window.click("网站标记，以下 2 处");
  await window.sees("会去掉 2 处，留下 3 处");
  await window.click("完成");
  await window.click("导入 2 篇");
  await window.sees("基线范围", "h1");
  assert.deepEqual(
    box.list("novels/渡口").map((file) => box.read(`novels/渡口/${file}`)),
    [
      "# 第一章 渡\n\n他推开门。屋里没有人。\n\n（本章完）\n",
      `# 第二章 夜\n\n灯灭了。${advert}\n\n（本章完）\n`,
    ],
  );
});

test("a folder is imported, and an empty file is explained", async (t) => {
  const box = new Sandbox(t);
  SAMPLE.slice(0, 3).forEach((text, at) => box.write(`${box.home}/旧稿/${at + 1}.txt`, text));
  const window = await Window.open(box);
  await window.click("导入");
  await window.type("文件或文件夹的路径", box.write(`${box.home}/空.txt`, ""));
  await window.click("打开");
  await window.sees("空.txt 是空的");
  await window.click("换一个");
  await window.type("文件或文件夹的路径", `${box.home}/旧稿`);
  await window.click("打开");
  await window.click("导入 3 篇");
  await window.sees("全书 3 章");
  assert.equal(box.read("novels/旧稿/2.txt"), SAMPLE[1]);
});

test("a project folder goes from 换书库 to its chart, and corrections are remembered", async (t) => {
  const inBody = (number, title) => `正文/第${number}章-${title}.md`;
  const box = inProject(t, inBody, { ...CLUTTER, "正文/写作心得.md": "- 多写\n- 多改\n" }, "ferry");
  const before = manuscriptsOf(box);
  const window = await Window.open(box, { library: false });
  await window.click("换书库");
  await window.answerDialog("选择书库文件夹", box.root);
  await window.sees("6 章");
  await window.chartPoint(0.5);

  await window.click("哪些是正文");
  await window.sees("写作心得.md");
  await window.doubleClick("第6章-三更天.md");
  await window.sees("你没有勾选", "dialog");
  await window.click("所有文件夹");
  await window.click("版本备份/V1.2/正文");
  const { call } = await box.connect();
  await eventually(async () => (await call("novel_books")).books.length === 2);
  await window.click("版本备份/V1.2/正文");
  await eventually(async () => (await call("novel_books")).books.length === 1);
  await window.click("完成");
  await window.sees("5 章");
  assert.equal((await call("novel_chapters", { book: "ferry" })).chapters.length, 5);
  assert.deepEqual(manuscriptsOf(box), before);
});

test("files are unticked, and a changed source is offered as a revision", async (t) => {
  const box = new Sandbox(t);
  const source = (number) => `${box.home}/旧稿/第${number}章.md`;
  SAMPLE.slice(0, 4).forEach((text, at) => box.write(source(at + 1), text));
  const window = await Window.open(box);
  const openFolder = async () => {
    await window.click("导入");
    await window.type("文件或文件夹的路径", `${box.home}/旧稿`);
    await window.click("打开");
    await window.click("第4章.md");
  };
  await openFolder();
  await window.click("导入 3 篇");
  await window.sees("全书 3 章");
  box.write(source(2), `${SAMPLE[1]}\n雨停了。\n`);
  await openFolder();
  await window.sees("没有新的章可以导入");
  await window.click("用原稿更新不一样的 1 章");
  await window.click("导入 1 篇");
  await eventually(() => box.read("novels/旧稿/第2章.md").endsWith("雨停了。\n"));
  assert.equal(box.list("novels/旧稿").length, 3);
});

test("one line shows what the headings look like", async (t) => {
  const box = new Sandbox(t);
  const story = SAMPLE.join("").replace(/^#.*$/gm, "");
  const parts = ["下雨了，快走。", "船，开了。", "灯，还亮着。"].map(
    (title) => `※${title}\n${story.repeat(4)}`,
  );
  const window = await Window.open(box);
  await window.click("导入");
  await window.type("文件或文件夹的路径", box.write(`${box.home}/novel.txt`, parts.join("")));
  await window.click("打开");
  await window.sees("没有找到章节标题");
  await window.click("拆开");
  await window.click("全书的标题都像我点的这一行");
  await window.click("※下雨了");
  await window.sees("找到 3 章");
});

test("an import under way in a library whose last book went outlasts a change on disk", async (t) => {
  const box = new Sandbox(t).book("旧书");
  const source = box.write(`${box.home}/novel.txt`, "第一章 渡\n甲段。\n第二章 夜\n乙段。\n");
  const window = await Window.open(box);
  await window.sees("旧书", "h1");
  fs.renameSync(box.path("novels/旧书"), `${box.home}/旧书`);
  await window.click("导入稿子");
  await window.type("文件或文件夹的路径", source);
  await window.click("打开");
  await window.sees("找到 2 章");
  await window.type("书名", "渡口");
  box.book("别的书");
  await window.control("当前的书");
  await window.click("导入 2 篇");
  await window.sees("基线范围", "h1");
  assert.equal(box.list("novels/渡口").length, 2);
});

test("a preview goes by the library that is open, after 换书库 too", async (t) => {
  const box = new Sandbox(t);
  const path = box.write(`${box.home}/novel.txt`, "第一章 渡\n甲段。\n第二章 夜\n乙段。\n");
  fs.mkdirSync(`${box.home}/other/novels`, { recursive: true });
  const window = await Window.open(box);
  const preview = async () => {
    await window.click("导入");
    await window.type("文件或文件夹的路径", path);
    await window.click("打开");
  };
  await preview();
  await window.click("导入 2 篇");
  await window.sees("基线范围", "h1");
  await preview();
  await window.sees("没有新的章可以导入");
  await window.click("换书库");
  await window.answerDialog("选择书库文件夹", `${box.home}/other`);
  await window.click("导入 2 篇");
  await eventually(() => box.list(`${box.home}/other/novels/novel`).length === 2);
});

test("a ZIP is imported again, and a clash with the book waits to be ticked", async (t) => {
  const box = new Sandbox(t);
  const window = await Window.open(box);
  const openZip = async (texts) => {
    const path = box.write(`${box.home}/渡口.zip`, zip(texts.map((text, at) => [`第${at + 1}章.md`, text])));
    await window.click("导入");
    await window.type("文件或文件夹的路径", path);
    await window.click("打开");
  };
  await openZip(SAMPLE.slice(0, 3));
  await window.click("导入 3 篇");
  await window.sees("全书 3 章");
  box.write("novels/渡口/第1章.md", `${SAMPLE[0].trim()}书里添的。\n`);
  await openZip([`${SAMPLE[0].trim()}原稿添的。\n`, SAMPLE[1], SAMPLE[5], SAMPLE[2]]);
  await window.sees("插到这里");
  await window.sees("和你在书里的改动冲突", "fieldset");
  await window.control("导入 1 篇");
  await window.run(() => document.querySelector("fieldset input").click());
  await window.click("导入 2 篇");
  await eventually(() => box.read("novels/渡口/第1章.md").endsWith("原稿添的。\n"));
  assert.equal(box.read("novels/渡口/第3章.md"), SAMPLE[5]);
});
