import assert from "node:assert/strict";
import test from "node:test";
import { withSerial } from "../support/serial.js";

test("publishing locks every chapter up to one, and a model cannot unlock them again", async (t) => {
  const { arrange, rows, revise } = await withSerial(t);
  const marks = async () =>
    (await rows()).map(({ published, locked }) => `${+published}${+locked}`).join(" ");
  await arrange("publish", { chapter: 3 });
  assert.equal(await marks(), "11 11 11 00 00");
  await assert.rejects(revise(2, { content: "雨" }), /锁定/);
  await assert.rejects(arrange("undo"), /模型不能/);
  await assert.rejects(arrange("publish", { chapter: 1 }), /模型不能/);
  assert.equal(await marks(), "11 11 11 00 00");
  await arrange("publish", { chapter: 4 });
  assert.equal(await marks(), "11 11 11 11 00");
});
