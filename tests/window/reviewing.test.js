import assert from "node:assert/strict";
import test from "node:test";
import { inProject } from "../support/projects.js";
import { eventually, SAMPLE, Sandbox } from "../support/sandbox.js";
import { Window } from "../support/window.js";

const book = "渡口";

test("a second reader's findings are shown as a model's, mended and dismissed", async (t) => {
  const text = `${SAMPLE[3]}\n小满抬起右手。\n河面上的雾渐渐撒了。\n掌柜把信塞给了官差。\n`;
  const box = new Sandbox(t).book(book, [...SAMPLE.slice(0, 3), text]);
  const { call } = await box.connect();
  const findings = [
    { kind: "contradiction", quote: "小满抬起右手", why: "第2章她的右手断了", fix: "改成左手" },
    { kind: "typo", quote: "雾渐渐撒了", fix: "雾渐渐散了" },
    { kind: "leak", quote: "掌柜把信塞给了官差", why: "露出了掌柜是内鬼" },
  ];
  await call("novel_review", { book, chapter: 4, findings });
  const window = await Window.open(box);
  await window.click("章节");
  await window.click("发布前检查");
  await window.sees("模型审读：提前泄底：露出了掌柜是内鬼");
  await window.click("改正：「渐渐撒了」改为「渐渐散了」");
  await eventually(() => box.read("novels/渡口/第04章.md") === text.replace("撒", "散"));
  await window.click("小满抬起右手");
  await window.sees("第2章她的右手断了", "aside");
  await window.click("模型审读：前后矛盾");
  await window.click("忽略这一处");
  await eventually(async () => (await call("novel_continuity_check", { book })).candidates.length === 1);
});

test("the author says which files are notes, and whether a replacement takes them in", async (t) => {
  const notes = { "设定/人物.md": "- 小满：怕水\n", "随手记.md": "船不走夜路。\n" };
  const box = inProject(t, (number, title) => `正文/第${number}章-${title}.md`, notes);
  const { call } = await box.connect();
  const given = async () => (await call("novel_chapter_brief", { book, plan: "小满过河" })).notes;
  assert.deepEqual(await given(), ["〔设定/人物.md〕小满：怕水"]);
  const window = await Window.open(box);
  await window.click("章节");
  await window.click("全书替换");
  await window.type("查找", "怕水");
  await window.type("替换为", "怕黑");
  await window.click("你自己的设定和大纲里还有 1 处");
  await window.click("替换这 1 处");
  await eventually(() => box.read("设定/人物.md") === "- 小满：怕黑\n");
  await window.click("哪些是正文");
  await window.click("设定和大纲");
  await window.click("随手记.md");
  await window.click("设定/人物.md");
  await eventually(async () => (await given()).join() === "〔随手记.md〕船不走夜路。");
});
