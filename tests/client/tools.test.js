import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { PROJECT } from "../support/platform.js";
import { SAMPLE, Sandbox, withBook } from "../support/sandbox.js";

test("the official client lists every tool and calls each, with output validation on", async (t) => {
  const { box, server } = await withBook(t);
  box.write("novels/整本.txt", SAMPLE.map((text, at) => text.replace("# ", `第${at + 1}章 `)).join(""));
  box.write("稿子/第1章.txt", SAMPLE[0]);
  const [book, novel_name] = ["渡口", "整本"];
  const { hash } = await server.call("novel_read", { book, chapter: 2 });
  const calls = {
    novel_books: {},
    novel_chapters: { book },
    novel_read: { book, chapter: "回渡口" },
    novel_chapter_brief: { book, plan: "小满撑船" },
    novel_new_chapter: { book, title: "新的一章", content: SAMPLE[11], plan: "小满剪断缆绳" },
    novel_revise: { book, chapter: 2, action: "replace", baseHash: hash, content: SAMPLE[12] },
    novel_record: { book, chapter: 1, summary: "小满回家。", facts: [{ about: "小满", text: "回来了" }] },
    novel_replace: { book, find: "小满", replace: "立夏" },
    novel_arrange: { book, action: "retitle", chapter: 1, title: "回家" },
    novel_changes: { book },
    novel_style_report: { book, aiJudgment: "白描" },
    novel_style_check: { book, chapter: 12 },
    novel_fix_plan: { book, chapter: 12 },
    novel_proofread: { book, text: "他以经走了。" },
    novel_review: { book, chapter: 12 },
    novel_baseline: { book, action: "timeline" },
    novel_search: { book, query: "桐油" },
    novel_continuity_check: { book },
    novel_plot: { book, action: "graph" },
    novel_settings: { book, action: "add", name: "小满" },
    novel_summary: { book, action: "add", chapter: 1, summary: "小满回家。" },
    novel_outline: { book, action: "init" },
    novel_lexicon: { book, action: "audit" },
    novel_split: { novel_name },
    novel_import: { src: "稿子", mode: "apply" },
    novel_export: { book },
    read_novel_line: { novel_name, cursor: 0 },
    get_progress: { novel_name },
    validate_chapter_draft: { clean_text: "" },
    save_chapter: {
      novel_name,
      chapter_no: 1,
      start_cursor: 0,
      end_cursor: 20,
      clean_text: "班车只到桥头。",
    },
    novel_sentence_config: {},
    novel_diagnose: { action: "events" },
    novel_delete_book: { book },
    novel_guide: { task: "build_records" },
  };
  assert.deepEqual(
    server.tools.map((tool) => tool.name),
    Object.keys(calls),
  );
  for (const tool of server.tools) {
    assert.ok(tool.outputSchema, tool.name);
    assert.doesNotMatch(JSON.stringify(tool.inputSchema), /\$ref|\$schema|anyOf|oneOf/);
    assert.match((await server.call(tool.name, calls[tool.name])).text, /\p{Script=Han}/u);
  }
});

test("definitions and replies stay within their context budgets", async (t) => {
  const { box, server, call } = await withBook(
    t,
    Array.from({ length: 300 }, (_, at) => SAMPLE[at % 14]),
  );
  const size = (tools) =>
    JSON.stringify(tools.map(({ name, description, inputSchema }) => ({ name, description, inputSchema })))
      .length;
  const writing = await box.connect({ args: ["--root", box.root, "--preset", "writing"] });
  assert.ok(size(server.tools) < 19_000, `${size(server.tools)}`);
  assert.ok(size(writing.tools) < 7500, `${size(writing.tools)}`);
  await assert.rejects(writing.raw("novel_split", {}), /Unknown tool/);
  assert.ok((await call("novel_chapters")).text.length < 4000);
  assert.ok((await call("novel_style_report")).text.length < 3000);
  assert.ok((await call("novel_style_check", { text: SAMPLE.slice(10).join("") })).text.length < 2000);
});

test("a disabled tool stays listed, says how to turn it on, and can be locked off", async (t) => {
  const { box, server } = await withBook(t);
  const set = (on) => server.call("novel_sentence_config", { action: "set", tools: { novel_books: on } });
  await set(false);
  await assert.rejects(server.call("novel_books"), /已被关闭.*工具开关/);
  assert.ok((await server.client.listTools()).tools.some((tool) => tool.name === "novel_books"));
  box.write(box.state, { ...box.json(box.state), lockSwitches: true });
  await assert.rejects(set(true), /不允许模型/);
});

