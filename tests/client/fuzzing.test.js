import assert from "node:assert/strict";
import test from "node:test";
import { LINUX_ONLY } from "../support/platform.js";
import { seeded } from "../support/random.js";
import { SAMPLE, withBook } from "../support/sandbox.js";
import { FOUND, PARSERS, soup } from "../support/soup.js";

const TEXTS = Number(process.env.FUZZ_TEXTS ?? 40);
const MOST_PIECES = 40;
/** So that a book's odd files do not pile up. */
const TEXTS_A_BOOK = 40;
const NEAR_THE_LIMIT = 180_000;

async function assertNoPanic(t, parser, texts) {
  const { box, server, call } = await withBook(t, SAMPLE.slice(0, 3));
  await call("novel_settings", { action: "add", name: "小满", description: "十八岁" });
  for (const text of texts) {
    for (const [tool, args] of PARSERS[parser](box, text)) {
      const { content } = await server.raw(tool, args);
      assert.doesNotMatch(content[0].text, /内部出错/, `${tool} on ${JSON.stringify(text.slice(0, 500))}`);
    }
  }
  await server.client.close();
}

for (const parser of Object.keys(PARSERS)) {
  test(`no text makes the reading of ${parser} panic`, LINUX_ONLY, async (t) => {
    const random = seeded(Number(process.env.SEED ?? 1));
    const next = () => soup(random, parser, 1 + random.below(MOST_PIECES));
    for (let done = 0; done < TEXTS; done += TEXTS_A_BOOK)
      await assertNoPanic(t, parser, Array.from({ length: TEXTS_A_BOOK }, next));
  });
}

for (const [parser, patterns] of Object.entries(FOUND)) {
  test(`the reading of ${parser} gets through a long run of each pattern found`, LINUX_ONLY, async (t) => {
    const runs = patterns.map((pattern) => pattern.repeat(NEAR_THE_LIMIT / pattern.length));
    await assertNoPanic(t, parser, runs);
  });
}
