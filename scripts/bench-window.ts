// Times the real window on a long book, by the page's own clock.
//   INKLINE_BINARIES=target/release npm run bench:window -- CORPUS [CHAPTERS]
import { setTimeout as sleep } from "node:timers/promises";
import { SAMPLE, Sandbox } from "../tests/support/sandbox.js";
import { Window } from "../tests/support/window.js";
import { longBook, median } from "./long-book.ts";
import { scoped } from "./scoped.ts";

const count = Number(process.argv[3] ?? 3000);

/** Milliseconds from running `act` in the page until the frame in which `done` holds. */
function time(window: Window, act: string, done: string): Promise<number> {
  const script = `const [report] = arguments, began = performance.now(), $ = (selector) => document.querySelector(selector);
    ${act};
    const look = () => (${done} ? report(performance.now() - began) : requestAnimationFrame(look));
    requestAnimationFrame(look);`;
  return window.send("POST", "/execute/async", { script, args: [] });
}

await scoped(async (scope) => {
  const box = new Sandbox(scope).book("短篇", SAMPLE);
  const window = await Window.open(box);
  await window.sees("偏离你的文风");
  await window.click("工具开关");
  box.book("长篇", longBook(process.argv[2], count));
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
  await window.click("基线范围");
  await window.sees(`全书 ${count} 章`);
  for (let box = 0; box < 9; box++) {
    await sleep(1000);
    ticks.push(
      await time(
        window,
        `document.querySelectorAll("[type=checkbox]")[${box}].click()`,
        `$("aside h2").textContent.includes("选中 ${count - box - 1} 章")`,
      ),
    );
  }
  console.log(`| The window, ${count} chapters | ms |\n|---|---|`);
  console.log(`| The book's view with its chart, first time (no cache) | ${first.toFixed(0)} |`);
  console.log(`| The same, afterwards | ${median(opens).toFixed(0)} |`);
  console.log(`| A ticked box saved, and its new μ and σ shown | ${median(ticks).toFixed(0)} |`);
});
