import assert from "node:assert/strict";
import test from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { chapterFile, eventually, SAMPLE, Sandbox } from "../support/sandbox.js";
import { KEYS, Window } from "../support/window.js";

const book = "渡口";
const LABELS = { in_style: "符合", drifted: "偏离" };
const body = (chapter) => chapter.replace(/^#.*\n+/, "");

async function open(t, chapters = SAMPLE) {
  const box = new Sandbox(t).book(book, chapters);
  const [window, server] = [await Window.open(box), await box.connect()];
  return { box, window, call: (name, args) => server.call(name, { book, ...args }) };
}

async function openChapter(window, number) {
  await window.click("章节");
  await window.click(`第 ${number} 章`);
}

test("chart, chapter and tool show one verdict, with no baseline and with one", async (t) => {
  const { window, call } = await open(t);
  for (const chapters of [undefined, ["3-9"]]) {
    if (chapters) await call("novel_baseline", { action: "set", chapters });
    for (const number of [5, 13]) {
      const { verdict, score, reference } = (await call("novel_style_check", { chapter: number })).drift;
      await window.click("总览");
      await window.sees(reference);
      const [x, y] = await window.chartPoint((number - 0.5) / 14);
      window.xdotool("mousemove", x - 3, y, "sleep", 0.2, "mousemove", x, y);
      for (const shown of [LABELS[verdict], score.toFixed(2)]) await window.sees(shown, ".tip");
      await openChapter(window, number);
      for (const shown of [LABELS[verdict], score.toFixed(2), reference])
        await window.sees(shown, ".verdict");
    }
  }
});

test("a click on the chart that slips opens the chapter and chooses nothing", async (t) => {
  const { box, window } = await open(t);
  for (const slip of [10, -25, 45]) {
    await window.click("总览");
    const [x, y] = await window.chartPoint(4.5 / 14);
    window.xdotool(
      "mousemove",
      x,
      y,
      "mousedown",
      1,
      "sleep",
      0.2,
      "mousemove",
      x + slip,
      y + 4,
      "sleep",
      0.2,
      "mouseup",
      1,
    );
    await window.sees("第 5 章", "h1");
  }
  assert.deepEqual(box.list(".novel-writer/baseline"), []);
});

test("按全书 is a choice, and 按开头 takes it back", async (t) => {
  const { window } = await open(t);
  await window.click("基线范围");
  await window.sees("按开头", ".tabs [aria-pressed=true]");
  await window.click("按全书");
  await window.click("总览");
  await window.sees("以全书 14 章为准");
  await window.click("基线范围");
  await window.click("按开头");
  await window.sees("还没有选基线");
});

test("a tolerance that is being emptied is not saved, and a locked one is not reset by a model", async (t) => {
  const { box, window } = await open(t);
  const tolerance = () => JSON.stringify(box.json(box.state).styleTolerance);
  await window.click("六维与容差");
  const field = await eventually(() => window.run(() => document.querySelector("[type=number]").ariaLabel));
  await window.type(field, "25");
  await eventually(() => tolerance().includes('"low":-25'));
  await window.press(KEYS.backspace);
  await sleep(1500);
  await window.press(KEYS.backspace);
  await sleep(1500);
  assert.match(tolerance(), /"low":-25/);

  box.write(box.state, { ...box.json(box.state), lockSwitches: true });
  const { call } = await box.connect();
  await assert.rejects(call("novel_sentence_config", { action: "set", styleTolerance: {} }), /不能改容差/);
  assert.match(tolerance(), /"low":-25/);
});

test("a model's stretch is shaded in a chapter that passes, and a reason shows the author's way", async (t) => {
  const [before, after] = [SAMPLE.slice(6, 9), SAMPLE.slice(7, 10)].map((part) => part.map(body).join("\n"));
  const { window } = await open(t, [...SAMPLE.slice(0, 6), before + body(SAMPLE[12]) + after, SAMPLE[11]]);
  await openChapter(window, 7);
  await window.click("这几段");
  const shaded = () =>
    window.run(() => [...document.querySelectorAll(".stray")].map((line) => line.innerText).join());
  await eventually(async () => (await shaded()).includes("父亲沉默了很久"));
  assert.doesNotMatch(await shaded(), /三婶来借筛子/);
  await openChapter(window, 8);
  await window.click("动作总是轻轻的");
  const example = await eventually(() => window.text("aside blockquote"));
  assert.ok(SAMPLE.slice(0, 10).join("").includes(example));
});

test("after a dismissal the count follows and F8 goes to the next place", async (t) => {
  const glances = ["甲", "乙", "丙", "丁", "戊"].map((who) => `${who}眼中闪过一丝疑惑。\n`).join("");
  const { window } = await open(t, [...SAMPLE.slice(0, 9), `${SAMPLE[9]}\n${glances}船靠岸了。`]);
  const currentLine = () =>
    window.run(() => document.querySelector(".fault.current")?.parentElement.innerText[0]);
  await openChapter(window, 10);
  await window.sees("5 处，多是眼神套话");
  for (let place = 0; place < 3; place++) await window.click("套话堆砌");
  await eventually(async () => (await currentLine()) === "丙");
  await window.click("忽略这一处");
  await window.sees("4 处，多是眼神套话");
  await window.press(KEYS.f8);
  await eventually(async () => (await currentLine()) === "丁");
});

test("a new book borrows a voice, and the author's note reaches its first brief", async (t) => {
  const { box, window, call } = await open(t);
  await window.click("新建一本书");
  await window.type("书名", "续集");
  await window.choose("文风", "沿用《渡口》的文风");
  await window.click("新建");
  await window.sees("还没有章节");
  await window.click("六维与容差");
  await window.type("文风说明", "不写心理。");
  await window.click("总览");
  await window.sees("沿用《渡口》的文风");
  const brief = () => call("novel_chapter_brief", { book: "续集", budget: "full" });
  await eventually(async () => (await brief()).voiceNote === "不写心理。");
  assert.ok(
    SAMPLE.slice(0, 10)
      .join("")
      .includes((await brief()).exemplar),
  );
  box.write(`novels/续集/${chapterFile(1)}`, SAMPLE[11]);
  await openChapter(window, 1);
  await window.sees("偏离了你的文风", ".verdict");
});

test("a baseline chapter that is pasted into 试一段 has its own verdict, in a baseline of three too", async (t) => {
  const { window, call } = await open(t);
  await call("novel_baseline", { action: "set", chapters: ["1-3"] });
  const { summary, score } = (await call("novel_style_check", { chapter: 2 })).drift;
  const asPosted = body(SAMPLE[1])
    .replaceAll(/^(?=.)/gm, "　　")
    .replaceAll("\n\n", "\n");
  await window.click("试一段");
  for (const pasted of [SAMPLE[1], asPosted]) {
    await window.click("正文");
    await window.insert(pasted);
    for (const shown of [summary, `偏离度 ${score.toFixed(2)}`]) await window.sees(shown, ".verdict");
    await window.click("清空");
    await window.sees("还没有文字");
  }
});

test("an unsure chapter has its own mark on the chart, and the headline counts it", async (t) => {
  const { window, call } = await open(t, SAMPLE.slice(0, 6).with(3, SAMPLE[3].slice(0, 200)));
  const { timeline } = await call("novel_baseline", { action: "timeline" });
  const unsure = timeline.filter(({ verdict }) => verdict === "unsure");
  await window.sees(`没有发现偏离，但有 ${unsure.length} 章还不能断定`);
  const [x, y] = await window.chartPoint(3.5 / 6);
  window.xdotool("mousemove", x - 3, y, "sleep", 0.2, "mousemove", x, y);
  await window.sees("还不能断定", ".tip");
  // A sure mark is a ring around the card's colour, which nothing else on the canvas has.
  const isRing = (share) => {
    const [canvas, over] = ["canvas", ".u-over"].map((name) => document.querySelector(`.chart ${name}`));
    const x = over.offsetLeft + Math.round(over.offsetWidth * share);
    const { data } = canvas.getContext("2d").getImageData(x, 0, 1, canvas.height);
    const card = getComputedStyle(canvas.closest(".card")).backgroundColor;
    return data.some(
      (_, at) => at % 4 === 0 && data[at + 3] === 255 && `rgb(${data.slice(at, at + 3).join(", ")})` === card,
    );
  };
  for (const { number, verdict } of timeline)
    assert.equal(await window.run(isRing, (number - 0.5) / 6), verdict === "in_style", `chapter ${number}`);
});

test("a borrowed voice is given up only once the author agrees", async (t) => {
  const { box, window } = await open(t);
  box.book("前传", SAMPLE.slice(0, 5));
  await window.click("基线范围");
  await eventually(() => window.choose("文风", "沿用《前传》的文风").then(() => true));
  const lender = () => box.json(`.novel-writer/inkline/books/${book}/book.json`).voiceFrom;
  await eventually(() => lender() === "前传");
  await window.click("第 2 章");
  await window.sees("就不再沿用", "dialog");
  await window.click("取消");
  assert.equal(await window.run(() => document.querySelectorAll("main :checked:not(option)").length), 0);
  assert.equal(lender(), "前传");
  await window.click("第 2 章");
  await window.click("改用本书的");
  await window.sees("以你选的第 2 章为准");
  assert.equal(lender(), undefined);
});

test("a book that a model began says so, and takes a voice from a pasted text", async (t) => {
  const { box, window, call } = await open(t, SAMPLE.slice(10));
  await window.sees("这本书还没有你自己的文风");
  await window.click("贴一段");
  await window.type("自己写的文字", "太短了。");
  await window.click("用作文风");
  await window.sees("至少要 1500 字");
  await window.click("自己写的文字");
  await window.insert(SAMPLE.slice(0, 6).map(body).join("\n"));
  await window.click("用作文风");
  await window.sees("沿用《我的文风》的文风，以它的 3 章为准");
  assert.equal(box.list("novels/我的文风").length, 3);
  const { drift } = await call("novel_style_check", { chapter: 2 });
  assert.deepEqual([drift.basis, drift.verdict], ["author", "drifted"]);
});

test("what the author's edits taught is listed with its evidence, to drop or make a rule", async (t) => {
  const { box, window, call } = await open(t, SAMPLE.slice(0, 6));
  for (const [at, line] of [
    "他站住了，深吸一口气。她的眸子亮了。",
    "她没答话，深吸一口气。那双眸子望着河。",
  ].entries()) {
    const content = `${line}\n${body(SAMPLE[6 + at])}`;
    const { file } = await call("novel_new_chapter", { content });
    box.write(`novels/${book}/${file}`, content.replace("，深吸一口气", "").replace("眸子", "眼睛"));
  }
  await window.click("资料");
  await window.click("用语");
  await window.sees("他站住了，深吸一口气 → 他站住了");
  await window.click("不用学");
  await eventually(async () => !(await window.text()).includes("深吸一口气"));
  await window.click("定为规则");
  await window.sees("已写进禁用语和文风说明");
  const { learned, bannedWords, voiceNote } = await call("novel_chapter_brief");
  assert.deepEqual([learned, bannedWords, voiceNote], [[], ["眸子"], "不写「眸子」，写「眼睛」。"]);
});
