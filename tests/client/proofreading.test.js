import assert from "node:assert/strict";
import test from "node:test";
import { SAMPLE, withBook } from "../support/sandbox.js";

/** As written, and as mended. */
const SLIPS = [
  ["他以经到了渡口。", "他已经到了渡口。"],
  ["她迫不急待地拆开信。", "她迫不及待地拆开信。"],
  ["众人听得目瞪口待。", "众人听得目瞪口呆。"],
  ["我们我们明天就走。", "我们明天就走。"],
  ["这是她的的箱子。", "这是她的箱子。"],
  ["他慢慢的走了过来。", "他慢慢地走了过来。"],
  ["孩子跑的很快。", "孩子跑得很快。"],
  ["雨停了,她才出门。", "雨停了，她才出门。"],
  ["雨停了。。她才出门。", "雨停了。她才出门。"],
  ["她说：“别开门。", "她说：“别开门。”"],
  ["她说：「别开门。", "她说：「别开门。」"],
  ["他在读《渡口，读得入神。", "他在读《渡口》，读得入神。"],
  ["求票。书友群：123456789", "求票。"],
  ["详见ｗｗｗ．ｅｘａｍｐｌｅ．ｃｏｍ", "详见"],
];
const SOUND = [
  "他以经验取胜，不以为然。",
  "我们研究研究，一个一个地问，雪白雪白的。",
  "他的目的的确是好的。",
  "他得买车，她得还债。",
  "大家等着要来的太阳，说的真相没人信。",
  "到头来累的还是他。",
  "他看的比赛输了，写的更正也没登。",
  "她露出淡淡的笑，妈妈的说法不一样。",
  "船票是 3.5 元，12:30 开，一共13800000000元。",
  "“他他他怎么来了？”",
  "1）先过河；2）再上山。",
];

test("each kind of slip comes with the fix that mends it, and sound prose is left alone", async (t) => {
  const { call } = await withBook(t);
  for (const [text, mended] of SLIPS) {
    const { findings } = await call("novel_proofread", { text });
    assert.deepEqual(
      findings.map(({ found, fix }) => text.replace(found, fix)),
      [mended],
    );
  }
  for (const text of [...SOUND, ...SAMPLE])
    assert.deepEqual((await call("novel_proofread", { text })).findings, []);
});

test("的 is left to an author who always writes it, and names to their owners", async (t) => {
  const { call } = await withBook(t, [
    "他慢慢的走了过来。她轻轻的推开门。\n".repeat(6),
    "徐以经来了。\n他跑的很快。",
  ]);
  await call("novel_settings", { action: "add", name: "徐以经" });
  const { findings, notes } = await call("novel_proofread");
  assert.deepEqual(
    findings.map(({ number, line, fix }) => [number, line, fix]),
    [[2, 2, "得"]],
  );
  assert.match(notes[0], /习惯把「地」写成「的」/);
});

test("the author's own list and a repeated title are reported within a range, a page at a time", async (t) => {
  const { box, call } = await withBook(t, [
    "# 夜航\n\n走私。",
    "# 借伞\n\n雨。",
    `# 夜航\n\n${"他去走私，买了 abc。\n".repeat(30)}`,
  ]);
  box.write(".novel-writer/inkline/sensitive-words.txt", "# 平台的词\r\n走私=跑货\r\nABC，赌档\r\n");
  const { findings, total, text } = await call("novel_proofread", { chapters: ["2-3"] });
  assert.deepEqual(
    findings.slice(0, 3).map(({ key, fix }) => [key, fix]),
    [
      ["repeated_title", undefined],
      ["sensitive", "跑货"],
      ["sensitive", "＊＊＊"],
    ],
  );
  assert.equal(total, 61);
  assert.match(text, /offset=51/);
  assert.equal((await call("novel_proofread", { chapters: ["2-3"], offset: 51 })).findings.length, 11);
});
