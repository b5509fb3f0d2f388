// The steps of a run. Each does something to the world, says what, and leaves the model as the book should be.
import assert from "node:assert/strict";
import fs from "node:fs";
import { setImmediate } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { CALLS } from "./calls.js";
import { gitOn, SAVES } from "./editors.js";
import { Broken, checkBook } from "./invariants.js";
import { breaksLock, isAnothers } from "./model.js";
import { chapterText, ENCODINGS, paragraph, paragraphs, words } from "./prose.js";
import { unlessRefused } from "./server.js";
import { deliver, shuffled } from "./sync.js";

async function plan(world, random, kind) {
  const after = structuredClone(world.book);
  const call = await CALLS[kind](random, after, world);
  return (
    call && {
      ...call,
      after,
      isBarred: breaksLock(world.book, after),
      line: `${call.tool} ${JSON.stringify(call.args)}`,
    }
  );
}

/** Returns whether the book changed. */
async function make(world, call) {
  if (!call) return false;
  world.say(call.line);
  if (call.isBarred) {
    await assert.rejects(world.call(call.tool, call.args), /锁定/, "a locked chapter refuses");
    return false;
  }
  const began = performance.now();
  const result = await world.call(call.tool, call.args);
  world.writeMs = performance.now() - began;
  call.done?.(result);
  const isChanged = !isDeepStrictEqual(world.book, call.after);
  world.book = call.after;
  return isChanged;
}

const newestChange = async (world) => (await world.call("novel_changes")).changes[0].id;

/** A write, seen, and then taken back. */
const undoing = (kinds, undo) => async (world, random) => {
  const before = world.book;
  if (!(await make(world, await plan(world, random, random.pick(kinds))))) return;
  await world.check();
  world.say("undo that");
  await undo(world);
  world.book = before;
};

function saveOutside(world, random, at, what) {
  const chapter = world.book.chapters[at];
  const how = random.pick(Object.keys(SAVES));
  const encoding = random.pick(Object.keys(ENCODINGS));
  world.say(
    `an editor saves ${world.shown[at].file} ${what} (${chapter.paragraphs.length} in all), ${how}, in ${encoding}`,
  );
  SAVES[how](
    world.pathOf(at),
    chapter.paragraphs.length ? ENCODINGS[encoding](chapterText(at + 1, chapter)) : "",
  );
}

const editing = (what, change) => (world, random) => {
  const at = random.below(world.book.chapters.length);
  const chapter = world.book.chapters[at];
  chapter.paragraphs = change(random, chapter.paragraphs);
  saveOutside(world, random, at, what);
};

/** A file with no text could be any chapter once it has lost its name. */
function placesWithText(world, random) {
  return shuffled(
    random,
    world.book.chapters.flatMap(({ paragraphs }, at) => (paragraphs.length ? [at] : [])),
  );
}

const MOVES = ["insert", "move", "split", "merge", "delete", "retitle"];
const OTHER_WRITES = ["new", "edit", "rewrite", "summary", "thread", "card", "baseline"];

