import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import test from "node:test";
import { SAMPLE, Sandbox } from "../support/sandbox.js";

const NOVEL = `《白鹭渡》\r\n作者：某人\r\n${SAMPLE.slice(0, 4)
  .map((text, at) => `${text.replace("# ", `第${at + 1}章 𠮷`)}(本章完)\n`)
  .join("")}`;
const body = (file) => file.slice(file.indexOf("\n---\n") + 5);

async function withNovel(t, content = NOVEL, options = {}) {
  const box = new Sandbox(t);
  box.write("novels/整本.txt", content);
  const server = await box.connect(options);
  const call = (name, args) => server.call(name, { novel_name: "整本", ...args });
  const save = (chapter_no, start_cursor, end_cursor, more) => {
    return call("save_chapter", {
      chapter_no,
      start_cursor,
      end_cursor,
      clean_text: NOVEL.slice(start_cursor, end_cursor),
      ...more,
    });
  };
  return { box, server, call, save };
}

test("batches join to the whole text, with or without line breaks", async (t) => {
  for (const [text, limits] of [
    [NOVEL, { max_lines: 7 }],
    ["𠮷雨停了，".repeat(2500), { target_chars: 5000 }],
  ]) {
    const { call } = await withNovel(t, `\uFEFF${text}`);
    let [joined, batch] = ["", { next_cursor: 0 }];
    while (!batch.eof) {
      batch = await call("read_novel_line", { cursor: batch.next_cursor, ...limits });
      joined += batch.batch_text;
      assert.ok(batch.batch_chars <= 5000 && batch.next_cursor === joined.length);
    }
    assert.equal(joined, text);
    await assert.rejects(call("read_novel_line", { cursor: text.indexOf("𠮷") + 1 }), /一个字的中间/);
  }
});

test("save_chapter keeps chapters consecutive, and a retry changes nothing", async (t) => {
  const { box, call, save } = await withNovel(t);
  await assert.rejects(save(1, 0, 100, { chapter_chars: 5 }), /长度 100/);
  await assert.rejects(save(1, 0, 100, { allow_out_of_range: false }), /600～1000/);
  await assert.rejects(save(1, 0, 100, { enforce_clean_guard: true }), /作者署名/);
  const first = await save(1, 13, 100, { raw_text: "抄错了", split_reason: "甲\n---\n乙" });
  assert.deepEqual([first.raw_text_replaced, first.skipped_chars], [true, 13]);
  assert.equal(body(box.read("chapters/整本/0001.raw.txt")), NOVEL.slice(13, 100));
  assert.equal((await save(1, 13, 100)).already_saved, true);
  await assert.rejects(save(1, 13, 100, { clean_text: "别的" }), /chapter_no=2、start_cursor=100/);
  await assert.rejects(save(2, 101, 200), /start_cursor=100/);
  await save(2, 100, NOVEL.length);
  assert.equal((await call("get_progress")).done, true);
});

test("a torn index is mended, a grown source resumes, and a changed one is refused", async (t) => {
  const { box, call, save } = await withNovel(t);
  await save(1, 0, 100);
  fs.appendFileSync(box.path("chapters/整本/index.jsonl"), '{"chapter_no":2,"sta');
  box.write("chapters/整本/0002.raw.txt", "半截");
  box.write("novels/整本.txt", `${NOVEL}又写了一章。`);
  await save(2, 100, 200);
  assert.deepEqual(
    box
      .read("chapters/整本/index.jsonl")
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line).end_cursor),
    [100, 200],
  );
  box.write("novels/整本.txt", `序${NOVEL}`);
  await assert.rejects(call("get_progress"), /已经拆过的部分被改动了/);
});

test("NOVELS_DIR and CHAPTERS_DIR move the folders, and a name cannot leave them", async (t) => {
  const { box, call } = await withNovel(t, NOVEL, { env: { NOVELS_DIR: "in", CHAPTERS_DIR: "out" } });
  box.write(`${box.home}/in/别处.txt`, "雨停了。");
  await call("novel_split", { novel_name: "../别处.txt", action: "apply" });
  assert.deepEqual(box.list(`${box.home}/out/别处`), ["0001.clean.txt", "0001.raw.txt", "index.jsonl"]);
});

