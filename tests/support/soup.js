// Texts made of the pieces that our parsers look for, and the tool call that feeds each parser.
import { execFileSync } from "node:child_process";

const PIECES = [
  ..."第章回卷节部一二十百千万零〇两0179１９Ⅻ①.、：:，。！？…—-~()（）【】《》“”「」\"'*_`#|>[]/\\的地得雨𠮷😀a",
  ...[
    "\n",
    "\n\n",
    "\r\n",
    "\r",
    " ",
    "　",
    "\t",
    "\uFEFF",
    "\u200B",
    "\u0301",
    "# ",
    "- ",
    "---\n",
    "<!--",
    "-->",
    "<p>",
  ],
  ...[
    "第一章",
    "第12章 ",
    "第二卷",
    "Chapter 3",
    "IV",
    "（上）",
    "楔子",
    "番外",
    "目录",
    "（本章完）",
    "4294967296",
    "九十九万",
  ],
  ...["www.a.com", "她推开门，雨已经停了。", "小满", "死于第3章", "十八岁", "什么", "为什么", "不是", "而是"],
];
const WORD_PIECES = [
  ...["<w:p>", "</w:p>", "<w:r><w:t>第一章</w:t></w:r>", "<w:r><w:t>雨停了。</w:t><w:br/></w:r>", "<w:p/>"],
  '<w:p><w:pPr><w:pStyle w:val="a"/></w:pPr><w:r><w:t>题</w:t></w:r></w:p>',
  '<w:p><w:pPr><w:numPr><w:ilvl w:val="8"/><w:numId w:val="1"/></w:numPr></w:pPr></w:p>',
  '<w:p><w:pPr><w:numPr><w:ilvl w:val="99999999999"/><w:numId w:val="1"/></w:numPr></w:pPr></w:p>',
  '<w:p><w:r><w:fldChar w:fldCharType="begin"/></w:r></w:p>',
  '<w:p><w:r><w:fldChar w:fldCharType="end"/><w:sym w:char="D800"/></w:r></w:p>',
  "<w:tbl><w:tr><w:tc><w:p><w:del><w:r><w:delText>删</w:delText></w:r></w:del></w:p></w:tc></w:tr></w:tbl>",
];
const NAMESPACE = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"';
const STYLES = `<w:styles ${NAMESPACE}><w:style w:styleId="a"><w:basedOn w:val="a"/></w:style></w:styles>`;
const NUMBERING = `<w:numbering ${NAMESPACE}><w:abstractNum w:abstractNumId="0"><w:lvl w:ilvl="8">
<w:start w:val="4294967295"/><w:numFmt w:val="chineseCounting"/><w:lvlText w:val="第%9%0%1章"/></w:lvl></w:abstractNum>
<w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num></w:numbering>`;

/** Patterns that fuzzing found: many of one in a row took a parser quadratic time. */
export const FOUND = { numerals: ["第", "雨，", "第一章，"] };

export function soup(random, parser, count) {
  const pieces = parser === "docx" ? WORD_PIECES : PIECES;
  return Array.from({ length: count }, () => random.pick(pieces)).join("");
}

const book = "渡口";
const asFileName = (text) => [...text.replace(/[\p{C}"*/:<>?\\|]/gu, "")].slice(0, 30).join("");

/** Each prepares the library for `text`, and gives the calls that read it. */
export const PARSERS = {
  headings(box, text) {
    box.write("novels/整本.txt", text);
    return [["novel_split", { novel_name: "整本" }]];
  },
  docx(box, text) {
    const parts = {
      document: `<w:document ${NAMESPACE}><w:body>${text}</w:body></w:document>`,
      styles: STYLES,
      numbering: NUMBERING,
    };
    for (const [name, xml] of Object.entries(parts)) box.write(`../docx/word/${name}.xml`, xml);
    execFileSync("zip", ["-qr", box.path("novels/整本.docx"), "word"], { cwd: box.path("../docx") });
    return [["novel_split", { novel_name: "整本.docx" }]];
  },
  numerals: (box, text) => [
    ["novel_read", { book, chapter: text }],
    ["novel_export", { book, chapters: [text] }],
    ["novel_settings", { book, action: "update", name: "小满", status: text }],
  ],
  planning(box, text) {
    for (const sheet of ["剧情大纲", "主要人物设定"]) box.write(`novels/创作资料/${book}/${sheet}.md`, text);
    return [
      ["novel_chapter_brief", { book }],
      ["novel_outline", { book, action: "chapter", number: 1, title: "回乡" }],
      ["novel_outline", { book, action: "character", name: "三婶" }],
    ];
  },
  prose(box, text) {
    box.write(`novels/${book}/第02章.md`, text);
    return [
      ["novel_style_check", { book, chapter: "第02章.md" }],
      ["novel_proofread", { book, chapters: ["第02章.md"] }],
      ["novel_continuity_check", { book }],
      ["novel_export", { book, chapters: ["第02章.md"] }],
    ];
  },
  queries: (box, text) => [["novel_search", { book, query: text }]],
  /** Each is one more file of the book, so its contents are reconciled with ever odder names. */
  reconcile(box, text) {
    box.write(`novels/${book}/${asFileName(text)}.md`, text);
    return [
      ["novel_chapters", { book }],
      ["novel_arrange", { book, action: "insert", after: 0 }],
    ];
  },
};
