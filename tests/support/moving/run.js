// A run is a seed for its first book and a list of `{kind, seed}`. Any part of that list is a run too.
import { seeded } from "../random.js";
import { STEPS, WEIGHTS } from "./steps.js";
import { World } from "./world.js";

export function drawSteps(seed, count, isLeftOut) {
  const random = seeded(seed);
  const kinds = Object.keys(STEPS)
    .filter((kind) => !isLeftOut(kind))
    .flatMap((kind) => Array(WEIGHTS[kind] ?? 2).fill(kind));
  return Array.from({ length: count }, () => ({ kind: random.pick(kinds), seed: 1 + random.below(2 ** 30) }));
}

/**
 * Returns `taken`, the steps that found something to do, and `lines`, which tell them.
 * After a failure it has `error` too, and `fault`, which is alike for failures that are alike.
 */
export async function run(seed, steps, isLeftOut) {
  const world = new World(isLeftOut);
  const taken = [];
  const { lines } = world;
  try {
    await world.open(seeded(seed));
    await world.check();
    for (const step of steps) {
      const said = lines.length;
      taken.push(step);
      await STEPS[step.kind](world, seeded(step.seed));
      if (lines.length === said) taken.pop();
      else await world.check();
    }
    await world.checkAfresh();
    return { taken, lines };
  } catch (error) {
    return { taken, lines, error, fault: error.promise ?? error.message.split(":")[0] };
  } finally {
    await world.close();
  }
}
