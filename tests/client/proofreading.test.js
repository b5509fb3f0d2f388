import assert from "node:assert/strict";
import test from "node:test";
import { SAMPLE, withBook } from "../support/sandbox.js";

/** As written, and as mended. */
const SLIPS = [
  ["他以经到了渡口。", "他已经到了渡口。"],
  ["她迫不急待地拆开信。", "她迫不及待地拆开信。"],
  ["这是她的的箱子。", "这是她的箱子。"],
  ["他慢慢的走了过来。", "他慢慢地走了过来。"],
  ["孩子跑的很快。", "孩子跑得很快。"],
  ["雨停了,她才出门。", "雨停了，她才出门。"],
  ["他喊：”站住！”", "他喊：“站住！”"],
];
/** As written, and what is pointed at. */
const DOUBTFUL = [
  ["众人听得目瞪口待。", "目瞪口待"],
  ["我们我们明天就走。", "我们我们"],
  ["雨停了。。她才出门。", "。。"],
  ["她说：“别开门。", "“"],
  ["她说：「别开门。", "「"],
  ["他在读《渡口，读得入神。", "《"],
  ["《黎明.终》", "."],
  ["求票。书友群：123456789", "书友群：123456789"],
  ["详见ｗｗｗ．ｅｘａｍｐｌｅ．ｃｏｍ", "ｗｗｗ．ｅｘａｍｐｌｅ．ｃｏｍ"],
];
const SOUND = [
  "她和气地笑了",
  "换了我我也不去",
  "说他怎么样怎么样",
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

test("a sure slip comes with the fix that mends it, and sound prose is left alone", async (t) => {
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

test("a doubtful slip is a hint with no fix, and an empty list promises nothing", async (t) => {
  const { call } = await withBook(t);
  for (const [text, place] of DOUBTFUL) {
    const reply = await call("novel_proofread", { text });
    assert.deepEqual(
      reply.findings.map(({ found, fix }) => [found, fix]),
      [[place, undefined]],
    );
    assert.match(reply.text, /（提示）/);
  }
  const { text, notes } = await call("novel_proofread", { text: "雨停了。" });
  for (const said of [text, notes.at(-1)]) assert.match(said, /没有查到不等于没有/);
});

test("a slip in a title is found once, in the heading or in the file's name", async (t) => {
  const { box, call } = await withBook(t, ["# 第一章 迫不急待\n\n雨。"]);
  box.write("novels/渡口/第02章 走头无路.txt", "风。");
  box.write("novels/渡口/第03章 再接再励.txt", "第三章 再接再励\n雪。");
  const { findings } = await call("novel_proofread");
  assert.deepEqual(
    findings.map(({ number, found }) => `${number} ${found}`),
    ["1 迫不急待", "2 走头无路", "3 再接再励"],
  );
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
      ["sensitive", undefined],
    ],
  );
  assert.equal(total, 61);
  assert.match(text, /offset=51/);
  assert.equal((await call("novel_proofread", { chapters: ["2-3"], offset: 51 })).findings.length, 11);
});