test("validate_chapter_draft names what is left over", async (t) => {
  const { server } = await withNovel(t);
  const review = await server.call("validate_chapter_draft", {
    clean_text: "第一章 雨\n作者：某人\n前言\nwww.example.com",
  });
  assert.deepEqual(
    [review.has_title, review.has_author, review.has_preface, review.has_url, review.in_range],
    [true, true, true, true, false],
  );
  assert.deepEqual(
    (await server.call("validate_chapter_draft", { clean_text: SAMPLE[0].slice(6) })).issues,
    [],
  );
});

test("novel_split previews without writing, and applying twice duplicates nothing", async (t) => {
  const { box, call } = await withNovel(
    t,
    execFileSync("iconv", ["-f", "UTF-8", "-t", "GB18030"], { input: NOVEL }),
  );
  const preview = await call("novel_split", { book: "渡口" });
  assert.deepEqual([preview.chapterCount, preview.missing, preview.removals[0].count], [4, [], 4]);
  assert.deepEqual([box.list(""), box.list("novels")], [["novels"], ["整本.txt"]]);
  box.write("novels/渡口/第2章.md", "作者自己的第二章");
  const applied = await call("novel_split", { action: "apply", book: "渡口" });
  assert.deepEqual([applied.written, applied.conflicts], [4, 1]);
  assert.match(applied.warnings.join(), /1 章没有导入（如 第02章/);
  box.write("novels/渡口/第01章𠮷回渡口.md", "改过了");
  assert.equal((await call("novel_split", { action: "apply", book: "渡口" })).written, 0);
  assert.deepEqual(
    [box.list("novels/渡口").length, box.read("novels/渡口/第2章.md")],
    [5, "作者自己的第二章"],
  );
  const raws = box.list("chapters/整本").filter((file) => file.endsWith(".raw.txt"));
  assert.equal(raws.map((file) => body(box.read(`chapters/整本/${file}`))).join(""), NOVEL);
  assert.equal(box.read("novels/渡口/第03章𠮷账本.md"), SAMPLE[2].replace("# ", "# 第3章 𠮷"));
});

test("the preview pages through every cut in its line, and `keep` leaves one in", async (t) => {
  const advert = "（www.example.com 最快更新）";
  const lines = Array.from({ length: 130 }, (_, at) => `他推开${at}号门。${advert}屋里没有人。`);
  const { box, call } = await withNovel(t, `第一章 门\r\n${lines.join("\r\n")}`);
  const cuts = [];
  for (let offset = 1; offset;) {
    const page = await call("novel_split", { offset });
    assert.ok(page.text.length < 8000 && JSON.stringify(page).length < 10_000);
    assert.ok(page.text.includes(`他推开${offset - 1}号门。⟦${advert}⟧屋里没有人。`));
    cuts.push(...page.cuts);
    offset = page.nextOffset;
  }
  assert.deepEqual(
    cuts.map(({ line, before, text, after }) => [line, before + text + after]),
    lines.map((line, at) => [at + 2, line]),
  );

  const apply = (keep) => call("novel_split", { action: "apply", book: "渡口", keep });
  await assert.rejects(apply(["3"]), /「3」不是任何一处的 id/);
  assert.deepEqual(box.list(""), ["novels"]);
  assert.equal((await apply([cuts[1].id])).removedCount, 129);
  const kept = lines.map((line, at) => (at === 1 ? line : line.replace(advert, "")));
  assert.equal(box.read("novels/渡口/第01章门.md"), `# 第一章 门\n\n${kept.join("\n\n")}\n`);
  assert.equal((await apply([cuts[1].id])).written, 0);
});

test("it is too late to keep what a saved piece has lost, and the error says how to start again", async (t) => {
  const { call } = await withNovel(t);
  const { cuts } = await call("novel_split", { action: "apply" });
  await assert.rejects(call("novel_split", { action: "apply", keep: [cuts[0].id] }), /已经拆好.*从头拆/);
});

test("chapters saved by hand become a book", async (t) => {
  const { box, call, save } = await withNovel(t);
  await save(1, 0, 100, { clean_text: "洗过的第一章。" });
  await call("novel_split", { action: "apply", book: "渡口", savedOnly: true });
  assert.deepEqual(
    [box.list("novels/渡口"), box.read("novels/渡口/第01章.md")],
    [["第01章.md"], "洗过的第一章。\n"],
  );
});

