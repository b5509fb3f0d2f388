// The ways in which a downloaded novel writes its headings.
import { oneIn, pick, random } from "../random.ts";

export interface Style {
  name: string;
  /** Whether the heading shows its number. */
  isNumbered: boolean;
  heading: (number: number, title: string) => string;
}

const DIGITS = "零一二三四五六七八九";

/** Below a hundred. */
export function inChinese(number: number): string {
  const [tens, ones] = [Math.floor(number / 10), number % 10];
  if (tens === 0) return DIGITS.charAt(ones);
  return `${tens > 1 ? DIGITS.charAt(tens) : ""}十${ones ? DIGITS.charAt(ones) : ""}`;
}

const respelt = (number: number, digits: string): string =>
  String(number).replace(/\d/g, (digit) => digits.charAt(Number(digit)));

const ARABIC = [
  String,
  (n: number) => String(n).padStart(3, "0"),
  (n: number) => respelt(n, "０１２３４５６７８９"),
];
const ANY_NUMERAL = [...ARABIC, inChinese, inChinese, (n: number) => respelt(n, "〇一二三四五六七八九")];

/** `N` stands for the number, `T` for the title and `B` for the book's name. */
const SHAPES: [name: string, shapes: string[], numerals: ((number: number) => string)[]][] = [
  [
    "第N章 and its kin",
    ["第N章 T", "第N章T", "第N章", "第N回　T", "第N节 T", "第N话：T", "第 N 章 T"],
    ANY_NUMERAL,
  ],
  ["Ornamented", ["〖第N章〗T", "【第N章 T】", "☆、第N章 T", "=== 第N章 T ===", "## 第N章 T"], ANY_NUMERAL],
  ["After a prefix", ["B 第N章 T", "正文 第N章 T", "《B》第N章"], ANY_NUMERAL],
  ["A bare number", ["N", "N、T", "N T", "（N）", "N．T", "【N】T"], [...ARABIC, inChinese]],
  [
    "Another label",
    ["第N夜 T", "其N T", "正文 N", "BN", "B（N）", "卷宗N：T", "第N封信"],
    [String, inChinese],
  ],
  ["A Latin label", ["Chapter N T", "chapter.N T", "No.N T", "ACT N", "Episode N: T"], [String]],
  ["Titles without numbers", ["T", "◆T", "【T】", "# T"], [String]],
];

export function randomStyle(): Style {
  const [name, shapes, numerals] = pick(SHAPES);
  const [shape, numeral, book] = [pick(shapes), pick(numerals), pick(["江南旧事", "渡口", "长夜行"])];
  const heading = (number: number, title: string): string => {
    const parts: Record<string, string> = { N: numeral(number), T: title, B: book };
    return shape.replace(/(?<![A-Za-z])[NTB](?![a-z])|(?<=B)N/g, (mark) => parts[mark] ?? mark);
  };
  return { name, isNumbered: /N(?!o)/.test(shape), heading };
}

/** A clause of the chapter, so that titles are as various as prose. */
export function titleFrom(text: string): string {
  const clauses = text.match(/\p{Script=Han}{2,}/gu) ?? ["无题"];
  return pick(clauses).slice(0, oneIn(5) ? 12 : 2 + random(4));
}
