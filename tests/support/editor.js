// The sample book in the real window, with its twelfth chapter open.
import { chapterFile, SAMPLE, Sandbox } from "./sandbox.js";
import { KEYS, Window } from "./window.js";

export const book = "渡口";
export const FILE = `novels/${book}/第12章.md`;

export async function open(t, options) {
  const box = new Sandbox(t).book(book);
  box.write(`.novel-writer/baseline/${book}.json`, {
    mode: "custom",
    chapters: SAMPLE.slice(0, 10).map((_, at) => chapterFile(at + 1)),
  });
  return { box, window: await Window.open(box, options) };
}

export async function openChapter(t, options) {
  const { box, window } = await open(t, options);
  await window.click("章节");
  await window.click("第 12 章");
  await window.sees("处可以改");
  return { box, window };
}

export async function edit(window) {
  await window.click("编辑");
  await window.sees("正在编辑");
}

export async function append(window, text) {
  await edit(window);
  await window.press(KEYS.end, KEYS.control);
  await window.insert(text);
  await window.sees(text, ".cm-content");
}

/** The versions of chapter 12 that a model is offered. */
export async function revisions(box) {
  const { call } = await box.connect();
  return (await call("novel_revise", { book, chapter: 12, action: "history" })).revisions;
}
