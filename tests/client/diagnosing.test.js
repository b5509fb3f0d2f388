import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { seeded } from "../support/random.js";
import { recordFile, SAMPLE, Sandbox, withBook } from "../support/sandbox.js";
import { withSerial } from "../support/serial.js";

const OWN = ".novel-writer/inkline/books/渡口";
const ROUNDS = 120;

const problems = async (server) =>
  (await server.call("novel_diagnose")).issues.filter(({ level }) => level !== "info");

test("damage of several kinds at once is each named, with a repair where there is a safe one", async (t) => {
  const { box, server, call } = await withBook(t);
  await call("novel_plot", { action: "add", content: "箱子的轮子" });
  await call("novel_baseline", { action: "set", targetChars: 2000 });
  box.write("novels/渡口/第03章.md", Buffer.concat([Buffer.from(SAMPLE.join("")), Buffer.alloc(300, 0xff)]));
  box.write("novels/渡口/第5章 另一个.md", SAMPLE[0].replaceAll("，", "。"));
  await call("novel_chapters");
  box.write(`${OWN}/book.json`, { version: 3, targetChars: "3000" });
  box.write(recordFile("threads"), []);
  box.write(recordFile("characters"), { version: 3, rows: "小满" });
  box.write(box.state, { styleTolerance: { complexity: { low: 5 } } });
  const issues = await problems(server);
  const repairOf = (name) =>
    (issues.find(({ detail }) => detail.includes(name)) ?? assert.fail(name)).repair?.label;
  assert.deepEqual(
    ["第03章.md", "第5章 另一个.md", "book.json", "threads.json", "characters.json", "state.json"].map(
      repairOf,
    ),
    ["恢复", undefined, "恢复", "恢复", undefined, "改用推荐值"],
  );
});

test("with the settings damaged too, it is still the author's library that is inspected", async (t) => {
  const box = new Sandbox(t).book("渡口");
  const server = await box.connect({ args: [] });
  box.write(box.state, "{坏了");
  assert.match((await server.call("novel_diagnose")).report, /没能检查书库/);
  box.write(box.state, { lastRoot: (await (await box.connect()).call("novel_diagnose")).root.path });
  await server.call("novel_books");
  box.write(box.state, "{坏了");
  box.write(recordFile("summaries"), "{坏了");
  const { root, report } = await server.call("novel_diagnose");
  assert.equal(root.chapterCount, 14);
  assert.match(report, /state\.json[^]*summaries\.json/);
});

test("a file from a later release is named, and no repair would replace it", async (t) => {
  const { box, server, call } = await withBook(t);
  await call("novel_chapters");
  box.write(`${OWN}/book.json`, { version: 99 });
  const issue = (await problems(server)).find(({ detail }) => detail.includes("book.json"));
  assert.deepEqual([/更新版本/.test(issue.detail), issue.repair], [true, undefined]);
});

/** Puts another type in the place of one value, however deep. */
function retyped(value, random) {
  const keys = value && typeof value === "object" ? Object.keys(value) : [];
  if (!keys.length || random.below(5) === 0) return random.pick(["3000", -1, [], {}, null, true, [[1]]]);
  const key = random.pick(keys);
  return Object.assign(Array.isArray(value) ? [...value] : { ...value }, {
    [key]: retyped(value[key], random),
  });
}

function damaged(bytes, file, random) {
  const at = random.below(bytes.length);
  const ways = [
    () => bytes.subarray(0, at),
    () => Buffer.concat([bytes.subarray(0, at), Buffer.alloc(300, 0xff), bytes.subarray(at)]),
    () => Buffer.alloc(bytes.length),
    () => Buffer.from("[]"),
  ];
  const isRetyped = file.endsWith(".json") && random.below(3) > 0;
  return isRetyped ? JSON.stringify(retyped(JSON.parse(bytes), random)) : random.pick(ways)();
}

test("whatever damage makes a tool fail, the diagnosis names that file", async (t) => {
  const serial = await withSerial(t);
  const { box, server, call } = serial;
  box.write("novels/整本.txt", SAMPLE.map((text, at) => text.replace("# ", `第${at + 1}章 `)).join(""));
  await server.call("novel_split", { novel_name: "整本", action: "apply" });
  await call("novel_settings", { action: "add", name: "陈小满" });
  await call("novel_lexicon", { action: "add", term: "桐油" });
  await call("novel_style_report", { aiJudgment: "白描" });
  await serial.revise(1, { content: `${SAMPLE[11]}${SAMPLE[12].slice(8)}` });
  await call("novel_fix_plan", { chapter: 1 });
  await call("novel_replace", { action: "apply", find: "桐油", replace: "清漆" });
  await serial.arrange("delete", { chapter: 5 });
  await server.call("novel_sentence_config", { action: "set", leanWorkflow: false });
  const [{ id: trashId }] = (await server.call("novel_delete_book", { action: "list" })).trash;
  const uses = [
    ...["chapters", "chapter_brief", "style_report", "continuity_check", "plot", "settings"],
    ...["summary", "export"],
  ].map((tool) => () => call(`novel_${tool}`));
  uses.push(
    () => call("novel_lexicon", { action: "list" }),
    () => call("novel_baseline", { action: "timeline" }),
    () => call("novel_outline", { action: "read", file: "outline" }),
    () => call("novel_fix_plan", { action: "verify", chapter: "第01章借伞.md" }),
    () => call("novel_replace", { find: "小满", replace: "立夏" }),
    () => server.call("get_progress", { novel_name: "整本" }),
    () => serial.revise("第01章借伞.md", { action: "restore", revision: "r1" }),
    () => call("novel_arrange", { action: "insert", after: 0 }),
    () => server.call("novel_delete_book", { action: "restore", trashId }),
  );

  const pristine = path.join(box.home, "pristine");
  const folders = { [box.root]: `${pristine}/library`, [box.state]: `${pristine}/state.json` };
  for (const [own, copy] of Object.entries(folders)) fs.cpSync(own, copy, { recursive: true });
  const isKept = (file) => !/cache|lock|gitignore|\.txt$/.test(file) && fs.statSync(box.path(file)).isFile();
  const files = [
    box.state,
    ...fs
      .readdirSync(box.root, { recursive: true })
      .filter(isKept)
      .sort()
      .map((file) => box.path(file)),
  ];
  const random = seeded(1);
  let refusals = 0;
  for (let round = 0; round < ROUNDS; round++) {
    fs.rmSync(box.root, { recursive: true });
    for (const [own, copy] of Object.entries(folders)) fs.cpSync(copy, own, { recursive: true });
    const file = files[round % files.length];
    box.write(file, damaged(fs.readFileSync(file), file, random));
    const { report } = await server.call("novel_diagnose");
    if (report.includes(path.basename(file))) {
      refusals++;
      continue;
    }
    for (const use of uses)
      await assert.doesNotReject(use, `${file} is not named, though a tool fails:\n${use}`);
  }
  assert.ok(refusals > ROUNDS / 3 && refusals < ROUNDS, `${refusals} of the damaged files were named`);
});
