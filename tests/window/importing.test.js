import assert from "node:assert/strict";
import test from "node:test";
import { SAMPLE, Sandbox } from "../support/sandbox.js";
import { Window } from "../support/window.js";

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
