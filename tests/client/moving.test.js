// Random work on a book by tools, editors, git, two servers and two machines, beside a model of that book.
//   MOVING_SEED     the first run's seed; each further run takes the next
//   MOVING_STEPS    how many steps in all
//   MOVING_WITHOUT  kinds of step, or the checks `reads`, `reachable` and `oldRecords`, to leave out while
//                   looking for another fault, with commas between
import assert from "node:assert/strict";
import test from "node:test";
import { drawSteps, run } from "../support/moving/run.js";
import { shrink } from "../support/moving/shrinking.js";

const FIRST_SEED = Number(process.env.MOVING_SEED ?? 1);
const STEPS = Number(process.env.MOVING_STEPS ?? 600);
const WITHOUT = process.env.MOVING_WITHOUT?.split(",") ?? [];
const STEPS_DRAWN = 60;
const SHRINKING_SECONDS = 90;

const isLeftOut = (name) => WITHOUT.includes(name);

test("whatever moves a book, its texts, marks and records stay with their chapters", async (t) => {
  const counts = {};
  let total = 0;
  for (let seed = FIRST_SEED; total < STEPS; seed++) {
    const rerun = (steps) => run(seed, steps, isLeftOut);
    const outcome = await rerun(drawSteps(seed, STEPS_DRAWN, isLeftOut));
    if (outcome.error) {
      const { lines, error } = await shrink(outcome, rerun, SHRINKING_SECONDS);
      const told = lines.map((line, at) => `${at + 1}. ${line}`).join("\n");
      assert.fail(
        `MOVING_SEED=${seed}, after ${total} good steps. In a book of four chapters:\n${told}\n${error.promise ? error.message : error.stack}`,
      );
    }
    for (const { kind } of outcome.taken) counts[kind] = (counts[kind] ?? 0) + 1;
    total += outcome.taken.length;
  }
  t.diagnostic(`${total} steps: ${JSON.stringify(counts)}`);
});