export const STEPS = {
  ...Object.fromEntries(
    Object.keys(CALLS).map((kind) => [
      kind,
      async (world, random) => make(world, await plan(world, random, kind)),
    ]),
  ),

  undoArrangement: undoing(MOVES, (world) => world.call("novel_arrange", { action: "undo" })),

  undoChange: undoing([...MOVES, ...OTHER_WRITES], async (world) =>
    world.call("novel_changes", { action: "undo", id: await newestChange(world) }),
  ),

  /** The first paragraph's edit is undone after an editor has added a last one. */
  async undoEarlier(world, random) {
    const at = random.below(world.book.chapters.length);
    const chapter = world.book.chapters[at];
    if (chapter.locked || chapter.paragraphs.length < 3) return;
    const [find] = chapter.paragraphs;
    chapter.paragraphs[0] = paragraph(random);
    world.say(`edit the first paragraph of ${at + 1}; add a last one elsewhere; undo the edit`);
    const edits = [{ find, replace: chapter.paragraphs[0] }];
    await world.call("novel_revise", {
      chapter: at + 1,
      baseHash: world.shown[at].hash,
      edits,
      confirm: true,
    });
    const id = await newestChange(world);
    await world.check();
    const newline = world.shown[at].text.includes("\r") ? "\r\n" : "\n";
    chapter.paragraphs.push(paragraph(random));
    fs.appendFileSync(world.pathOf(at), `${newline}${chapter.paragraphs.at(-1)}${newline}`);
    await world.call("novel_changes", { action: "undo", id });
    chapter.paragraphs[0] = find;
  },

  outsideEdit: editing("with one paragraph changed", (random, text) =>
    text.toSpliced(random.below(text.length), 1, paragraph(random)),
  ),
  outsideRewrite: editing("with wholly new text", paragraphs),
  outsideEmptying: editing("empty", () => []),

  async slowSave(world, random) {
    const [at] = placesWithText(world, random);
    if (at === undefined) return;
    const chapter = world.book.chapters[at];
    const file = world.pathOf(at);
    world.say(
      `an editor renames ${world.shown[at].file} away; a call; it writes the file with one more paragraph`,
    );
    fs.renameSync(file, `${file}~`);
    await world.glance();
    chapter.paragraphs.push(paragraph(random));
    fs.writeFileSync(file, chapterText(at + 1, chapter));
    fs.rmSync(`${file}~`);
  },

  rename(world, random) {
    const [at] = placesWithText(world, random);
    if (at === undefined) return;
    const name = `第0${at + 1}章${words(random, 4)}.md`;
    world.say(`rename ${world.shown[at].file} to ${name}`);
    fs.renameSync(world.pathOf(at), `${world.folder}/${name}`);
  },

  async swap(world, random) {
    const [one, other] = placesWithText(world, random);
    if (other === undefined) return;
    const hasCalls = random.share() < 0.5;
    const aside = `${world.folder}/临时.md`;
    world.say(
      `swap the files of ${one + 1} and ${other + 1} in three renames${hasCalls ? ", with calls between" : ""}`,
    );
    for (const [from, to] of [
      [world.pathOf(one), aside],
      [world.pathOf(other), world.pathOf(one)],
      [aside, world.pathOf(other)],
    ]) {
      fs.renameSync(from, to);
      if (hasCalls) await world.glance();
    }
    const { chapters } = world.book;
    [chapters[one], chapters[other]] = [chapters[other], chapters[one]];
  },

  /** Commits, or checks out the last commit if each of its files is plainly one of today's chapters. */
  git(world) {
    const git = gitOn(world.machines[0].box, world.folder);
    const { book, shown, commit } = world;
    const now = book.chapters.map(({ key, paragraphs }, at) => ({
      key,
      paragraphs: [...paragraphs],
      file: shown[at].file,
    }));
    function isPlain({ key, paragraphs, file }) {
      const today = now.find((chapter) => chapter.key === key);
      if (
        !today ||
        isAnothers(book, key, paragraphs) ||
        isAnothers({ ...commit, trash: [] }, key, today.paragraphs)
      )
        return false;
      return today.file === file || (paragraphs.length > 0 && `${paragraphs}` === `${today.paragraphs}`);
    }
    if (commit?.chapters.length !== now.length || !commit.chapters.every(isPlain)) {
      world.say("git commit");
      world.commit = { id: git.commit(), chapters: now };
      return;
    }
    world.say("git checkout of that commit");
    git.checkOut(commit.id);
    book.chapters = commit.chapters.map(({ key, paragraphs }) => ({
      ...book.chapters.find((chapter) => chapter.key === key),
      paragraphs: [...paragraphs],
    }));
  },

  async kill(world, random) {
    const call = await plan(world, random, random.pick(Object.keys(CALLS)));
    if (!call || call.isBarred) return;
    const lifeMs = random.share() * world.writeMs;
    world.say(`${call.line}, killed after ${lifeMs.toFixed(1)} ms`);
    const calling = world.call(call.tool, call.args).then(
      () => true,
      () => false,
    );
    for (const end = performance.now() + lifeMs; performance.now() < end;) await setImmediate();
    await world.restart();
    const wasAnswered = await calling;
    // This call may finish the dead one's writing, so it is not held to what a read is.
    await world.call("novel_chapters");
    try {
      await checkBook(world, call.after);
      world.book = call.after;
    } catch (error) {
      if (wasAnswered || !(error instanceof Broken)) throw error;
      world.say(`(it had not taken effect: ${error.promise})`);
    }
  },

  otherServer(world) {
    world.say("go on with this machine's other server");
    return world.changeServer();
  },

  /** One server files a summary under a chapter's id while the other moves chapters. */
  async twoAtOnce(world, random) {
    const moving = await plan(world, random, random.pick(["insert", "move", "delete"]));
    if (!moving || moving.isBarred) return;
    const { tool, args } = CALLS.summary(random, moving.after);
    const chapter = world.ids.get(moving.after.chapters[args.chapter - 1].key);
    if (!chapter) return;
    world.say(`${moving.line}, while another server writes the summary of what is then ${args.chapter}`);
    const first = world.server;
    await world.changeServer();
    const [result] = await Promise.all([
      first.call(moving.tool, moving.args),
      world.call(tool, { ...args, chapter }),
    ]);
    moving.done?.(result);
    world.book = moving.after;
  },

  async otherMachine(world, random) {
    await world.changeMachine();
    const { deliveries, conflicts } = world.sync.due();
    world.say(`go on at the other machine, once ${deliveries.length} files have arrived with calls between`);
    if (conflicts.length) throw new Broken("reads", `a machine that only read also wrote ${conflicts}`);
    for (const delivery of shuffled(random, deliveries)) {
      deliver(delivery);
      if (random.share() < 0.3)
        await world.reading(() =>
          unlessRefused(world.call(random.pick(["novel_chapters", "novel_summary", "novel_plot"]))),
        );
    }
  },
};

/** How often a step is drawn, where that is not 2. */
export const WEIGHTS = {
  summary: 4,
  move: 4,
  outsideEdit: 3,
  restoreChapter: 3,
  git: 3,
  publish: 1,
  outsideEmptying: 1,
  slowSave: 1,
  undoEarlier: 1,
  otherServer: 1,
};
