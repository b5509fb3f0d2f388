// The loop with a chat page: real copies and pastes, with the model's answers written out here.
import assert from "node:assert/strict";
import test from "node:test";
import { copied, paste } from "../support/clipboard.js";
import { eventually, SAMPLE, Sandbox } from "../support/sandbox.js";
import { Window } from "../support/window.js";

const book = "渡口";
const BODY = SAMPLE[8].replace(/^.*\n+/, "").trim();
const TRITE = "她眼中闪过一丝坚定，嘴角微微上扬，心中涌起一股难以言喻的暖流，空气仿佛凝固了。";

async function open(t, chapters = SAMPLE.slice(0, 8)) {
  const box = new Sandbox(t).book(book, chapters);
  const window = await Window.open(box);
  await window.click("用聊天页面写");
  const last = () => box.read(`novels/${book}/${box.list(`novels/${book}`).at(-1)}`);
  const call = async (name, args) => (await box.connect()).call(name, { book, ...args });
  return { box, window, last, call };
}

test("a chapter is written, revised and recorded in two copies and two pastes", async (t) => {
  const { window, last, call } = await open(t);
  await window.type("这一章想写什么", "老邱扭了脚");
  const request = await copied(window, "复制给模型");
  assert.match(request, /第 9 章[^]*【范文】[^]*老邱扭了脚[^]*【怎么回答】/);
  assert.doesNotMatch(request, /novel_/);
  await paste(window, "贴回来", request);
  await window.sees("这是发给模型的话");

  const records = `摘要：老邱扭了脚。\n事实：老邱｜左脚扭伤｜老邱的左脚肿了\n事实：小满｜会水｜她游过了河\n事实：老邱｜怕黑｜老邱不敢看水\n伏笔：对岸的灯\n心情：不错`;
  const answer = `好的，以下是第九章：\n\n**【标题】第九章 夜渡**\n【正文】\n${BODY}老邱不敢看水。\n老邱的左脚肿了。\n${TRITE}\n夜色如墨。\n【记录】\n${records}\n【完】\n需要我继续吗？`;
  await paste(window, "贴回来", answer);
  await window.sees("开场白 好的，以下是第九章", "[aria-label=不会存进书里的]");
  await window.sees("心情：不错", "[aria-label=用不上的]");
  await window.reload();
  await window.click("写下一章");
  await window.doubleClick("存为第 9 章");
  await window.sees("记下事实 2 条；埋下伏笔 1 条");
  await window.sees("有 2 处没用上");
  await window.sees("暖流", "[aria-label=问题]");
  assert.equal(last(), `# 夜渡\n\n${BODY}老邱不敢看水。\n\n老邱的左脚肿了。\n\n${TRITE}\n\n夜色如墨。\n`);

  const wishes = await copied(window, "复制修改要求");
  assert.match(wishes, /暖流[^]*【已记下的事实】[^]*老邱｜左脚扭伤[^]*【没记上的】\n事实：小满｜会水/);
  assert.ok(!wishes.includes("现在的全文") && wishes.length < request.length);
  const rewrites = [
    [`「${TRITE}」`, "「她把篙往泥里一插。」"],
    ["夜色如墨。", "删去"],
    ["老邱的左脚肿了。", "老邱的左脚肿得穿不进鞋。"],
    ["书里没有这样一句话", "也就改不了"],
  ].map(([old, rewritten]) => `【原文】${old}\n【改为】${rewritten}\n`);
  await paste(
    window,
    "贴回来",
    `${rewrites.join("")}【记录】\n摘要：脚肿了。\n事实：老邱｜左脚扭伤｜肿得穿不进鞋\n【完】`,
  );
  await window.sees("找不到它说的原文");
  await window.click("改这 3 处");
  await window.sees("已改 3 处");
  assert.equal(
    last().trimEnd(),
    `# 夜渡\n\n${BODY}老邱不敢看水。\n\n老邱的左脚肿得穿不进鞋。\n\n她把篙往泥里一插。`,
  );
  const brief = await call("novel_chapter_brief");
  assert.deepEqual(brief.stale, []);
  assert.match(brief.text, /怕黑/);
  await window.click("撤回第 1 处");
  await eventually(() => last().includes("老邱的左脚肿了。"));
  assert.equal((await call("novel_chapters")).chapters.at(-1).modelWritten, true);
  await window.click("写新章");
  await window.run(() => document.querySelector("details").toggleAttribute("open"));
  await window.sees("心情：不错");
  await window.sees("有 2 处没用上");
  assert.doesNotMatch(await copied(window, "复制给模型"), /【范文】/);
});

test("an answer that was cut off is continued, and set as the book sets its paragraphs", async (t) => {
  const indented = (text) => text.replace(/\n\n(?=.)/g, "\n　　");
  const { window, last } = await open(t, SAMPLE.slice(0, 8).map(indented));
  await paste(window, "贴回来", `【标题】夜渡\n【正文】\n${BODY}\n老邱坐在船尾，慢慢地`);
  await window.sees("像是被截断了");
  assert.match(await copied(window, "请它接着写"), /停在「老邱坐在船尾，慢慢地」/);
  await paste(
    window,
    "接着贴",
    "好的，我接着写。\n老邱坐在船尾，慢慢地卷一支烟。\n【记录】\n摘要：过河。\n【完】",
  );
  await window.sees("摘要：过河", "[aria-label=要记下的]");
  await window.click("存为第 9 章");
  await window.sees("已存为第 9 章");
  assert.equal(last(), `# 夜渡\n\n　　${indented(BODY)}\n　　老邱坐在船尾，慢慢地卷一支烟。\n`);
});

test("a second reader and the records of old chapters go round the same way", async (t) => {
  const { window, call } = await open(t, [...SAMPLE.slice(0, 5), `${SAMPLE[5]}\n河面上的雾渐渐撒了。\n`]);
  await window.click("审读");
  assert.match(await copied(window, "复制审读包"), /雾渐渐撒了[^]*【类型】/);
  const finding = (quote) => `【类型】错字\n【原文】${quote}\n【原因】同音字\n【改法】雾渐渐散了\n`;
  await paste(window, "贴回来", `${finding("雾渐渐撒了")}${finding("编出来的一句")}【完】`);
  await window.click("收下这 2 条");
  await window.sees("收下审读的 1 条");
  await window.sees("同音字", "[aria-label=问题]");

  await window.click("建档");
  assert.match(await copied(window, "复制建档要求"), /【第1章的正文】[^]*【第5章的正文】/);
  await paste(
    window,
    "贴回来",
    "【第1章】\n摘要：回家。\n伏笔：缺了的那支桨\n【第2章】\n摘要：修船。\n【完】",
  );
  await window.click("记下");
  await window.sees("还有 4 章没有记");
  const [, id] = /\[(\w+)\] 缺了的那支桨/.exec(await copied(window, "复制建档要求"));
  await paste(window, "贴回来", `## 第三章\n摘要：找到了桨。\n回收：[${id}] 桨找到了\n【完】`);
  await window.sees("回收：缺了的那支桨");
  await window.click("记下");
  await window.sees("回收伏笔 1 条");
  assert.equal((await call("novel_record")).nextChapter, 4);
});
