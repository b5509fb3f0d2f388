import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import test from "node:test";
import { serverWith, LINUX_ONLY } from "../support/platform.js";
import { SAMPLE, Sandbox, withBook } from "../support/sandbox.js";
import { bodyOf } from "../support/serial.js";
import { epub, zip } from "../support/zip.js";

const body = (at) => bodyOf(SAMPLE[at]).trim();
const html = (at) => body(at).replace(/.+/g, "<p>$&</p>");
const encoded = (text, to) => execFileSync("iconv", ["-f", "UTF-8", "-t", to], { input: text });

async function library(t, options = () => ({})) {
  const box = new Sandbox(t);
  const { call } = await box.connect(options(box));
  return {
    box,
    call,
    split(file, bytes) {
      box.write(`novels/${file}`, bytes);
      return call("novel_split", { novel_name: file, action: "apply", book: "渡口" });
    },
    async outline(book = "渡口") {
      const { chapters } = await call("novel_chapters", { book });
      return chapters.map(({ volume, number, title }) => [volume, number, title].filter(Boolean).join(" "));
    },
  };
}

test("an EPUB is read by its spine and cut by its contents", async (t) => {
  const { box, split, outline } = await library(t);
  const pages = {
    "z.xhtml": `<img src="cover.jpg"/>`,
    "楔 子.xhtml": html(0),
    "c.xhtml": `<h1>北地</h1><h2 id="a">借<br/>伞</h2>${html(1)}<p><a id="b"/>还伞</p>${html(2)}`,
    "b.xhtml": "<script/><p>他读<ruby>水<rt>shuǐ</rt></ruby>经&hellip;&hellip;*不*懂。<p>天\n  亮了。",
    "a.xhtml": `<h2>夜渡（上）</h2>${html(3)}`,
  };
  const contents = [
    ["封面", "z.xhtml"],
    ["楔子", "楔 子.xhtml"],
    [
      "北地",
      "c.xhtml",
      [
        ["借伞", "c.xhtml#a"],
        ["还伞", "c.xhtml#b"],
      ],
    ],
    ["南海", "a.xhtml", [["夜渡", "a.xhtml"]]],
  ];
  const { notes } = await split("渡口.epub", epub(pages, contents));
  assert.deepEqual(await outline(), ["楔子", "北地 1 借伞", "北地 2 还伞", "南海 3 夜渡（上）"]);
  assert.match(notes.join(), /封面、1 张图片/);
  assert.equal(
    box.read("novels/渡口/第02章还伞.md"),
    `# 还伞\n\n${body(2)}\n\n他读水经……\\*不\\*懂。\n\n天亮了。\n`,
  );
});

test("an EPUB that Inkline exported comes back as the same chapters", async (t) => {
  const scenes = `# 夜渡\n\n${body(2)}\n\n---\n\n1 < 2 & 他*的。\n\n\n\n三年后。\n\n## 灯下\n\n雨停了。\n`;
  const { box, server, call } = await withBook(t, [SAMPLE[0], SAMPLE[1], scenes, SAMPLE[3]]);
  box.write("novels/渡口/楔子.md", `# 楔子\n\n${body(5)}\n`);
  box.write("novels/渡口/后记.md", `# 后记\n\n${body(6)}\n`);
  await call("novel_arrange", { action: "volume", chapter: 1, title: "第一卷 春" });
  await call("novel_arrange", { action: "volume", chapter: 3, title: "对岸" });
  const exported = await call("novel_export", { format: "epub" });
  fs.copyFileSync(box.path(exported.path), box.path("novels/回来.epub"));
  await server.call("novel_split", { novel_name: "回来", action: "apply", book: "回来" });
  await server.call("novel_import", { src: "novels/回来.epub", mode: "apply", book: "再来" });
  const text = async (book) => box.read((await server.call("novel_export", { book })).path).replace(book, "");
  assert.equal(await text("回来"), await text("渡口"));
  assert.equal(await text("再来"), await text("渡口"));
});

