// Paragraphs that no other paragraph resembles, and the ways in which a file holds them.
import { isUtf8 } from "node:buffer";
import { SAMPLE } from "../sandbox.js";

const GBK = new TextDecoder("gbk");
const GBK_BYTES = new Map();
for (let lead = 0xa1; lead <= 0xf7; lead++)
  for (let trail = 0xa1; trail <= 0xfe; trail++)
    GBK_BYTES.set(GBK.decode(Uint8Array.of(lead, trail)), [lead, trail]);

/** As frequent as in real prose, so that an encoding can be told. None reads as a chapter's number or kind. */
const LETTERS = SAMPLE.join("")
  .match(/\p{Script=Han}/gu)
  .filter(
    (letter) =>
      GBK_BYTES.has(letter) && !/[第章卷回节话序后尾番上中下副本一二两三四五六七八九十百千万零]/.test(letter),
  );

export const words = (random, count = 8) =>
  Array.from({ length: count }, () => random.pick(LETTERS)).join("");
export const paragraph = (random) => `${words(random, 14)}，${words(random, 12)}，${words(random, 14)}。`;
export const paragraphs = (random) => Array.from({ length: 3 + random.below(2) }, () => paragraph(random));

export const bodyWith = (lines) => `${lines.join("\n\n")}\n`;
export const chapterText = (number, { title, paragraphs }) =>
  `# 第${number}章 ${title}\n\n${bodyWith(paragraphs)}`;

export const decode = (bytes) => (isUtf8(bytes) ? bytes.toString() : GBK.decode(bytes));
export const linesOf = (text) => text.split("\n").map((line) => line.trim());
export const paragraphsIn = (text) => linesOf(text).filter((line) => line && !line.startsWith("#"));

const crlf = (text) => text.replaceAll("\n", "\r\n");
export const ENCODINGS = {
  "UTF-8": (text) => Buffer.from(text),
  "UTF-8 with a BOM and CRLF": (text) => Buffer.from(`\uFEFF${crlf(text)}`),
  "GBK with CRLF": (text) =>
    Buffer.from([...crlf(text)].flatMap((letter) => GBK_BYTES.get(letter) ?? letter.charCodeAt(0))),
};
