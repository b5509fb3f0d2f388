// Random typing in the panel, while a tool and another editor change the same book.
// INKLINE_SEEDS and INKLINE_STEPS make it longer.
import assert from "node:assert/strict";
import test from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { book, open } from "../support/editor.js";
import { allRows } from "../support/moving/server.js";
import { seeded } from "../support/random.js";
import { eventually } from "../support/sandbox.js";
import { KEYS } from "../support/window.js";

const SEEDS = (process.env.INKLINE_SEEDS ?? "1").split(",").map(Number);
const STEPS = Number(process.env.INKLINE_STEPS ?? 7);
const OUTLINE = `novels/创作资料/${book}/剧情大纲.md`;

/** Each puts the keyboard in a field. */
const FIELDS = {
  async chapter({ window, chapter }) {
    for (const control of ["章节", `第 ${chapter} 章`]) await window.click(control);
    await window.click("编辑");
    await window.sees("正在编辑");
  },
  async outline({ window }) {
    for (const control of ["资料", "大纲", "剧情大纲"]) await window.click(control);
  },
  async bannedPhrases({ window }) {
    for (const control of ["资料", "用语", "禁用语"]) await window.click(control);
  },
};

/** What happens between two sentences. */
const MEDDLING = {
  async toolRevises({ call, chapter, step }) {
    const { hash } = await call("novel_read", { chapter });
    const edits = [{ find: "# ", replace: `# 改${step}` }];
    await call("novel_revise", { chapter, baseHash: hash, edits }).catch(unlessOvertaken);
  },
  toolRetitles: ({ call, chapter, step }) =>
    call("novel_arrange", { action: "retitle", chapter, title: `题${step}` }),
  toolInserts: ({ call, step }) =>
    call("novel_arrange", {
      action: "insert",
      after: 0,
      title: `插${step}`,
      content: `插进来的第${step}章。`,
    }),
  toolDeletes: ({ call, chapter }) => call("novel_arrange", { action: "delete", chapter }),
  toolMerges: ({ call, chapter }) => call("novel_arrange", { action: "merge", chapter: chapter - 1 }),
  toolSetsRules: ({ call, step }) => call("novel_baseline", { action: "set", targetChars: 2000 + step }),
  editorAppends({ box, chapter, step }) {
    const chapterPath = `novels/${book}/${box.list(`novels/${book}`)[chapter - 1]}`;
    for (const file of [chapterPath, OUTLINE]) box.write(file, `${box.read(file)}\n别处添的第${step}行。\n`);
  },
};

const LEAVING = [
  ({ window }) => window.reload(),
  ({ window }) => window.click("总览"),
  ({ window }) => window.press("s", KEYS.control),
  () => sleep(1200),
];

function unlessOvertaken(error) {
  assert.match(error.message, /又被改过/);
}

/** The book's files as they are, and every change in its log as a model is shown it. */
async function everythingKept({ box, call }) {
  const texts = box.list(`novels/${book}`).map((file) => box.read(`novels/${book}/${file}`));
  texts.push(box.read(OUTLINE), (await call("novel_baseline")).text);
  for (const { id } of await allRows(call, "novel_changes", "changes"))
    texts.push(JSON.stringify(await allRows(call, "novel_changes", "hunks", { action: "show", id })));
  return texts.join("\n");
}

for (const seed of SEEDS) {
  test(`every sentence typed in a hurry is on disk or in the log (seed ${seed})`, async (t) => {
    const { box, window } = await open(t);
    box.write(OUTLINE, "- 1 回乡\n");
    const server = await box.connect();
    const call = (name, args) => server.call(name, { book, ...args });
    const { pick, below } = seeded(seed);
    const typed = [];
    const due = [];
    const type = async () => {
      typed.push(`我写的第${typed.length}句。`);
      assert.ok(await window.insert(`\n${typed.at(-1)}`), "the keyboard is still in the field");
    };
    for (let step = 0; step < STEPS; step++) {
      const world = { box, window, call, step, chapter: 2 + below(3) };
      const field = pick(["chapter", ...Object.keys(FIELDS)]);
      // Each kind has its turn before any comes again.
      if (!due.length) due.push(...Object.keys(MEDDLING));
      const [meddling] = due.splice(below(due.length), 1);
      t.diagnostic(`${field}, ${meddling}`);
      await FIELDS[field](world);
      await window.press(KEYS.end, KEYS.control);
      await type();
      await MEDDLING[meddling](world);
      await sleep(below(1300));
      await type();
      await pick(LEAVING)(world);
    }
    await eventually(async () => {
      const kept = await everythingKept({ box, call });
      assert.deepEqual(
        typed.filter((sentence) => !kept.includes(sentence)),
        [],
      );
      return true;
    }, "every sentence is kept");
  });
}
