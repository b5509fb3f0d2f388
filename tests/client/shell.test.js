// What an agent does from its shell: the skill's commands, `check`, and the hook.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import test from "node:test";
import { parse } from "shell-quote";
import { asServerSees, PROJECT, serverWith } from "../support/platform.js";
import { chapterFile, SAMPLE, Sandbox } from "../support/sandbox.js";

const book = "渡口";
const SKILL = fs.readFileSync(`${PROJECT}/src-tauri/crates/clients/skill/inkline/SKILL.md`, "utf8");

/** With no `--root`, and from outside the library. */
function run(box, args, input) {
  const { status, stdout, stderr } = spawnSync(...serverWith(...args), {
    env: box.env,
    cwd: box.home,
    input,
    encoding: "utf8",
  });
  return [status, stdout + stderr];
}

test("every command in the skill works as it is written there", (t) => {
  const box = new Sandbox(t).book("书名", SAMPLE.slice(0, 7));
  box.write(box.state, { lastRoot: asServerSees(box.root) });
  const [edits, record] = [...SKILL.matchAll(/```json\n([^`]*)```/g)].map((match) => match[1]);
  const draft = `${SAMPLE[7].replace(/^.*\n/, "")}老邱的左脚肿得穿不进鞋。她的心中涌起一股暖流。\n`;
  // As PowerShell writes a file.
  box.write(`${box.home}/草稿.txt`, Buffer.from(`\uFEFF${draft.replaceAll("\n", "\r\n")}`, "utf16le"));
  box.write(`${box.home}/修改.json`, `\uFEFF${edits}`);
  box.write(`${box.home}/记录.json`, record);
  let said = "";
  for (const [, line] of SKILL.matchAll(/^ *inkline-mcp (.*)$/gm)) {
    const hash = [...said.matchAll(/hash=(\w+)/g)].at(-1)?.[1];
    const saved = `novels/书名/${box.list("novels/书名").at(-1)}`;
    const filled = (word) =>
      word.replace("刚才的hash", hash).replace("章节文件的路径", asServerSees(box.path(saved)));
    const [status, output] = run(box, parse(line).map(filled));
    assert.ok(status === 0 && output, `${line}: ${output}`);
    said += output;
  }
  assert.match(
    box.read(`novels/书名/${box.list("novels/书名").at(-1)}`),
    /^# 夜渡\n\n[^\r]*她把篙往泥里一插。\n$/,
  );
  assert.match(said, /记下摘要，记下事实 1 条，埋下伏笔 1 条/);
  assert.match(run(box, ["reference", "novel_record"])[1], /^## novel_record/);
});

test("a file that is named without its @, or holds broken JSON, changes nothing", (t) => {
  const box = new Sandbox(t).book(book);
  const call = (...args) => run(box, ["--root", box.root, "call", ...args, `book=${book}`]);
  box.write(`${box.home}/草稿.txt`, SAMPLE[0]);
  box.write(`${box.home}/坏.json`, '[\n{"about": "他说"好""}]');
  box.write(`${box.home}/好.json`, { chapter: 1, summary: "回家。" });
  assert.match(call("novel_new_chapter", "content=草稿.txt")[1], /content=@草稿.txt/);
  assert.match(call("novel_record", "chapter=1", "facts=@坏.json")[1], /不是合法的 JSON.*line 2/);
  assert.equal(box.list(`novels/${book}`).length, SAMPLE.length);
  assert.match(call("novel_record", "好.json")[1], /记下摘要/);
});

test("check finds the library and the book of a chapter, and is short", (t) => {
  const box = new Sandbox(t).book(book, [...SAMPLE, SAMPLE.slice(10).join("").repeat(5)]);
  const check = (file) => run(box, ["check", asServerSees(box.path(file))]);
  assert.match(check(`novels/${book}/${chapterFile(2)}`)[1], /《渡口》的 第02章.md[^]*符合/);
  const [status, report] = check(`novels/${book}/${chapterFile(15)}`);
  assert.ok(status === 0 && report.length < 1500, `${report.length}`);
  assert.match(report, /偏离[^]*【问题】[^]*第 \d+ 行/);

  SAMPLE.forEach((text, at) => box.write(`${box.home}/项目/正文/第${at + 1}章.md`, text));
  box.write(box.state, { lastRoot: asServerSees(`${box.home}/项目`) });
  assert.match(check(`${box.home}/项目/正文/第12章.md`)[1], /《项目》的 .*第12章/);
});

test("check says nothing of any other file, and leaves nothing beside it", (t) => {
  const box = new Sandbox(t).book(book);
  const others = ["main.rs", "笔记.md", `novels/${book}/大纲.md`, `novels/创作资料/${book}/第1章.md`];
  const elsewhere = [`${box.home}/代码/novels/docs/README.md`, `${box.home}/代码/第1章.md`];
  [...others, ...elsewhere].forEach((file) => box.write(file, SAMPLE[12]));
  run(box, ["--root", box.root, "call", "novel_books"]);
  for (const file of [...others, ...elsewhere, `novels/${book}/第99章.md`, "novels"])
    assert.deepEqual(run(box, ["check", asServerSees(box.path(file))]), [0, ""], file);
  assert.deepEqual(box.list(`${box.home}/代码`), ["novels", "第1章.md"]);
});

test("as a hook it answers in the agent's own form, and never fails the agent", (t) => {
  const box = new Sandbox(t).book(book);
  const file = `novels/${book}/${chapterFile(12)}`;
  const cwd = asServerSees(box.root);
  const events = [
    { hook_event_name: "PostToolUse", tool_input: { file_path: asServerSees(box.path(file)) } },
    { hook_event_name: "AfterTool", cwd, tool_input: { file_path: file } },
    {
      hook_event_name: "PostToolUse",
      cwd,
      tool_input: {
        command: `*** Begin Patch\n*** Add File: a.md\n+a\n*** Update File: ${file}\n*** End Patch`,
      },
    },
  ];
  for (const event of events) {
    const { hookSpecificOutput } = JSON.parse(run(box, ["check", "--hook"], JSON.stringify(event))[1]);
    assert.equal(hookSpecificOutput.hookEventName, event.hook_event_name);
    assert.match(hookSpecificOutput.additionalContext, /第12章.md[^]*偏离/);
  }
  for (const input of ["", "[", '{"tool_input":{"file_path":"main.rs"}}'])
    assert.deepEqual(run(box, ["check", "--hook"], input), [0, ""]);
});

test("what an agent writes straight into a file is a model's, and the rest stays the author's", async (t) => {
  const box = new Sandbox(t).book(book, SAMPLE.slice(0, 5));
  const { call } = await box.connect();
  const byModel = async () =>
    (await call("novel_chapters", { book })).chapters
      .filter((row) => row.modelWritten)
      .map((row) => row.number);
  const path = (number) => asServerSees(box.path(`novels/${book}/${chapterFile(number)}`));
  const hook = (number) =>
    run(box, ["check", "--hook"], JSON.stringify({ tool_input: { file_path: path(number) } }));
  await byModel();
  hook(1);
  for (const number of [6, 7, 8]) box.write(`novels/${book}/${chapterFile(number)}`, SAMPLE[number - 1]);
  box.write(`novels/${book}/${chapterFile(2)}`, `${SAMPLE[1]}\n雨停了。\n`);
  // An open window sees the files first.
  assert.deepEqual(await byModel(), []);
  hook(2);
  hook(6);
  run(box, ["check", "--mine", path(7)]);
  run(box, ["check", path(8)]);
  assert.deepEqual(await byModel(), [6, 7]);
});
