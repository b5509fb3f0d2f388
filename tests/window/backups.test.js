import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { book, FILE, open } from "../support/editor.js";
import { PROJECT } from "../support/platform.js";
import { chapterFile, SAMPLE, Sandbox } from "../support/sandbox.js";
import { Window } from "../support/window.js";

async function restoreListed(box, window) {
  await window.click("恢复这一份");
  await window.answerDialog("恢复到哪个文件夹", box.home);
  await window.sees("（恢复）", "nav");
  return box.json(box.state).lastRoot;
}

test("a backup is made, a failure is shown, and a restored library is whole", async (t) => {
  const { box, window } = await open(t);
  const { call } = await box.connect();
  const { hash } = await call("novel_read", { book, chapter: 1 });
  await call("novel_revise", { book, chapter: 1, baseHash: hash, content: `${SAMPLE[0]}改过。` });
  await call("novel_settings", { book, action: "add", name: "三婶" });
  await call("novel_outline", { book, action: "init" });
  await call("novel_arrange", { book, action: "delete", chapter: 14 });
  const [backups, restored] = [`${box.home}/backups`, `${box.home}/restored`];
  for (const folder of [backups, restored]) fs.mkdirSync(folder);
  const choose = async (item) => {
    await window.click("备份…");
    await window.click(item);
  };
  await window.sees(`，在 ${box.backups}`);
  await choose("选择备份文件夹");
  await window.answerDialog("选择备份文件夹", backups);
  await window.sees(`，在 ${backups}`);
  const filesOf = (root) =>
    fs
      .readdirSync(root, { recursive: true })
      .filter((file) => !/inkline.(cache|locks)/.test(file) && fs.statSync(`${root}/${file}`).isFile())
      .sort()
      .map((file) => [file, fs.readFileSync(`${root}/${file}`, "hex")]);
  const before = filesOf(box.root);

  fs.renameSync(backups, `${backups}2`);
  await choose("现在备份");
  await window.sees("备份出了问题", "main");
  await choose("从备份恢复");
  fs.renameSync(`${backups}2/${box.list(`${backups}2`)[0]}`, `${box.home}/kept.zip`);
  await window.click("选别处的备份文件");
  await window.answerDialog("选择一份备份", `${box.home}/kept.zip`);
  await window.answerDialog("恢复到哪个文件夹", restored);
  await window.sees("我的 书稿（恢复）", "nav");
  const withoutBirths = (files) => files.filter(([file]) => !/contents(\.json)?$/.test(file));
  assert.deepEqual(withoutBirths(filesOf(`${restored}/我的 书稿（恢复）`)), withoutBirths(before));
  assert.deepEqual(filesOf(box.root), before);
  await window.click("章节");
  await window.click("第 1 章");
  await window.click("历史");
  await window.sees("改过。", ".changes ins");
});

test("an emptied or missing library offers the backup that nobody asked for", async (t) => {
  const { box, window } = await open(t);
  await window.sees("上次备份");
  await window.click("诊断");
  await window.sees(`，在 ${box.backups}`);
  await window.click("总览");
  const archives = box.list(box.backups);

  fs.renameSync(box.path(`novels/${book}`), `${box.home}/丢了`);
  await window.sees("书库里还没有书");
  await window.sees("备份过");
  assert.equal(await window.text("main button"), "从备份恢复");
  fs.rmSync(box.root, { recursive: true });
  await window.sees("打不开书库");
  assert.equal(await window.text("main .empty button"), "从备份恢复");
  assert.deepEqual(box.list(box.backups), archives);
  await window.click("从备份恢复");
  await window.sees(`《${book}》`, "dialog");
  assert.equal(box.read(`${await restoreListed(box, window)}/${FILE}`), SAMPLE[11]);
});

test("创作要求 comes back on another machine, and replaces none that is there", async (t) => {
  const first = new Sandbox(t).book(book);
  const written = { creationProfile: { extra: "慢" }, creationProfiles: { [book]: { genre: "悬疑" } } };
  await first.run("call", "novel_sentence_config", JSON.stringify(written));

  const box = new Sandbox(t);
  fs.cpSync(first.backups, box.backups, { recursive: true });
  box.write(box.state, { lastRoot: box.root, creationProfile: { extra: "快" } });
  const window = await Window.open(box);
  await window.click("从备份恢复");
  const root = await restoreListed(box, window);
  await window.sees("已有不一样的创作要求");
  const { creationProfile, creationProfiles } = box.json(box.state);
  assert.deepEqual([creationProfile, creationProfiles], [{ extra: "快" }, written.creationProfiles]);
  assert.deepEqual(box.json(`${root}/创作要求.json`), written);
});

test("an archive of format version 2 is listed and restored", async (t) => {
  const box = new Sandbox(t);
  fs.cpSync(`${PROJECT}/tests/fixtures/backups-v2`, box.backups, { recursive: true });
  const window = await Window.open(box);
  await window.click("从备份恢复");
  await window.sees(`《${book}》`, "dialog");
  const root = await restoreListed(box, window);
  assert.equal(box.read(`${root}/novels/${book}/${chapterFile(2)}`), SAMPLE[1]);
});
