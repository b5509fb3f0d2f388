import assert from "node:assert/strict";
import test from "node:test";
import { SAMPLE, Sandbox } from "../support/sandbox.js";
import { bodyOf } from "../support/serial.js";

const TITLES = "甲乙丙丁戊己庚";
const paragraphs = (at) => bodyOf(SAMPLE[at]).trim().split(/\n+/);

/** A source is its chapters' titles in order, with `edits` to the text of some. */
function chaptersOf(titles, edits) {
  return [...titles].map((title, at) => {
    const body = paragraphs(TITLES.indexOf(title)).join("\n\n");
    return [`第${at + 1}章 ${title}`, edits[title]?.(body) ?? body];
  });
}

const WAYS = {
  novel: ({ box, call }, chapters, args) => {
    box.write("novels/渡口.txt", `\uFEFF${chapters.flat().join("\n\n")}`.replaceAll("\n", "\r\n"));
    return call("novel_split", { novel_name: "渡口", action: "apply", ...args });
  },
  folder: ({ box, call }, chapters, args) => {
    const src = `稿${box.list(".").length}`;
    for (const [name, body] of chapters) box.write(`${src}/${name}.md`, `# ${name}\n\n${body}\n`);
    return call("novel_import", { src, mode: "apply", ...args });
  },
};

const prepend = (words) => (body) => `${words}\n\n${body}`;
const append = (words) => (body) => `${body}\n\n${words}`;

for (const [way, send] of Object.entries(WAYS)) {
  async function imported(t) {
    const box = new Sandbox(t);
    const server = await box.connect();
    const call = (name, args) => server.call(name, { book: "渡口", ...args });
    const rows = async () => (await call("novel_chapters")).chapters;
    const book = {
      call,
      again: (titles, edits = {}, args = {}) => send({ box, call }, chaptersOf(titles, edits), args),
      titles: async () => (await rows()).map(({ number, title }) => number + title).join(" "),
      text: async (number) => box.read(`novels/渡口/${(await rows())[number - 1].file}`),
      async edit(chapter, change) {
        const { hash } = await call("novel_read", { chapter });
        const content = change(await book.text(chapter));
        await call("novel_revise", { chapter, baseHash: hash, content, confirm: true });
      },
      async undo() {
        await call("novel_changes", { action: "undo", id: (await call("novel_changes")).changes[0].id });
      },
    };
    await book.again("甲乙丙丁");
    return book;
  }

  test(`${way}: chapters inserted in the source go in their places, as one change`, async (t) => {
    const book = await imported(t);
    await book.call("novel_summary", { action: "add", chapter: 3, summary: "还了伞" });
    await book.again("庚甲乙戊丙丁己");
    assert.equal(await book.titles(), "1庚 2甲 3乙 4戊 5丙 6丁 7己");
    assert.match(await book.text(5), /^# 第5章 丙/);
    assert.match((await book.call("novel_summary", { action: "get", chapter: 5 })).text, /还了伞/);
    await book.again("庚甲乙戊丙丁己", {}, { revise: true });
    await book.undo();
    assert.equal(await book.titles(), "1甲 2乙 3丙 4丁");
    await book.again("甲乙戊丙丁");
    assert.equal(await book.titles(), "1甲 2乙 3戊 4丙 5丁");
  });

  test(`${way}: a chapter deleted in the book stays deleted`, async (t) => {
    const book = await imported(t);
    await book.call("novel_arrange", { action: "delete", chapter: 2 });
    await book.again("甲乙丙丁戊", {}, { revise: true });
    assert.equal(await book.titles(), "1甲 2丙 3丁 4戊");
    await book.again("己甲乙丙丁戊", { 乙: append("雨停了。") }, { revise: true });
    assert.equal(await book.titles(), "1己 2甲 3丙 4丁 5戊");
  });

  test(`${way}: edits on both sides are merged, and a clash waits to be named`, async (t) => {
    const book = await imported(t);
    await book.edit(2, append("书里添的。"));
    await book.edit(3, (text) => `${text.trim()}书里添的。\n`);
    const edits = { 乙: prepend("原稿添的。"), 丙: (body) => `${body}原稿添的。` };
    await book.again("甲乙丙丁", edits);
    assert.doesNotMatch(await book.text(2), /原稿添的/);
    await book.again("戊甲乙丙丁", edits, { revise: true });
    assert.match(await book.text(3), /^# 第3章 乙\s+原稿添的[^]*书里添的/);
    assert.doesNotMatch(await book.text(4), /原稿添的/);

    edits.乙 = prepend("原稿又改了。");
    await book.again("戊甲乙丙丁", edits, { revise: true, overwrite: ["4"] });
    assert.match(await book.text(3), /^# 第3章 乙\s+原稿又改了[^]*书里添的/);
    assert.match(await book.text(4), /原稿添的。\s*$/);
    await book.undo();
    assert.match(await book.text(4), /书里添的/);
  });

  test(`${way}: an unrelated text in a chapter's place is another chapter`, async (t) => {
    const book = await imported(t);
    await book.edit(4, append("书里添的。"));
    const before = await book.text(4);
    for (let round = 0; round < 2; round++) {
      await book.again("甲己丙戊", {}, { revise: true });
      assert.equal(await book.titles(), "1甲 2己 3乙 4丙 5戊 6丁");
    }
    assert.equal(await book.text(6), before.replace("第4章", "第6章"));
  });

  test(`${way}: a chapter written anew in the source is not merged into an edited one`, async (t) => {
    const book = await imported(t);
    await book.edit(4, append("书里添的。"));
    const before = await book.text(4);
    const anew = (at) => () => paragraphs(at).join("\n\n");
    const { text } = await book.again("甲乙丙丁", { 乙: anew(5), 丁: anew(6) }, { revise: true });
    assert.match(text, /冲突/);
    assert.equal(await book.text(4), before);
    assert.ok((await book.text(2)).includes(paragraphs(5)[0]));
  });

  test(`${way}: where both sides have added a chapter, the book gets both`, async (t) => {
    const book = await imported(t);
    const content = paragraphs(6).join("\n\n");
    await book.call("novel_arrange", { action: "insert", after: 4, title: "庚", content });
    for (let round = 0; round < 2; round++) {
      await book.again("甲乙丙丁戊");
      assert.equal(await book.titles(), `1甲 2乙 3丙 4丁 ${way === "novel" ? "5戊 6庚" : "5庚 6戊"}`);
    }
  });

  test(`${way}: a published chapter is neither rewritten nor renumbered`, async (t) => {
    const book = await imported(t);
    await book.call("novel_arrange", { action: "publish", chapter: 2 });
    const before = await book.text(2);
    const { text } = await book.again("甲戊乙丙己丁", { 乙: append("雨停了。") }, { revise: true });
    assert.match(text, /已发布/);
    assert.deepEqual([await book.titles(), await book.text(2)], ["1甲 2乙 3丙 4己 5丁", before]);
  });
}
