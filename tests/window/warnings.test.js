import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { book, FILE, open, openChapter } from "../support/editor.js";
import { eventually, SAMPLE } from "../support/sandbox.js";

const isQuiet = (window) =>
  eventually(async () => {
    assert.equal(await window.text(".warning"), "");
    return true;
  }, "no warning shows");

test("a warning lasts as long as its cause, stays with its book, and comes back with the cause", async (t) => {
  const { box, window } = await open(t);
  box.book("别本", SAMPLE.slice(0, 2));
  const spoil = () => box.write(FILE, Buffer.alloc(300));
  spoil();
  await window.sees(`《${book}》有 1 个文件读不了`, ".warning");
  await window.choose("当前的书", "别本");
  await isQuiet(window);
  await window.choose("当前的书", book);
  await window.sees("读不了", ".warning");
  box.write(FILE, SAMPLE[11]);
  await isQuiet(window);

  spoil();
  await window.sees("读不了", ".warning");
  await window.click("知道了");
  await window.click("章节");
  await window.sees("读不了", "main .card");
  assert.equal(await window.text(".warning"), "");
});

test("news names its book and no id, and is left behind with the view", async (t) => {
  const { box, window } = await openChapter(t);
  const { call } = await box.connect();
  const { id } = (await call("novel_chapters", { book })).chapters[11];
  fs.rmSync(box.path(FILE));
  await window.sees(`《${book}》的 第12章.md`, ".warning");
  await window.sees("没能打开");
  assert.doesNotMatch(await window.text(), new RegExp(`现记作|${id}`));
  await sleep(2100);
  await window.click("章节");
  await isQuiet(window);

  await window.click("新建一章");
  await window.type("标题", SAMPLE[0].slice(2).split("\n")[0]);
  await window.click("新建");
  await window.sees(`《${book}》：`, ".warning");
});