test("a ZIP is a folder, in whatever encoding it names its files", async (t) => {
  for (const encoding of ["UTF-8", "GBK", "BIG5"]) {
    const { box, call, outline } = await library(t);
    const names = [
      "渡口\\第一章 借雨.txt",
      "渡口\\第二章 功名.txt",
      "__MACOSX/渡口/._第一章.txt",
      "渡口/封面.jpg",
    ];
    box.write(
      "稿/打包.ZIP",
      zip(names.map((name, at) => [encoded(name, encoding), encoded(body(at), "GB18030")])),
    );
    const { importedCount, skipped } = await call("novel_import", { src: "稿/打包.ZIP", mode: "apply" });
    assert.deepEqual([importedCount, skipped, await outline()], [2, [], ["1 借雨", "2 功名"]], encoding);
    assert.equal((await call("novel_import", { src: "稿" })).groups[0].files[1].placement.fate, "present");
  }
});

test("a ZIP of one novel is split, and a file of several chapters is a volume", async (t) => {
  const volume = (first) => `第一章 借伞\r\n${body(first)}\r\n第二章 还伞\r\n${body(first + 1)}\r\n`;
  const { box, call, split, outline } = await library(t);
  assert.equal((await split("渡口.zip", zip([["全本.txt", volume(0)]]))).written, 2);
  box.write("稿/雪夜/卷一.txt", encoded(volume(2), "GBK"));
  box.write("稿/雪夜/卷二.txt", encoded(volume(4), "UTF-16"));
  box.write("稿/雪夜/大纲.md", "## 第1章 借伞\n- 下雨\n## 第2章 还伞\n- 天晴\n");
  await call("novel_import", { src: "稿", mode: "apply", move: true });
  assert.deepEqual(await outline("雪夜"), ["卷一 1 借伞", "卷一 2 还伞", "卷二 3 借伞", "卷二 4 还伞"]);
  assert.deepEqual(box.list("稿/雪夜"), ["大纲.md"]);
});

test("a file that cannot be read is told what to be saved as", async (t) => {
  const { box, call, split } = await library(t);
  for (const file of ["渡口.doc", "渡口.WPS", "渡口.pdf"]) {
    await assert.rejects(split(file, "\0\x01"), /另存为 \.docx 或 \.txt/);
    box.write(`稿/${file}`, "\0\x01");
    await assert.rejects(call("novel_import", { src: `稿/${file}` }), /另存为/);
  }
  assert.equal(
    (await call("novel_import", { src: "稿" })).skipped.filter((why) => why.includes("另存为")).length,
    3,
  );
});

test("an unsafe archive is refused whole, under a cap on memory and time", LINUX_ONLY, async (t) => {
  const capped = (box) => ({
    command: "prlimit",
    args: [`--data=${512 << 20}`, "--cpu=20", ...serverWith("--root", box.root).flat()],
  });
  const { box, call, split } = await library(t, capped);
  const chapter = ["第1章.txt", body(0)];
  const zeros = Buffer.alloc(110 << 20);
  const page = [{ "a.xhtml": html(0) }, [["借伞", "a.xhtml"]]];
  const listed = (name) => [
    ["META-INF/encryption.xml", `<encryption><CipherReference URI="OPS/${name}"/></encryption>`],
  ];
  for (const [file, bytes, why] of [
    ["a.zip", zip([chapter, ["../第2章.txt", body(1)]]), /压缩包之外/],
    ["b.zip", zip([chapter, ["稿\\..\\..\\第2章.txt", body(1)]]), /压缩包之外/],
    ["c.zip", zip([chapter, [box.path("第2章.txt"), body(1)]]), /压缩包之外/],
    ["d.zip", zip([chapter, ["第2章.txt", body(1), { flags: 1 }]]), /密码/],
    ["e.zip", zip([chapter, ["第2章.txt", zeros]]), /太大/],
    ["f.epub", epub(...page, [["OPS/b.jpg", zeros, { size: 10 }]]), /太大|损坏/],
    ["g.epub", epub(...page, listed("a.xhtml")), /加密/],
    ["h.epub", epub(page[0], [["<navPoint>".repeat(50_000), "a.xhtml"]]), /不是完好的/],
    ["i.zip", zip([chapter]).subarray(0, 100), /损坏/],
  ]) {
    await assert.rejects(split(file, bytes), why, file);
    await assert.rejects(call("novel_import", { src: `novels/${file}`, mode: "apply" }), why, file);
  }
  assert.deepEqual([box.list("novels/渡口"), fs.existsSync(box.path("第2章.txt"))], [[], false]);
  assert.ok((await split("j.epub", epub(...page, listed("font.otf")))).written);
});
