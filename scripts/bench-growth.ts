// Feeds each parser a short random text repeated many times, then four times as often, and prints the worst growth.
//   INKLINE_BINARIES=target/release npm run bench:growth
import { seeded } from "../tests/support/random.js";
import { SAMPLE, withBook } from "../tests/support/sandbox.js";
import { FOUND, PARSERS, soup } from "../tests/support/soup.js";
import { scoped } from "./scoped.ts";

type Feed = (box: unknown, text: string) => [string, object][];

const PATTERNS = Number(process.env.FUZZ_TEXTS ?? 100);
const [SHORT_CHARS, FACTOR] = [45_000, 4];
/** Below this a time says more about the machine than the parser. */
const NOISE_MS = 25;
const random = seeded(Number(process.env.SEED ?? 1));

/** Of each call, in a library of its own. */
function times(feed: Feed, text: string): Promise<[string, number][]> {
  return scoped(async (scope) => {
    const { box, server, call } = await withBook(scope, SAMPLE.slice(0, 3));
    await call("novel_settings", { action: "add", name: "小满", description: "十八岁", status: "已死" });
    const taken: [string, number][] = [];
    for (const [tool, args] of feed(box, text)) {
      const began = performance.now();
      // A call that times out is reported like any other slow one.
      await server.raw(tool, args).catch(() => undefined);
      taken.push([tool, performance.now() - began]);
    }
    return taken;
  });
}

console.log(`| Parser | Worst growth for ${FACTOR} times the text | Slowest call, ms |\n|---|---|---|`);
for (const [parser, feed] of Object.entries(PARSERS as unknown as Record<string, Feed>)) {
  let [worst, slowest] = [0, 0];
  const drawn = Array.from({ length: PATTERNS }, () => soup(random, parser, 1 + random.below(4)));
  for (const pattern of [...((FOUND as Record<string, string[]>)[parser] ?? []), ...drawn]) {
    const text = pattern.repeat(SHORT_CHARS / pattern.length);
    const [short, long] = [await times(feed, text), await times(feed, text.repeat(FACTOR))];
    for (const [at, [tool, ms]] of long.entries()) {
      const growth = ms / Math.max(short[at]?.[1] ?? 0, NOISE_MS);
      if (growth > 2 * FACTOR)
        console.error(tool, JSON.stringify(pattern), `${growth.toFixed(0)}×`, `${ms.toFixed(0)} ms`);
      [worst, slowest] = [Math.max(worst, growth), Math.max(slowest, ms)];
    }
  }
  console.log(`| ${parser} | ${worst.toFixed(1)}× | ${slowest.toFixed(0)} |`);
}
