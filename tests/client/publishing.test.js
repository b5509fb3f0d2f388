import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { SAMPLE, withBook } from "../support/sandbox.js";
import { withSerial } from "../support/serial.js";

test("publishing locks every chapter up to one, and a model cannot unlock them again", async (t) => {
  const { arrange, rows, revise } = await withSerial(t);
  const marks = async () =>
    (await rows()).map(({ published, locked }) => `${+published}${+locked}`).join(" ");
  await arrange("publish", { chapter: 3 });
  assert.equal(await marks(), "11 11 11 00 00");
  await assert.rejects(revise(2, { content: "雨" }), /锁定/);
  await arrange("undo");
  assert.equal(await marks(), "00 00 00 00 00");
  await arrange("publish", { chapter: 3 });
  await arrange("publish", { chapter: 1 });
  assert.equal(await marks(), "11 01 01 00 00");
});

test("the day's words are the model's or from elsewhere, and an import or a replacement adds none", async (t) => {
  const { box, server, call } = await withBook(t);
  const today = async () => {
    await call("novel_chapters");
    return Object.values(box.json(".novel-writer/inkline/books/渡口/contents.json").days ?? {});
  };
  assert.deepEqual(await today(), []);
  await call("novel_new_chapter", { content: "雨停了，她才出门。" });
  fs.appendFileSync(box.path("novels/渡口/第01章.md"), "天黑了。\n");
  const written = [{ author: 0, model: 9, elsewhere: 4 }];
  assert.deepEqual(await today(), written);

  await call("novel_replace", { action: "apply", find: "小满", replace: "小满姑娘" });
  await call("novel_arrange", { action: "split", chapter: 2, line: 5 });
  await call("novel_arrange", { action: "delete", chapter: 4 });
  box.write("novels/续.txt", `第30章 夜\n\n${SAMPLE[3].slice(40).replaceAll("，", "。")}`);
  await server.call("novel_split", { novel_name: "续", action: "apply", book: "渡口" });
  assert.deepEqual(await today(), written);
});
