// A short book in which every chapter has a record of each kind, and ways to see whose each record is.
import assert from "node:assert/strict";
import fs from "node:fs";
import { SAMPLE, Sandbox } from "./sandbox.js";

export const bodyOf = (text) => text.replace(/^#.*\n+/, "");
export const TITLES = ["借伞", "还伞", "夜渡", "旧灯", "开船"];

/** `name` and `heading` spell chapter n. Chapters 2 and 3 are the baseline. */
export async function withSerial(test, { name = (n, title) => `第0${n}章${title}.md`, heading } = {}) {
  const box = new Sandbox(test);
  heading ??= (n, title) => `# 第${n}章 ${title}`;
  TITLES.forEach((title, at) =>
    box.write(`novels/渡口/${name(at + 1, title)}`, `${heading(at + 1, title)}\n\n${bodyOf(SAMPLE[at])}`),
  );
  const server = await box.connect();
  const serial = {
    box,
    server,
    book: "渡口",
    call: (tool, args) => server.call(tool, { book: serial.book, ...args }),
    arrange: (action, args) => serial.call("novel_arrange", { action, ...args }),
    rows: async () => (await serial.call("novel_chapters", { limit: 200 })).chapters,
    files: async () => (await serial.rows()).map(({ file }) => file),
    path: (file) => box.path(`novels/${serial.book}/${file}`),
    rename: (from, to) => fs.renameSync(serial.path(from), serial.path(to)),
    history: async (chapter) => (await serial.call("novel_revise", { chapter, action: "history" })).revisions,
    async revise(chapter, args) {
      const { hash } = await serial.call("novel_read", { chapter });
      return serial.call("novel_revise", { chapter, baseHash: hash, ...args });
    },
    async lock(number) {
      box.lock(serial.book, (await serial.rows()).find((row) => row.number === number).id);
    },
    /** Asserts that the records of each title are on the chapter of that number. */
    async assertRecordsOn(numbers) {
      const { summaries } = await serial.call("novel_summary");
      const sheet = async (file) => (await serial.call("novel_outline", { action: "read", file })).content;
      const [outline, hooks] = [await sheet("outline"), await sheet("hooks")];
      const { entries } = await serial.call("novel_plot", { action: "list" });
      for (const [title, n] of Object.entries(numbers)) {
        const own = summaries.filter(({ chapter }) => chapter === `第${String(n).padStart(2, "0")}章`);
        assert.deepEqual(
          own.map(({ summary }) => summary),
          [`${title}的摘要`],
        );
        assert.match(outline, new RegExp(`^- ${n} ${title}的方向$`, "m"));
        assert.match(hooks, new RegExp(`^- ${n} ${title}的钩子$`, "m"));
        assert.match(
          entries.find(({ content }) => content === `${title}的伏笔`).chapter,
          new RegExp(`^第0?${n}章$`),
        );
      }
    },
    baseline: () => box.json(`.novel-writer/baseline/${serial.book}.json`).chapters,
    /** Every chapter, planning file and record, byte for byte, but for how much of the log a record has seen. */
    snapshot() {
      const isRecord = (file) => /inkline.books.+records.\w+\.json$/.test(file);
      const isCompared = (file) => isRecord(file) || !/inkline|trash/.test(file);
      const bytesOf = (file) =>
        isRecord(file)
          ? Buffer.from(JSON.stringify({ ...box.json(file), seen: undefined }))
          : fs.readFileSync(box.path(file));
      const files = fs
        .readdirSync(box.root, { recursive: true })
        .filter((file) => isCompared(file) && fs.statSync(box.path(file)).isFile());
      return Object.fromEntries(files.sort().map((file) => [file, bytesOf(file).toString("hex")]));
    },
  };
  for (const [at, title] of TITLES.entries()) {
    const number = at + 1;
    await serial.call("novel_summary", { action: "add", chapter: number, summary: `${title}的摘要` });
    await serial.call("novel_outline", { action: "chapter", number, title: `${title}的方向` });
    await serial.call("novel_outline", { action: "hook", number, body: `${title}的钩子` });
    await serial.call("novel_plot", { action: "add", chapter: `第${number}章`, content: `${title}的伏笔` });
  }
  await serial.call("novel_baseline", { action: "set", mode: "custom", chapters: ["2", "3"] });
  return serial;
}
