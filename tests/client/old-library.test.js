import assert from "node:assert/strict";
import test from "node:test";
import { LINUX_ONLY } from "../support/platform.js";
import { recordFile, SAMPLE, Sandbox } from "../support/sandbox.js";

const TIME = "2026-01-02T03:04:05.000Z";
const extra = { 以后的键: [1] };

// The shapes that dsh-novel-writer writes, each with a key that no release knows.
const RECORDS = {
  baseline: { mode: "custom", chapters: ["第01章.md", "第02章.md"], updatedAt: TIME, ...extra },
  plots: {
    book: "渡口",
    entries: [
      {
        id: "a1",
        content: "账本缺页",
        status: "open",
        mentionedIn: ["第02章.md"],
        createdAt: TIME,
        ...extra,
      },
    ],
    ...extra,
  },
  settings: {
    book: "渡口",
    characters: [{ name: "小满", alias: ["满丫头"], ...extra }],
    timeline: [{ name: "初一", day: "初一" }],
    ...extra,
  },
  summaries: {
    book: "渡口",
    summaries: [{ chapter: "第01章", summary: "回家。", keyEvents: ["掉了轮子"], ...extra }],
    ...extra,
  },
  "style-reports": {
    book: "渡口",
    judgment: "白描。",
    fingerprint: "S:1",
    genre: null,
    vibe: { 悬疑神秘: 0.069 },
    ...extra,
  },
};
const STATE = {
  autoAnalyze: false,
  tools: { novel_import: false, novel_keywords: false },
  features: { semanticEmbedding: false },
  styleTolerance: { complexity: { low: -20, high: 30 } },
  creationProfiles: { 渡口: { worldview: "水乡" } },
  lastRoot: "/library",
  ...extra,
};

const keysOf = (value, at = "") =>
  value && typeof value === "object"
    ? Object.entries(value).flatMap(([key, inner]) => [`${at}/${key}`, ...keysOf(inner, `${at}/${key}`)])
    : [];

test(
  "a library of dsh-novel-writer's opens, and keeps every key through our writes",
  LINUX_ONLY,
  async (t) => {
    const box = new Sandbox(t).book("渡口", SAMPLE.slice(0, 3));
    for (const [folder, record] of Object.entries(RECORDS))
      box.write(`.novel-writer/${folder}/渡口.json`, record);
    box.write(`${box.home}/.dsh/dsh-novel-writer/state.json`, STATE);
    const server = await box.connect({
      args: [],
      env: { INKLINE_STATE: "", DSH_NOVEL_WRITER_ROOT: box.root },
    });
    const call = (name, args) => server.call(name, { book: "渡口", ...args });

    await assert.rejects(server.call("novel_import", { src: "." }), /已被关闭/);
    const check = await call("novel_style_check", { chapter: 3 });
    assert.deepEqual(
      [check.baselineChapterCount, check.metric.verdicts[0].tolerance],
      [2, { low: -20, high: 30 }],
    );
    assert.equal((await call("novel_style_report", { action: "get" })).savedJudgment, "白描。");

    await call("novel_baseline", { action: "set", chapters: ["1-3"] });
    await call("novel_plot", { action: "done", id: "a1" });
    await call("novel_settings", { action: "update", name: "小满", traits: "嘴硬" });
    await call("novel_summary", { action: "update", chapter: 1, summary: "回渡口。" });
    await call("novel_style_report", { aiJudgment: "短句。" });
    const { file } = await server.call("novel_sentence_config", {
      action: "set",
      tools: { novel_read: false },
    });
    const stored = (kind) => box.json(recordFile(kind));
    const asBefore = (kind, array) => ({ ...stored(kind), book: "渡口", [array]: stored(kind).rows });
    const now = {
      baseline: box.json(".novel-writer/baseline/渡口.json"),
      plots: asBefore("threads", "entries"),
      settings: { ...asBefore("characters", "characters"), timeline: stored("timeline").rows },
      summaries: asBefore("summaries", "summaries"),
      "style-reports": { ...stored("judgment"), book: "渡口" },
    };
    const pairs = Object.entries(RECORDS).map(([folder, before]) => [before, now[folder]]);
    for (const [before, after] of [...pairs, [STATE, box.json(file)]]) {
      assert.notDeepEqual(after, before);
      assert.deepEqual(
        keysOf(before).filter((key) => !keysOf(after).includes(key)),
        [],
      );
    }
    for (const [folder, record] of Object.entries(RECORDS).filter(([folder]) => folder !== "baseline"))
      assert.deepEqual(box.json(`.novel-writer/${folder}/渡口.json`), record);
    assert.deepEqual(box.json(`${box.home}/.dsh/dsh-novel-writer/state.json`), STATE);
  },
);

test("the legacy plot file is carried over and left in place", async (t) => {
  const box = new Sandbox(t).book("渡口");
  box.write(".novel-writer/渡口.json", RECORDS.plots);
  await (await box.connect()).call("novel_plot", { book: "渡口", action: "add", content: "铜铃" });
  assert.deepEqual(
    [box.json(recordFile("threads")).rows.length, box.json(".novel-writer/渡口.json")],
    [2, RECORDS.plots],
  );
});

test("files from a later format are refused, not rewritten", async (t) => {
  const box = new Sandbox(t).book("渡口");
  box.write(".novel-writer/inkline/books/渡口/book.json", { version: 4 });
  await assert.rejects(
    (await box.connect()).call("novel_baseline", { book: "渡口", action: "set", targetChars: 9 }),
    /升级墨线/,
  );
  assert.deepEqual(box.json(".novel-writer/inkline/books/渡口/book.json"), { version: 4 });
});
