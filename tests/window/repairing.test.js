import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { book, FILE, open } from "../support/editor.js";
import { eventually, SAMPLE } from "../support/sandbox.js";

test("damaged settings, a damaged record and a damaged chapter each come back with one click", async (t) => {
  const { box, window } = await open(t);
  const { call } = await box.connect();
  await call("novel_settings", { book, action: "add", name: "三婶" });
  const { hash } = await call("novel_read", { book, chapter: 12 });
  await call("novel_revise", { book, chapter: 12, baseHash: hash, content: `${SAMPLE[11]}改过。` });
  await call("novel_sentence_config", { action: "set", tools: { novel_books: false } });
  const files = [box.state, `.novel-writer/inkline/books/${book}/records/characters.json`, FILE];
  const [state, cards, chapter] = files;
  const stored = () => [box.read(state), box.json(cards).rows, box.read(chapter)];
  const before = stored();
  for (const file of files) box.write(file, Buffer.alloc(300));

  await window.click("到诊断里恢复");
  for (const name of ["state.json", "第12章.md", "characters.json"]) {
    await window.sees(name, "main section");
    // Or the clicks would count on from the last double-click.
    await sleep(600);
    await window.doubleClick("恢复");
    await eventually(async () => !(await window.text("main section")).includes(name));
  }
  assert.deepEqual(stored(), before);
  assert.equal(box.list(".novel-writer/inkline/damaged").length, 2);
  await window.sees("有工具被关闭");
  assert.doesNotMatch(await window.text(), /novel_/);
});

test("the window follows a novels folder that is replaced", async (t) => {
  const { box, window } = await open(t);
  await window.sees("14 章");
  for (const [round, takeAway] of [
    (folder) => fs.renameSync(folder, `${box.home}/old`),
    (folder) => fs.rmSync(folder, { recursive: true }),
  ].entries()) {
    fs.cpSync(box.path("novels"), `${box.home}/new`, { recursive: true });
    box.write(`${box.home}/new/${book}/第${15 + 2 * round}章.md`, `换进来的第${round}章。`);
    takeAway(box.path("novels"));
    fs.renameSync(`${box.home}/new`, box.path("novels"));
    await window.sees(`${15 + 2 * round} 章`, "main header");
    box.write(`novels/${book}/第${16 + 2 * round}章.md`, `后来写的第${round}章。`);
    await window.sees(`${16 + 2 * round} 章`, "main header");
  }
});