test("one NUL does not make a novel unreadable, and its line is named", async (t) => {
  const { call } = await withNovel(t, NOVEL.replace("某人", "某\0人"));
  const { encoding, chapterCount, notes } = await call("novel_split");
  assert.deepEqual([encoding, chapterCount], ["UTF-8", 4]);
  assert.match(notes[0], /第 2 行/);
});

test("an implausible split says so, and one sample heading mends it", async (t) => {
  const titles = ["那年的雨，下了很久。", "后来，船开了。", "灯，还亮着。"];
  const story = SAMPLE.join("").replace(/^#.*$/gm, "").repeat(8);
  const novel = `第一章 起\n雨停了。\n第二章 承\n${titles.map((title) => `※${title}\n${story}`).join("")}`;
  const { call } = await withNovel(t, novel);
  assert.match((await call("novel_split")).notes.join(), /万字|字.*标题/);
  const { notes, chapterCount } = await call("novel_split", { headingLike: `※${titles[1]}` });
  assert.ok(chapterCount >= 3, notes.join());
});

test("one bad byte is located; an empty, binary or missing file is named and nothing is written", async (t) => {
  const { box, call } = await withNovel(
    t,
    Buffer.concat([Buffer.from(NOVEL), Buffer.from([0xff]), Buffer.from("完。")]),
  );
  const { encoding, notes } = await call("novel_split");
  assert.deepEqual([encoding, notes.length], ["UTF-8", 1]);
  assert.match(notes[0], new RegExp(`第 ${NOVEL.split("\n").length} 行`));
  box.write("novels/空.txt", " \n");
  box.write("novels/图.txt", Buffer.from([0x89, 0x50, 0, 0, 0, 0x0d, 0xff, 0, 0x91]));
  for (const [novel_name, cause] of [
    ["空", /空\.txt 是空的/],
    ["图", /图\.txt 无法当作文本/],
    ["无", /无\.txt.*不存在/],
  ]) {
    await assert.rejects(call("novel_split", { novel_name, action: "apply", book: "渡口" }), cause);
  }
  assert.deepEqual(box.list(""), ["novels"]);
});

test("a TXT comes out of a split and an export with its signs, and without its notes", async (t) => {
  const lines = ["第一章 初学C#", "他说 *真的* 走了，**绝不**回头。", "# 一号房", "路径是 C:\\*.txt。"];
  const novel = `${lines.join("\n")}\n%%伞是她偷的%%\n`;
  const saved = { chapter_no: 1, start_cursor: 0, end_cursor: novel.indexOf("# 一") };
  for (const isBegunByHand of [false, true]) {
    const { box, call } = await withNovel(t, novel);
    if (isBegunByHand) await call("save_chapter", { ...saved, clean_text: novel.slice(0, saved.end_cursor) });
    const { notes } = await call("novel_split", { action: "apply", book: "渡口" });
    assert.match(notes.join(), /备注.*第 5 行/);
    await call("novel_export", { novel_name: undefined, book: "渡口", format: "txt" });
    const exported = fs.readFileSync(box.path("exports/渡口.txt"), "utf8");
    for (const line of lines) assert.ok(exported.includes(line), `${line} in ${exported}`);
    assert.doesNotMatch(exported, /伞/);
  }
});

test("the preview says what was assumed, and proofreading marks each garbled place", async (t) => {
  const box = new Sandbox(t);
  const headings = ["第4章", "第1章", "第2章", "第3章", "第5章", "第666章", "第7夜渡", "第8章"];
  const bodies = headings.map((_, at) => SAMPLE[at].replace(/.*/, ""));
  bodies[2] += "她\uE123\uE124了一声，\uFFFD走了。\n";
  box.write("novels/渡口.txt", headings.map((heading, at) => heading + bodies[at]).join(""));
  const { call } = await box.connect();
  const { notes, missing } = await call("novel_split", { novel_name: "渡口", action: "apply", book: "渡口" });
  assert.deepEqual(missing, []);
  for (const said of [
    /第 4 章在原文里的顺序不对/,
    /「第666章」当作第 6 章/,
    /第 7 章的标题少了字/,
    /第 2 章里有乱码/,
  ])
    assert.match(notes.join(), said);
  assert.ok(box.read("novels/渡口/第04章.md").includes(bodies[0].trim()));
  const { findings } = await call("novel_proofread", { book: "渡口" });
  assert.deepEqual(
    findings.filter(({ key }) => key === "garbled").map(({ found }) => found),
    ["\uE123\uE124", "\uFFFD"],
  );
});
