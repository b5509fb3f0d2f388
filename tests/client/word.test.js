import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import test from "node:test";
import { convert } from "../support/office.js";
import { LINUX_ONLY } from "../support/platform.js";
import { Sandbox } from "../support/sandbox.js";

const NAMESPACES = ["office", "text", "style", "drawing", "svg-compatible", "xsl-fo-compatible"]
  .map((name, at) => {
    const prefix = ["office", "text", "style", "draw", "svg", "fo"][at];
    return `xmlns:${prefix}="urn:oasis:names:tc:opendocument:xmlns:${name}:1.0"`;
  })
  .join(" ");

/** A flat OpenDocument text whose top headings are numbered by `numbering`. */
const documentOf = (numbering, body) => `<?xml version="1.0" encoding="UTF-8"?>
<office:document ${NAMESPACES} xmlns:dc="http://purl.org/dc/elements/1.1/" office:version="1.2"
  office:mimetype="application/vnd.oasis.opendocument.text">
<office:styles>
  <style:style style:name="Heading_20_1" style:display-name="Heading 1" style:family="paragraph" style:default-outline-level="1"/>
  <style:style style:name="Hidden" style:family="text"><style:text-properties text:display="none"/></style:style>
  <text:outline-style style:name="Outline"><text:outline-level-style text:level="1" ${numbering}/></text:outline-style>
</office:styles>
<office:body><office:text>${body}</office:text></office:body></office:document>`;

const heading = (title) => `<text:h text:style-name="Heading_20_1" text:outline-level="1">${title}</text:h>`;
const changeInfo =
  "<office:change-info><dc:creator>甲</dc:creator><dc:date>2020-01-01T00:00:00</dc:date></office:change-info>";
const BODY = `
<text:tracked-changes>
  <text:changed-region text:id="a"><text:insertion>${changeInfo}</text:insertion></text:changed-region>
  <text:changed-region text:id="b"><text:deletion>${changeInfo}<text:p>删掉的</text:p></text:deletion></text:changed-region>
</text:tracked-changes>
${heading("借伞")}
<text:p>雨<text:change-start text:change-id="a"/>终于<text:change-end text:change-id="a"/><text:change text:change-id="b"/>停了。😀</text:p>
${heading("还伞")}
<text:p><text:ruby><text:ruby-base>蒲</text:ruby-base><text:ruby-text>pú</text:ruby-text></text:ruby>来了<text:span text:style-name="Hidden">隐藏的</text:span>。</text:p>
<text:p>门上贴着字条。<draw:frame text:anchor-type="as-char" svg:width="4cm"><draw:text-box><text:p>今日不开船。</text:p></draw:text-box></draw:frame></text:p>
${heading("夜渡")}
<text:p>船开了。<text:note text:note-class="footnote"><text:note-citation>1</text:note-citation><text:note-body><text:p>脚注里的</text:p></text:note-body></text:note></text:p>`;

for (const [how, numbering, titles] of [
  [
    "automatic numbers",
    'style:num-prefix="第" style:num-suffix="章" style:num-format="一, 二, 三, ..."',
    /^# 第二章 ?还伞/,
  ],
  ["a style alone", 'style:num-format=""', /^# 还伞/],
]) {
  test(
    `a document from LibreOffice, its headings known by ${how}, is imported as it shows`,
    LINUX_ONLY,
    async (t) => {
      const box = new Sandbox(t);
      convert(box, box.write("novels/整本.fodt", documentOf(numbering, BODY)), "docx");
      const { call } = await box.connect();
      const { notes } = await call("novel_split", { novel_name: "整本.docx", action: "apply", book: "渡口" });
      const chapters = box.list("novels/渡口").map((file) => box.read(`novels/渡口/${file}`));
      assert.match(chapters[1], titles);
      assert.deepEqual(
        chapters.map((text) => text.replace(/^#.*/, "").replace(/\s/g, "")),
        ["雨终于停了。😀", "蒲来了。门上贴着字条。今日不开船。", "船开了。"],
      );
      assert.match(notes.join(), /脚注/);
    },
  );
}

test("a document that unpacks to more than can be read is called too large", LINUX_ONLY, async (t) => {
  const box = new Sandbox(t);
  box.write("word/document.xml", "<w:document/>");
  execFileSync("zip", ["-q", "novels/大.docx", "word/document.xml"], { cwd: box.root });
  const archive = fs.readFileSync(box.path("novels/大.docx"));
  const UNPACKED_SIZE_AT = 24;
  archive.writeUInt32LE(2 ** 31, archive.indexOf("PK\x01\x02") + UNPACKED_SIZE_AT);
  box.write("novels/大.docx", archive);
  await assert.rejects(
    (await box.connect()).call("novel_split", { novel_name: "大.docx" }),
    /太大了：解开后有 2048 MB/,
  );
});
