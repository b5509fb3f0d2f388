// What a book should be. A chapter's number is its place in `chapters`, and its `key` never changes.
// A record is `on` the keys of the chapters that it may be shown on: one, but for the two halves of a split.
import { paragraphs, words } from "./prose.js";

export const newChapter = (random, text = paragraphs(random)) => ({
  key: words(random),
  title: words(random, 4),
  paragraphs: text,
  locked: false,
  published: false,
  inBaseline: false,
});

export const newBook = (random) => ({
  chapters: Array.from({ length: 4 }, () => newChapter(random)),
  records: [],
  trash: [],
});

export function split({ chapters, records }, at, second, kept) {
  const first = chapters[at];
  chapters.splice(at + 1, 0, {
    ...second,
    paragraphs: first.paragraphs.splice(kept),
    inBaseline: first.inBaseline,
  });
  for (const { on } of records) if (on.includes(first.key)) on.push(second.key);
}

export function merge({ chapters, records }, at) {
  const first = chapters[at];
  const [second] = chapters.splice(at + 1, 1);
  first.paragraphs.push(...second.paragraphs);
  first.inBaseline ||= second.inBaseline;
  for (const record of records) record.on = record.on.map((key) => (key === second.key ? first.key : key));
}

export function publish({ chapters }, count) {
  for (const [at, chapter] of chapters.entries()) {
    chapter.published = at < count;
    chapter.locked ||= chapter.published;
  }
}

/** Whether getting from one book to the other changes a locked chapter's number, title or text. */
export function breaksLock(before, after) {
  const fixed = (chapter) => JSON.stringify([chapter?.key, chapter?.title, chapter?.paragraphs]);
  return before.chapters.some(
    (chapter, at) => chapter.locked && fixed(chapter) !== fixed(after.chapters[at]),
  );
}

/** Whether some of `text` belongs to a chapter other than `key`, which would leave it open whose file it is. */
export function isAnothers({ chapters, trash }, key, text) {
  const others = [...chapters, ...trash.map(({ chapter }) => chapter)].filter((other) => other.key !== key);
  return others.some((other) => other.paragraphs.some((line) => text.includes(line)));
}
