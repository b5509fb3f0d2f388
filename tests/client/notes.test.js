import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { inProject, manuscriptsOf } from "../support/projects.js";

const PERSON = (name, trait) => `# ${name}\n\n## 基本信息\n- 身份：船工\n- 性格：${trait}\n`;
const THREADS = `| 编号 | 伏笔 | 埋设章节 | 预计回收 | 状态 | 真相 |
|---|---|---|---|---|---|
| F1 | 账本缺了一页 | 2 | 30 | 未回收 | 是掌柜撕的 |
| F2 | 旧灯的来历 | 1 | 4 | 已回收 | |
`;
const OUTLINE = "## 第7章 开船\n阿蒲夜里丢了橹。\n\n## 第8章 事发\n官差上门拿人。\n";

/** In each, chapter 7 is about 阿蒲, who fears water, and not about 周伯, who drinks. */
const PROJECTS = {
  "oh-story": [
    (n, title) => `正文/第00${n}章_${title}.md`,
    {
      "设定/角色/阿蒲.md": PERSON("阿蒲", "怕水"),
      "设定/角色/周伯.md": PERSON("周伯", "贪杯"),
      "大纲/大纲.md": "# 总纲\n\n最后官差上门，阿蒲远走。\n",
      "大纲/细纲_第007章.md": "# 开船\n\n1. 阿蒲夜里丢了橹\n2. 天亮\n",
      "大纲/细纲_第008章.md": "# 事发\n\n官差上门拿人。\n",
      "追踪/伏笔.md": THREADS,
      "对标/别的书/设定/角色.md": PERSON("阿蒲", "贪杯"),
    },
  ],
  "webnovel-writer": [
    (n, title) => `正文/第000${n}章-${title}.md`,
    {
      "设定集/主角卡.md":
        "# 主角卡\n\n## 基本信息\n- 姓名：阿蒲\n- 年龄：四十\n\n## 性格与底色\n- 核心性格：怕水\n",
      "设定集/角色库/次要角色/周伯.md": PERSON("周伯", "贪杯"),
      "大纲/第1卷-详细大纲.md": `# 第1卷（第1-50章）\n\n${OUTLINE}`,
      "设定集/伏笔.md": THREADS,
      "审查报告/第6章审查报告.md": "- 人物：阿蒲写得像是贪杯\n",
    },
  ],
  inkos: [
    (n, title) => `books/渡口/chapters/000${n}_${title}.md`,
    {
      "books/渡口/story/character_matrix.md":
        "| 角色 | 标签 |\n|---|---|\n| 阿蒲 | 怕水 |\n| 周伯 | 贪杯 |\n",
      "books/渡口/story/volume_outline.md": OUTLINE,
      "books/渡口/story/pending_hooks.md": THREADS,
      "books/渡口/story/snapshots/3/character_matrix.md": "- 阿蒲：贪杯\n",
      "books/别的书/story/character_matrix.md": "- 阿蒲：贪杯\n",
    },
  ],
  Obsidian: [
    (n, title) => `小说/渡口/正文/第${n}章 ${title}.md`,
    {
      "人物/蒲秀英.md": "---\naliases: [阿蒲]\n---\n和[[周伯|那个更夫]]不和，**怕水**。%%也许改成贪杯%%\n",
      "小说/渡口/周伯.md": "---\ntags:\n  - 人物\n---\n贪杯。\n",
      "小说/渡口/想法.md": `${OUTLINE}\n## 第9章\n远走。\n`,
      "小说/渡口/伏笔.md": "- [ ] 账本缺了一页（第2章）\n- [x] 旧灯的来历\n- 那一页是掌柜撕的，第30章揭晓\n",
      "日记/2024-05-01.md": "阿蒲这个人物该不该贪杯？\n",
    },
  ],
};

async function opened(t, [chapter, files]) {
  const box = inProject(t, chapter, files);
  const server = await box.connect();
  return { box, call: (name, args) => server.call(name, { book: "渡口", ...args }) };
}

for (const [layout, project] of Object.entries(PROJECTS)) {
  test(`the brief takes what bears on the chapter from notes laid out as ${layout} does`, async (t) => {
    const { box, call } = await opened(t, project);
    const before = manuscriptsOf(box);
    const brief = await call("novel_chapter_brief");
    for (const words of ["丢了橹", "怕水", "账本缺了一页"]) {
      const line = brief.notes.find((line) => line.includes(words));
      assert.ok(project[1][line?.match(/^〔(.*?)〕/)[1]]?.includes(words), `${words} in ${brief.notes}`);
      assert.ok(brief.text.includes(line));
    }
    assert.doesNotMatch(JSON.stringify(brief), /贪杯|官差上门|掌柜撕的|旧灯的来历/);
    assert.match((await call("novel_search", { query: "怕水" })).text, /\.md.*怕水/);
    for (const query of ["官差上门", "谁撕了账本"])
      assert.doesNotMatch(JSON.stringify((await call("novel_search", { query })).hits), /官差上门|掌柜撕的/);
    assert.deepEqual(manuscriptsOf(box), before);
  });
}

test("an edit to a note holds for the next call, in any encoding, and a bad note goes alone", async (t) => {
  const { box, call } = await opened(t, PROJECTS["oh-story"]);
  const notes = async () => (await call("novel_chapter_brief", { plan: "阿蒲过河" })).notes.join();
  assert.match(await notes(), /怕水/);
  fs.writeFileSync(box.path("设定/角色/阿蒲.md"), "\uFEFF　　性格：怕黑\r\n", "utf16le");
  box.write("设定/世界观.md", "雨".repeat(1_000_001));
  assert.match(await notes(), /怕黑/);
  assert.match((await call("novel_chapter_brief")).warnings.join(), /世界观\.md 超过/);
});

test("a replacement offers the notes, changes them only when asked, and is undone", async (t) => {
  const { box, call } = await opened(t, PROJECTS.Obsidian);
  const file = "人物/蒲秀英.md";
  const before = manuscriptsOf(box);
  const replace = (find, args) => call("novel_replace", { action: "apply", find, replace: "竹篙", ...args });
  assert.equal((await replace("更夫")).noteCount, 1);
  assert.equal(box.read(file), before[file]);
  assert.equal((await replace("周伯", { notes: true, action: "preview" })).noteCount, 0);
  await replace("怕水", { notes: true });
  assert.equal(box.read(file), before[file].replace("怕水", "竹篙"));
  box.write(file, `${box.read(file)}\n后来添的一句。\n`);
  await call("novel_replace", { action: "undo" });
  assert.equal(box.read(file), `${before[file]}\n后来添的一句。\n`);
});
