// What holds after every step, as the tools and the chapter files show it.
import fs from "node:fs";
import { isDeepStrictEqual } from "node:util";
import { decode, paragraphsIn } from "./prose.js";
import { allRows } from "./server.js";

/** `promise` names the invariant, so that shrinking keeps to one fault. */
export class Broken extends Error {
  constructor(promise, message) {
    super(`${promise}: ${message}`);
    this.promise = promise;
  }
}

function expect(promise, what, got, wanted) {
  if (!isDeepStrictEqual(got, wanted))
    throw new Broken(promise, `${what}\n  are ${JSON.stringify(got)}\n  not ${JSON.stringify(wanted)}`);
}

/** The number in `3`, `第03章` or `死于第3章`. A chapter that is gone is shown without one. */
export const numberIn = (shown) => Number(/^(?:死于)?第?(\d+)章?$/.exec(shown)?.[1]) || undefined;

async function checkChapters(world, { chapters }) {
  const rows = (await world.call("novel_chapters", { limit: 200 })).chapters;
  const shown = rows.map((row) => ({ ...row, text: decode(fs.readFileSync(`${world.folder}/${row.file}`)) }));
  const each = (promise, what, got, wanted) => expect(promise, what, shown.map(got), chapters.map(wanted));
  each(
    "texts",
    "the chapters' texts",
    ({ text }) => paragraphsIn(text),
    ({ paragraphs }) => paragraphs,
  );
  each(
    "texts",
    "the chapters' numbers",
    ({ number }) => number,
    (_, at) => at + 1,
  );
  expect("texts", "the files", fs.readdirSync(world.folder).sort(), rows.map(({ file }) => file).sort());
  const marks = ({ locked, published }) => `${locked ? "locked" : "open"}${published ? ", published" : ""}`;
  each("marks", "the marks", marks, marks);
  each(
    "ids",
    "the ids",
    ({ id }) => id,
    ({ key }, at) => world.ids.get(key) ?? shown[at].id,
  );
  return shown;
}

/** Every record that the tools show, as `{kind, text, place}`. */
async function recordsShown({ call }) {
  const summaries = await allRows(call, "novel_summary", "summaries");
  const threads = await allRows(call, "novel_plot", "entries");
  const cards = await allRows(call, "novel_settings", "characters");
  return [
    ...summaries.map((row) => ({ kind: "summary", text: row.summary, place: row.chapter })),
    ...threads.map((row) => ({ kind: "planted", text: row.content, place: row.chapter })),
    ...threads.map((row) => ({ kind: "due", text: row.content, place: row.dueChapter })),
    ...cards.map((row) => ({ kind: "status", text: row.description, place: row.status })),
  ];
}

async function checkRecords(world, book) {
  const shown = await recordsShown(world);
  const keyAt = (place) => book.chapters[numberIn(place) - 1]?.key;
  for (const record of book.records) {
    const places = shown
      .filter(({ kind, text }) => kind === record.kind && text?.includes(record.words))
      .map(({ place }) => place);
    const keys = places.map(keyAt).filter(Boolean);
    const numbers = book.chapters.flatMap(({ key }, at) => (record.on.includes(key) ? [at + 1] : []));
    // While its chapter is gone, a thread may fall due wherever that chapter stood.
    const isRight = numbers.length
      ? keys.length > 0 && keys.every((key) => record.on.includes(key))
      : record.kind === "due" || !keys.length;
    if (!isRight)
      throw new Broken(
        "records",
        `${record.kind} ${record.words} is on ${JSON.stringify(places)}, not on ${numbers.join(" or ") || "a chapter that is gone"}`,
      );
    if (numbers.length) record.on = keys;
  }
  const strays = shown.filter(
    ({ text, place }) => keyAt(place) && !book.records.some(({ words }) => text.includes(words)),
  );
  expect("records", "the records that should have gone", strays, []);
}

async function checkBaseline(world, { chapters }, shown) {
  const wanted = shown.filter((_, at) => chapters[at].inBaseline).map(({ file }) => file);
  if (!wanted.length) return;
  const chosen = (await world.call("novel_baseline", { action: "get" })).chapters;
  expect(
    "baseline",
    "the baseline's chapters",
    shown.map(({ file }) => file).filter((file) => chosen.includes(file)),
    wanted,
  );
}

/** Returns the chapters as they are shown, each with its file's text. */
export async function checkBook(world, book) {
  const shown = await checkChapters(world, book);
  await checkRecords(world, book);
  await checkBaseline(world, book, shown);
  return shown;
}
