import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { book, FILE, open, openChapter } from "../support/editor.js";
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

test("an emptied chapter and wrong types in the switches and the baseline are named, and come back", async (t) => {
  const { box, window } = await open(t);
  const { call } = await box.connect();
  await call("novel_sentence_config", { action: "set", tools: { novel_books: false } });
  await window.click("诊断");
  await window.sees("有工具被关闭");
  const baseline = `.novel-writer/baseline/${book}.json`;
  const stored = () => [box.json(box.state), box.json(baseline), box.read(FILE)];
  const before = stored();
  const [state, scope] = before;
  for (const [file, spoilt, cause] of [
    [box.state, { ...state, tools: { novel_books: 0 }, lockSwitches: "是" }, "有开关写得不对"],
    [box.state, { ...state, tools: [] }, "有开关写得不对"],
    [baseline, { ...scope, chapters: 10 }, "你选的基线没有生效"],
    [baseline, { ...scope, mode: true }, "你选的基线没有生效"],
    [FILE, "", "现在是个空文件"],
    [FILE, "\uFEFF\r\n", "现在是个空文件"],
  ]) {
    box.write(file, spoilt);
    // A call must not take what it sees for the good copy.
    await call("novel_chapters", { book });
    await window.sees(cause, "main section");
    await window.click("恢复");
    await window.sees("有工具被关闭", "main section");
    assert.deepEqual(stored(), before);
  }
});

test("repairing a garbled chapter keeps what was written since its good version", async (t) => {
  const { box, window } = await openChapter(t);
  const newer = `${SAMPLE.join("")}后来添的一句。`;
  box.write(FILE, Buffer.concat([Buffer.from(newer), Buffer.alloc(30, 0xff)]));
  await window.click("诊断");
  await window.click("恢复");
  await eventually(() => box.read(FILE) === SAMPLE[11]);
  const [kept] = box.list(".novel-writer/inkline/damaged");
  assert.ok(box.read(`.novel-writer/inkline/damaged/${kept}`).startsWith(newer));
  for (const control of ["章节", "第 12 章", "历史"]) await window.click(control);
  await window.sees("后来添的一句", ".changes");
});
