// The writes that a model makes. Each changes `book`, a copy of the model, to what its call should leave,
// and returns that call; or it returns nothing where the book gives it nothing to do.
import { isAnothers, merge, newChapter, publish, split } from "./model.js";
import { bodyWith, chapterText, linesOf, paragraph, paragraphs, words } from "./prose.js";

const FEWEST = 3;
const MOST = 8;
const MOST_RECORDS = 4;

const arrange = (action, args) => ({ tool: "novel_arrange", args: { action, ...args } });
const anyPlace = (random, { chapters }) => random.below(chapters.length);

function revise(world, at, args) {
  return {
    tool: "novel_revise",
    args: { chapter: at + 1, baseHash: world.shown[at].hash, confirm: true, ...args },
  };
}

export const CALLS = {
  new(random, { chapters }) {
    if (chapters.length >= MOST) return;
    const chapter = newChapter(random);
    chapters.push(chapter);
    return {
      tool: "novel_new_chapter",
      args: { title: chapter.title, content: bodyWith(chapter.paragraphs) },
    };
  },

  edit(random, book, world) {
    const at = anyPlace(random, book);
    const text = book.chapters[at].paragraphs;
    if (!text.length) return;
    const replace = paragraph(random);
    const [find] = text.splice(random.below(text.length), 1, replace);
    return revise(world, at, { action: "edit", edits: [{ find, replace }] });
  },

  rewrite(random, book, world) {
    const at = anyPlace(random, book);
    book.chapters[at].paragraphs = paragraphs(random);
    return revise(world, at, { action: "replace", content: chapterText(at + 1, book.chapters[at]) });
  },

  async restoreVersion(random, book, world) {
    const at = anyPlace(random, book);
    const chapter = book.chapters[at];
    const { revisions } = await world.call("novel_revise", { chapter: at + 1, action: "history" });
    const revision = random.pick(revisions);
    const text = world.seen.textOf(revision?.hash);
    if (!text?.length || `${text}` === `${chapter.paragraphs}` || isAnothers(book, chapter.key, text)) return;
    chapter.paragraphs = [...text];
    return revise(world, at, { action: "restore", revision: revision.id });
  },

  insert(random, { chapters }) {
    if (chapters.length >= MOST) return;
    const after = random.below(chapters.length + 1);
    const chapter = newChapter(random);
    chapters.splice(after, 0, chapter);
    return arrange("insert", { after, title: chapter.title, content: bodyWith(chapter.paragraphs) });
  },

  move(random, book) {
    const at = anyPlace(random, book);
    const after = random.below(book.chapters.length + 1);
    if (after === at || after === at + 1) return;
    const [chapter] = book.chapters.splice(at, 1);
    book.chapters.splice(after > at ? after - 1 : after, 0, chapter);
    return arrange("move", { chapter: at + 1, after });
  },

  split(random, book, world) {
    const at = anyPlace(random, book);
    const text = book.chapters[at].paragraphs;
    if (text.length < 2 || book.chapters.length >= MOST) return;
    const kept = 1 + random.below(text.length - 1);
    const line = linesOf(world.shown[at].text).indexOf(text[kept]) + 1;
    const second = newChapter(random);
    split(book, at, second, kept);
    return arrange("split", { chapter: at + 1, line, title: second.title });
  },

  merge(random, book) {
    if (book.chapters.length <= FEWEST) return;
    const at = random.below(book.chapters.length - 1);
    // Whether merging nothing changes a locked file depends on its bytes, which the model does not know.
    if (book.chapters[at].locked && !book.chapters[at + 1].paragraphs.length) return;
    merge(book, at);
    return arrange("merge", { chapter: at + 1 });
  },

  delete(random, book) {
    const { chapters, trash } = book;
    if (chapters.length <= FEWEST) return;
    const at = anyPlace(random, book);
    const [chapter] = chapters.splice(at, 1);
    const entry = { chapter, follows: chapters[at - 1]?.key, precedes: chapters[at]?.key };
    trash.push(entry);
    return { ...arrange("delete", { chapter: at + 1 }), done: ({ trashId }) => (entry.trashId = trashId) };
  },

  /** Only while its neighbours are still neighbours is it plain where a chapter was. */
  restoreChapter(random, { chapters, trash }) {
    const [entry] = trash.splice(random.below(trash.length), 1);
    if (!entry?.trashId) return;
    const at = chapters.findIndex(({ key }) => key === entry.follows) + 1;
    if (chapters[at - 1]?.key !== entry.follows || chapters[at]?.key !== entry.precedes) return;
    chapters.splice(at, 0, entry.chapter);
    return { tool: "novel_delete_book", args: { action: "restore", trashId: entry.trashId } };
  },

  retitle(random, book) {
    const at = anyPlace(random, book);
    book.chapters[at].title = words(random, 4);
    return arrange("retitle", { chapter: at + 1, title: book.chapters[at].title });
  },

  /** The one way that a model has to lock. It cannot take a published mark off. */
  publish(random, book) {
    const count = random.below(3);
    if (count === 0 || book.chapters.some(({ published }, at) => published && at >= count - 1)) return;
    publish(book, count);
    return arrange("publish", { chapter: count });
  },

  summary(random, book) {
    const at = anyPlace(random, book);
    const { key } = book.chapters[at];
    const summary = words(random);
    const replaced = book.records.filter(({ kind, on }) => kind === "summary" && on.includes(key));
    const action = replaced.length ? "update" : "add";
    for (const record of replaced) record.on = record.on.filter((other) => other !== key);
    book.records = [
      ...book.records.filter(({ on }) => on.length),
      { kind: "summary", words: summary, on: [key] },
    ];
    return { tool: "novel_summary", args: { action, chapter: at + 1, summary } };
  },

  thread(random, book) {
    if (book.records.filter(({ kind }) => kind === "planted").length >= MOST_RECORDS) return;
    const content = words(random);
    const [planted, due] = [anyPlace(random, book), anyPlace(random, book)].sort((a, b) => a - b);
    book.records.push({ kind: "planted", words: content, on: [book.chapters[planted].key] });
    book.records.push({ kind: "due", words: content, on: [book.chapters[due].key] });
    return {
      tool: "novel_plot",
      // With keywords of its own, no server has to load the dictionary.
      args: {
        action: "add",
        content,
        keywords: [content.slice(0, 3)],
        chapter: planted + 1,
        dueChapter: due + 1,
      },
    };
  },

  card(random, book) {
    const at = anyPlace(random, book);
    const name = random.pick(["周伯", "顺子", "三婶", "老何"]);
    const description = words(random);
    const others = book.records.filter((record) => record.name !== name);
    const action = others.length < book.records.length ? "update" : "add";
    book.records = [...others, { kind: "status", name, words: description, on: [book.chapters[at].key] }];
    return { tool: "novel_settings", args: { action, name, description, status: `死于第${at + 1}章` } };
  },

  baseline(random, { chapters, trash }) {
    for (const chapter of chapters)
      chapter.inBaseline = chapter.paragraphs.length > 0 && random.share() < 0.5;
    for (const { chapter } of trash) chapter.inBaseline = false;
    const chosen = chapters.flatMap(({ inBaseline }, at) => (inBaseline ? [`${at + 1}`] : []));
    if (chosen.length)
      return { tool: "novel_baseline", args: { action: "set", mode: "custom", chapters: chosen } };
  },
};
