import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import test from "node:test";
import { convert } from "../support/office.js";
import { LINUX_ONLY } from "../support/platform.js";
import { Sandbox } from "../support/sandbox.js";

const book = "风&雨";
const FILES = {
  "大纲.md": "# 大纲\n\n- 她回乡\n",
  "楔子.md": "# 楔子\n\n那年水大。\n",
  "第01章.md": "---\nstatus: 初稿\n---\n# 第二回合\n\n她**一定**要走。<!-- 待改 -->\n\n***\n\n　　天亮了。\n",
  "第02章 7号房.md": "门没锁，1 < 2 & 3。\u0008\n\n## 一\n\n她进去了。\n",
  "第03章.md": "# 1984\n\n那是门牌号。\n",
  "第04章.md": "# 第四章 开船\r\n\r\n船开了。\r\n",
};
const EXPECTED = [
  ...["楔子", "那年水大。", "第一卷 回乡", "第1章 第二回合", "她一定要走。", "＊　＊　＊", "天亮了。"],
  ...["第2章 7号房", "门没锁，1 < 2 & 3。", "一", "她进去了。", "第二卷 离乡", "第3章 1984", "那是门牌号。"],
  ...["第四章 开船", "船开了。"],
];
const linesOf = (text) =>
  text
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);

async function withOddBook(t) {
  const box = new Sandbox(t);
  for (const [file, text] of Object.entries(FILES)) box.write(`novels/${book}/${file}`, text);
  const server = await box.connect();
  const call = (name, args) => server.call(name, { book, ...args });
  await call("novel_arrange", { action: "volume", chapter: 1, title: "第一卷 回乡" });
  await call("novel_arrange", { action: "volume", chapter: 3, title: "第二卷 离乡" });
  return { box, call };
}

test("a TXT has the author, volumes, every heading and clean text, and never replaces another", async (t) => {
  const { box, call } = await withOddBook(t);
  const whole = await call("novel_export", { author: "江上客" });
  assert.deepEqual(linesOf(box.read(whole.path)), [`《${book}》`, "作者：江上客", ...EXPECTED]);
  assert.match(whole.warnings[0], /大纲\.md 不像正文/);
  const part = await call("novel_export", { chapters: ["4-"] });
  assert.notEqual(part.path, whole.path);
  assert.deepEqual(linesOf(box.read(part.path)).slice(1), [
    "作者：佚名",
    "第二卷 离乡",
    "第四章 开船",
    "船开了。",
  ]);
});

test("a book with no text, or with a chapter that cannot be read, is refused", async (t) => {
  const { box, call } = await withOddBook(t);
  box.write("novels/空/第01章.md", "# 开头\n");
  await assert.rejects(call("novel_export", { book: "空", format: "epub" }), /没有可以导出的正文/);
  box.write(`novels/${book}/第05章.md`, Buffer.from([0x89, 0x50, 0, 0, 0, 0x0d, 0xff, 0, 0x91]));
  await assert.rejects(call("novel_export"), /第05章/);
  assert.deepEqual(box.list("exports"), []);
});

test("every format keeps the marks and gaps that readers should see", LINUX_ONLY, async (t) => {
  const box = new Sandbox(t);
  const marked = ["他*的，真*倒霉", "- 5 点体力", "+ 1 级", "> 系统提示", "好呀~~走嘛~~"];
  box.write(`novels/${book}/第01章.md`, `${marked.join("\n\n")}\n\n\n&emsp;&emsp;**三年**后。\n`);
  box.write(`novels/${book}/第02章.txt`, "**三年**后。%%伞是她偷的\r\n下章揭开%%\r\n# 1 号\r\n");
  const server = await box.connect();
  const exported = (format) => server.call("novel_export", { book, format });
  const paragraphsIn = async (format, part) => {
    const xml = String(execFileSync("unzip", ["-p", (await exported(format)).path, part]));
    const shown = (inner) => inner.replace(/<.*?>|&#160;/g, "").replace("&gt;", ">");
    return [...xml.matchAll(/<(?:w:)?p>(.*?)<\/(?:w:)?p>/g)].map(([, inner]) => shown(inner));
  };
  const first = [...marked, "", "三年后。"];
  const second = ["**三年**后。", "# 1 号"];

  const txt = await exported("txt");
  const lines = box.read(txt.path).replaceAll("　", "").trimEnd().split("\n");
  assert.deepEqual(lines.slice(5), [...first, "", "第2章", "", ...second]);
  assert.equal(txt.wordCount, [...first, ...second].join("").replaceAll(" ", "").length);
  assert.deepEqual(await paragraphsIn("epub", "*part*.xhtml"), [...first, ...second]);
  assert.deepEqual((await paragraphsIn("docx", "word/document.xml")).slice(3), [
    ...first,
    "第2章",
    ...second,
  ]);
  const settings = execFileSync("unzip", ["-p", (await exported("docx")).path, "word/settings.xml"]);
  assert.match(String(settings), /"compatibilityMode".*w:val="15"/);
});

test("a note that has lost one of its marks stops the export, which names the line", async (t) => {
  const { box, call } = await withOddBook(t);
  box.write(`novels/${book}/第05章.md`, "雨停了。\n%%伞是她偷的\n\n下章揭开\n\n天亮了。\n");
  await assert.rejects(call("novel_export"), /第05章\.md 第 2 行.*不成对/);
  assert.deepEqual(box.list("exports"), []);
});

test("the EPUB passes epubcheck", LINUX_ONLY, async (t) => {
  const { call } = await withOddBook(t);
  const { path } = await call("novel_export", { format: "epub", author: "<江上客>" });
  const verdict = execFileSync("java", ["-jar", "/usr/share/java/epubcheck.jar", "--failonwarnings", path]);
  assert.match(String(verdict), /No errors or warnings/);
  assert.match(String(execFileSync("unzip", ["-p", path, "*.opf"])), /<dc:creator[^>]*>&lt;江上客&gt;</);
});

test(
  "the DOCX comes back through LibreOffice and our own import with the same chapters",
  LINUX_ONLY,
  async (t) => {
    const { box, call } = await withOddBook(t);
    const { path } = await call("novel_export", { format: "docx" });
    convert(box, path, "docx:MS Word 2007 XML", box.path("novels"));
    await call("novel_split", { novel_name: `${book}.docx`, action: "apply", book: "回来" });
    const outline = async (book) =>
      (await call("novel_chapters", { book })).chapters
        .filter(({ number }) => number)
        .map(({ number, title, volume }) => [number, title, volume]);
    assert.deepEqual(await outline("回来"), await outline(book));
    const again = await call("novel_export", { book: "回来", chapters: ["1-4"] });
    assert.deepEqual(linesOf(box.read(again.path)).slice(2), EXPECTED.slice(2));
  },
);