test("damaged settings pause the tools instead of turning them back on", async (t) => {
  const { box, server } = await withBook(t);
  box.write(box.state, '{\n"tools": {"novel_books": false},\n}');
  await assert.rejects(server.call("novel_books"), /state\.json 第 3 行/);
  assert.match((await server.call("novel_diagnose")).report, /设置文件损坏/);
  assert.match(box.read(box.state), /,\n}$/);
});

test("prompts take their arguments as text", async (t) => {
  const { client } = await new Sandbox(t).connect();
  assert.equal((await client.listPrompts()).prompts.length, 5);
  const { messages } = await client.getPrompt({ name: "write_next_chapter", arguments: { book: "{plan}" } });
  assert.match(messages[0].content.text, /《\{plan\}》.*按大纲/);
  await assert.rejects(client.getPrompt({ name: "revise_chapter", arguments: {} }), /缺少参数 book/);
});

test("the shell command reports a tool's error in its exit code", async (t) => {
  const box = new Sandbox(t).book("渡口");
  assert.match((await box.run("call", "novel_books")).stdout, /渡口: 14 章/);
  const failed = await box.run("call", "novel_read", '{"book":"渡囗","chapter":1}');
  assert.equal(failed.code, 1);
  assert.match(failed.stderr, /找不到《渡囗》.*《渡口》/);
});

test("--text-only sends no structured result, and --attach serves by itself with no window", async (t) => {
  const box = new Sandbox(t).book("渡口");
  const { raw, tools } = await box.connect({ args: ["--attach", "--text-only", "--root", box.root] });
  const result = await raw("novel_books");
  assert.deepEqual([result.structuredContent, tools[0].outputSchema], [undefined, undefined]);
  assert.match(result.content[0].text, /渡口/);
});

test("the log and the diagnosis hold no manuscript text", async (t) => {
  const { box, server, call } = await withBook(t);
  await call("novel_new_chapter", { content: "井台上的青苔。", plan: "青苔" });
  await assert.rejects(
    call("novel_revise", { chapter: 1, baseHash: "x", edits: [{ find: "青苔", replace: "" }] }),
  );
  const diagnosis = await server.call("novel_diagnose", { action: "events" });
  assert.equal(diagnosis.calls.failed, 1);
  assert.doesNotMatch(JSON.stringify(diagnosis) + box.read(`${box.home}/state/logs/events.jsonl`), /青苔/);
});

test("docs/tools.md is current", async (t) => {
  const { stdout } = await new Sandbox(t).run("reference");
  assert.ok(
    stdout === fs.readFileSync(`${PROJECT}/docs/tools.md`, "utf8"),
    "run: inkline-mcp reference > docs/tools.md",
  );
});

test("setting what is already set leaves the settings file untouched", async (t) => {
  const box = new Sandbox(t);
  const { call } = await box.connect();
  const change = { action: "set", tools: { novel_search: false } };
  await call("novel_sentence_config", change);
  const asTyped = JSON.stringify(box.json(box.state), null, 8);
  box.write(box.state, asTyped);
  await call("novel_sentence_config", change);
  assert.equal(box.read(box.state), asTyped);
});

test("an argument that would do nothing is refused, and its stored value is kept", async (t) => {
  const { box, server, call } = await withBook(t);
  const stored = { autoAnalyze: false, promptScene: "writing", features: { semanticSearch: false } };
  box.write(box.state, stored);
  await assert.rejects(server.call("novel_sentence_config", { autoAnalyze: true }), /没有参数 autoAnalyze/);
  await assert.rejects(call("novel_continuity_check", { ooc: true }), /没有参数 ooc/);
  const features = { semanticSearch: true, rawWriting: true };
  const reply = await server.call("novel_sentence_config", { features });
  assert.match(reply.warnings[0], /semanticSearch 已忽略/);
  assert.deepEqual(reply.features, { lexiconFirst: true, rawWriting: true });
  assert.deepEqual(box.json(box.state), { ...stored, features: { semanticSearch: false, rawWriting: true } });
});
