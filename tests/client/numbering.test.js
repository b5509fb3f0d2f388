// Books whose file names do not say `第N章`: where their numbers and their order come from, and how they go on.
import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { SAMPLE, Sandbox } from "../support/sandbox.js";
import { bodyOf } from "../support/serial.js";

const TITLES = ["夜渡", "旧债", "孤灯", "问剑", "归舟", "雪信"];
const book = "渡口";

/** `file` and `top` are given a chapter's number and title. */
async function open(t, file, top, beside = {}) {
  const box = new Sandbox(t);
  TITLES.forEach((title, at) =>
    box.write(file(at + 1, title), `${top(at + 1, title)}\n\n${bodyOf(SAMPLE[at])}`),
  );
  for (const [path, text] of Object.entries(beside)) box.write(path, text);
  const server = await box.connect();
  const call = (name, args) => server.call(name, { book, ...args });
  const listed = async () =>
    (await call("novel_chapters")).chapters.map(({ number, title }) => `${number ?? ""}${title}`).join(" ");
  return { box, call, listed };
}

const byTitle = (_, title) => `渡口/${title}.md`;
const inThrees = (number) => [Math.ceil(number / 3), ((number - 1) % 3) + 1];
const titled = (_, title) => `# ${title}`;
const NUMBERED = {
  headings: [byTitle, (number, title) => `# 第${number}章 ${title}`, "渡口/开船.md"],
  "bold headings": [byTitle, (number, title) => `**第${number}章：${title}**`, "渡口/开船.md"],
  "a blog's titles": [
    byTitle,
    (number, title) => `+++\ntitle = "第${number}章 ${title}"\n+++`,
    "渡口/开船.md",
  ],
  "a volume and a chapter": [
    (number, title) => `渡口/${inThrees(number).join("-")} ${title}.md`,
    titled,
    "渡口/2-4 开船.md",
  ],
  "the same in letters": [
    (number, title) => `渡口/V${inThrees(number).join("C0")}_${title}.md`,
    titled,
    "渡口/V2C04_开船.md",
  ],
};

for (const [source, [file, top, next]] of Object.entries(NUMBERED)) {
  test(`chapters are numbered by ${source}, through a new chapter, a deletion and its undoing`, async (t) => {
    const { box, call, listed } = await open(t, file, top);
    assert.equal(await listed(), "1夜渡 2旧债 3孤灯 4问剑 5归舟 6雪信");
    await call("novel_new_chapter", { title: "开船", content: bodyOf(SAMPLE[6]) });
    assert.match(box.read(next), /开船/);
    await call("novel_arrange", { action: "delete", chapter: 5 });
    assert.equal(await listed(), "1夜渡 2旧债 3孤灯 4问剑 5雪信 6开船");
    await call("novel_arrange", { action: "undo" });
    assert.equal(await listed(), "1夜渡 2旧债 3孤灯 4问剑 5归舟 6雪信 7开船");
  });
}

const list = (line) => TITLES.map(line).join("\n");
const ORDERED = {
  "a chapter field": [(number) => `---\nchapter: ${number}\n---`],
  weights: [(number) => `---\ntags: []\nweight: ${number * 5}\n---`],
  dates: [(number) => `---\ndate: 2025-3-${number + 6} 20:00\n---`],
  "a site's contents": [titled, { "SUMMARY.md": list((title) => `- [${title}](渡口/${title}.md)`) }],
  "a vault's index": [titled, { "渡口/Index.md": `---\nscenes:\n${list((title) => `  - ${title}`)}\n---\n` }],
};

for (const [source, [top, beside]] of Object.entries(ORDERED)) {
  test(`chapters with titles alone are in the order of ${source}`, async (t) => {
    const { box, call, listed } = await open(t, byTitle, top, beside);
    assert.equal(await listed(), TITLES.join(" "));
    box.write("渡口/开船.md", bodyOf(SAMPLE[6]));
    assert.equal(await listed(), `${TITLES.join(" ")} 开船`);
    fs.rmSync(box.path("渡口/开船.md"));
    await call("novel_new_chapter", { title: "借伞", content: bodyOf(SAMPLE[7]) });
    assert.equal(await listed(), `${TITLES.join(" ")} 7借伞`);
  });
}

test("notes on top of a book under novels/ take no number, and reach the brief", async (t) => {
  const { call, listed } = await open(
    t,
    (number, title) => `novels/渡口/第0${number}章-${title}.md`,
    titled,
    {
      "novels/渡口/00-大纲.md": "# 大纲\n\n- 第6章：收到信\n- 第7章：阿蒲过河\n- 第8章：烧账本\n",
      "novels/渡口/01-人物档案.md": "# 人物\n\n## 阿蒲\n- 性格：嘴硬\n",
    },
  );
  assert.equal(
    (await listed())
      .match(/\d\S+/g)
      .filter((row) => row.startsWith("1"))
      .join(),
    "1夜渡",
  );
  const { notes } = await call("novel_chapter_brief");
  assert.match(notes.join(), /阿蒲过河[^]*嘴硬|嘴硬[^]*阿蒲过河/);
  assert.doesNotMatch(notes.join(), /烧账本/);
});

test("where files only keep the order, an insertion is undone after a later chapter", async (t) => {
  const { box, call, listed } = await open(
    t,
    (number) => `渡口/0${number}0.md`,
    (number, title) => `# 第${number}章 ${title}`,
  );
  await call("novel_arrange", { action: "insert", after: 2, title: "插曲", content: bodyOf(SAMPLE[6]) });
  await call("novel_new_chapter", { title: "开船", content: bodyOf(SAMPLE[7]) });
  await call("novel_arrange", { action: "undo" });
  assert.equal(await listed(), "1夜渡 2旧债 3孤灯 4问剑 5归舟 6雪信 7开船");
  box.write("渡口/015.md", `# 第2章 借伞\n\n${bodyOf(SAMPLE[8])}`);
  assert.equal(await listed(), "1夜渡 2借伞 3旧债 4孤灯 5问剑 6归舟 7雪信 8开船");
});

test("a later draft takes its chapter's place and records, and the earlier ones go where it does", async (t) => {
  const { box, call, listed } = await open(
    t,
    (number) => `渡口/第${number}章_v1.md`,
    (number, title) => `# 第${number}章 ${title}`,
  );
  await call("novel_summary", { chapter: 2, summary: "还了债。" });
  const first = box.read("渡口/第2章_v1.md");
  box.write("渡口/第2章_v2.md", `${first}\n雨停了。\n`);
  box.write("渡口/第2章_v3.md", `${first}\n天亮了。\n`);
  assert.equal(await listed(), "1夜渡 2旧债 3孤灯 4问剑 5归舟 6雪信");

  await call("novel_arrange", { action: "insert", after: 1, title: "借伞", content: bodyOf(SAMPLE[6]) });
  await call("novel_arrange", { action: "retitle", chapter: 3, title: "新债" });
  assert.equal(await listed(), "1夜渡 2借伞 3新债 4孤灯 5问剑 6归舟 7雪信");
  assert.equal(box.read("渡口/第3章_新债_v1.md"), first);
  assert.match((await call("novel_read", { chapter: 3 })).text, /天亮了/);
  assert.match((await call("novel_summary", { action: "get", chapter: 3 })).text, /还了债/);

  await call("novel_arrange", { action: "delete", chapter: 3 });
  assert.equal(await listed(), "1夜渡 2借伞 3孤灯 4问剑 5归舟 6雪信");
  await call("novel_arrange", { action: "undo" });
  assert.equal(await listed(), "1夜渡 2借伞 3新债 4孤灯 5问剑 6归舟 7雪信");
});
