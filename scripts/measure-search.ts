// Scores a file of questions through the real server. SHOW=1 prints the misses.
//   INKLINE_BINARIES=target/release npm run measure:search -- CORPUS QUESTIONS.jsonl
// Each line is {book, question, quote, kind}, where `book` is a folder of CORPUS/human or CORPUS/model and
// `quote` is in the answer: its words, or where they start and end among the book's letters.
// With other wordings in `also`, it is asked both without and with them.
import fs from "node:fs";
import path from "node:path";
import { corpusFolder } from "./corpus.ts";
import { type OpenBook, withCorpusBook } from "./story/books.ts";
import { Tally } from "./tally.ts";

interface Question {
  book: string;
  question: string;
  also?: string[];
  quote: string | [number, number];
  kind: string;
}

const SHOWN_PASSAGES = 5;
const corpus = corpusFolder();
const file = process.argv[3];
if (!file) throw new Error("give the file of questions as the second argument");

const lettersOf = (text: string): string => text.replace(/[^\p{L}\p{N}]/gu, "");

function folderOf(book: string): string {
  const human = path.join(corpus, "human", book);
  return fs.existsSync(human) ? human : path.join(corpus, "model", book);
}

async function isAnswered(book: OpenBook, question: string, quote: string, also: string[]): Promise<boolean> {
  const asked = { query: question, also, limit: SHOWN_PASSAGES };
  const { hits } = await book.call<{ hits: { sentence: string }[] }>("novel_search", asked);
  const isFound = hits.some(({ sentence }) => lettersOf(sentence).includes(lettersOf(quote)));
  if (!isFound && process.env.SHOW) console.error("missed", question, ...also, "→", quote);
  return isFound;
}

const lines = fs.readFileSync(file, "utf8").trim().split("\n");
const questions: Question[] = lines.map((line) => JSON.parse(line));
const answers = new Tally();
for (const name of new Set(questions.map(({ book }) => book))) {
  await withCorpusBook(folderOf(name), async (book) => {
    const whole = lettersOf(book.chapters.join(""));
    for (const { question, quote: given, kind, also } of questions.filter(({ book }) => book === name)) {
      const quote = typeof given === "string" ? given : whole.slice(...given);
      if (!lettersOf(quote) || !whole.includes(lettersOf(quote))) throw new Error(`${name} lacks ${quote}`);
      const isFound = await isAnswered(book, question, quote, []);
      answers.add("All", isFound);
      answers.add(`\`${kind}\``, isFound);
      if (also)
        answers.add(`\`${kind}\`, with other wordings`, await isAnswered(book, question, quote, also));
    }
  });
}
answers.print("Answer in the top five");
