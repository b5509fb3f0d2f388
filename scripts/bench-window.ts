// Times the real window on a long book, by the page's own clock.
//   INKLINE_BINARIES=target/release npm run bench:window -- CORPUS [CHAPTERS]
import { setTimeout as sleep } from "node:timers/promises";
import { edit } from "../tests/support/editor.js";
import { SAMPLE, Sandbox } from "../tests/support/sandbox.js";
import { KEYS, Window } from "../tests/support/window.js";
import { longBook, median, writeRecords } from "./long-book.ts";
import { scoped } from "./scoped.ts";

const count = Number(process.argv[3] ?? 3000);
const THREADS = 500;
const LONG_CHAPTER_CHARS = 10_000;
/** A phrase as an input method commits it, and the waits after each: the long ones let a check and a save run. */
const PHRASE = "雨停了，";
const WAITS_MS = [150, 150, 150, 150, 150, 150, 900, 150, 150, 150, 150, 2500];
const TYPING_ROUNDS = 5;

/** Milliseconds from running `act` in the page until the frame in which `done` holds. */
function time(window: Window, act: string, done: string): Promise<number> {
  const script = `const [report] = arguments, began = performance.now(), $ = (selector) => document.querySelector(selector);
    ${act};
    const look = () => (${done} ? report(performance.now() - began) : requestAnimationFrame(look));
    requestAnimationFrame(look);`;
  return window.send("POST", "/execute/async", { script, args: [] });
}

/** Types in the open editor, and gives the time of each frame meanwhile. */
function framesWhileTyping(window: Window, waits: number[]): Promise<number[]> {
  const script = `const [phrase, waits, report] = arguments, frames = [];
    const note = () => { frames.push(performance.now()); requestAnimationFrame(note); };
    const type = () => {
      if (!waits.length) return report(frames);
      document.execCommand("insertText", false, phrase);
      setTimeout(type, waits.shift());
    };
    requestAnimationFrame(() => { note(); type(); });`;
  return window.send("POST", "/execute/async", { script, args: [PHRASE, waits] });
}

function fewestInASecond(frames: number[]): number {
  const starts = frames.filter((start) => start + 1000 <= (frames.at(-1) ?? 0));
  return Math.min(...starts.map((start) => frames.filter((at) => at > start && at <= start + 1000).length));
}

await scoped(async (scope) => {
  const box = new Sandbox(scope).book("短篇", SAMPLE);
  const window = await Window.open(box);
  await window.sees("偏离你的文风");
  await window.click("工具开关");
  const chapters = longBook(process.argv[2], count);
  chapters[0] = chapters
    .slice(0, 4)
    .join("")
    .replaceAll(/(?<!^)# .*/g, "")
    .slice(0, LONG_CHAPTER_CHARS);
  writeRecords(box.book("长篇", chapters), "长篇", chapters, THREADS);
  await sleep(3000);
  const pick = (name: string): string =>
    `$("nav select").value = "${name}"; $("nav select").dispatchEvent(new Event("change", { bubbles: true }))`;
  const openLongBook = async (): Promise<number> => {
    const ms = await time(
      window,
      `${pick("长篇")}; $("nav li button").click()`,
      `$("h1")?.textContent === "长篇" && $(".u-over")`,
    );
    await sleep(1500);
    return ms;
  };
  const [first, opens, ticks] = [await openLongBook(), [] as number[], [] as number[]];
  for (let round = 0; round < 5; round++) {
    await window.choose("当前的书", "短篇");
    await sleep(1500);
    opens.push(await openLongBook());
  }
  await window.click("章节");
  await window.click("第 1 章");
  await edit(window);
  await window.press(KEYS.end, KEYS.control);
  await sleep(1500);
  const frames = await framesWhileTyping(window, Array(TYPING_ROUNDS).fill(WAITS_MS).flat());
  await window.click("基线范围");
  await window.click("按全书");
  await window.sees(`以全书 ${count} 章为准`);
  for (let box = 0; box < 9; box++) {
    await sleep(1000);
    ticks.push(
      await time(
        window,
        `document.querySelectorAll("[type=checkbox]")[${box}].click()`,
        `$("aside p").textContent.includes("选中 ${count - box - 1} 章")`,
      ),
    );
  }
  console.log(`| The window, ${count} chapters | |\n|---|---|`);
  console.log(`| The book's view with its chart, first time (no cache), ms | ${first.toFixed(0)} |`);
  console.log(`| The same, afterwards, ms | ${median(opens).toFixed(0)} |`);
  console.log(`| A ticked box saved, and its new μ and σ shown, ms | ${median(ticks).toFixed(0)} |`);
  console.log(
    `| Typing in a 10,000-character chapter, fewest frames in any second | ${fewestInASecond(frames)} |`,
  );
});
