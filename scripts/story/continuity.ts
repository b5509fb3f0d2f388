// Plants contradictions in corpus books, and counts the alarms on their untouched chapters.
import { chapterFile } from "../../tests/support/sandbox.js";
import { pick, random } from "../random.ts";
import type { Tally } from "../tally.ts";
import { BOOK, type Labels, mainOf, type OpenBook } from "./books.ts";

interface Candidate {
  key: string;
  line: number;
  quote: string;
  detail: string;
}

interface Plant {
  row: string;
  key: string;
  /** What the records say, given the person and the chapter before. */
  card: (person: string, since: number) => { person?: object; item?: object };
  /** Model-written. `某` stands for the person. */
  sentences: string[];
}

const TRIALS_A_BOOK = 6;
const PLANTS: Plant[] = [
  {
    row: "A dead person speaks or acts",
    key: "absent_character",
    card: (_, since) => ({ person: { status: `死于第${since}章` } }),
    sentences: [
      "“这件事我来办。”某说。",
      "某站起身，把窗子关上了。",
      "门帘一挑，某走了进来。",
      "某冷笑一声：“你也配？”",
      "正说着，某从后院跑过来。",
      "某想了想，摇头道：“不成。”",
      "某正在院子里劈柴。",
      "“慢着！”说话的是某。",
      "某叹了口气。",
      "第二天一早，某就出了门。",
      "某把信递给了他。",
      "他一回头，看见某站在身后。",
    ],
  },
  {
    row: "Another age",
    key: "wrong_age",
    card: () => ({ person: { description: "住在城里，三十五岁，性子急" } }),
    sentences: [
      "某今年十九岁。",
      "五十二岁的某坐了下来。",
      "某已经是四十八岁的人了。",
      "某说：“我今年二十一岁了。”",
      "某才22岁，许多事还不懂。",
      "某是个六十多岁的人。",
      "算起来，某也有五十岁了。",
      "过了年，某就满二十岁。",
    ],
  },
  {
    row: "Another rank",
    key: "wrong_rank",
    card: () => ({ person: { description: "筑基中期，官居知县" } }),
    sentences: [
      "某如今已是元婴修士。",
      "金丹期的某一挥袖子。",
      "某的修为不过炼气三层。",
      "某身为知府，自有分寸。",
      "知府某升了堂。",
      "谁都知道某是化神境的高手。",
    ],
  },
  {
    row: "A lost thing in use",
    key: "lost_item",
    card: (owner, since) => ({ item: { name: "铜罗盘", owner, status: `第${since}章掉进河里` } }),
    sentences: [
      "某掏出铜罗盘，对了对方向。",
      "某低头看着手里的铜罗盘。",
      "怀里的铜罗盘忽然震了一下。",
      "某把铜罗盘放在桌上。",
      "某用铜罗盘定了方位。",
      "铜罗盘就搁在某的膝上。",
      "某从怀里取出那只铜罗盘。",
    ],
  },
];

export async function measureContinuity(
  labels: Labels,
  book: OpenBook,
  found: Tally,
  alarms: Tally,
): Promise<void> {
  const cast = mainOf(labels).map(([name = "", ...alias]) => ({ name, alias }));
  const register = (characters: object[], items: object[] = []): string =>
    book.box.write(`.novel-writer/settings/${BOOK}.json`, { characters, items });
  const check = async (chapter: number): Promise<Candidate[]> =>
    (await book.call<{ candidates: Candidate[] }>("novel_continuity_check", { chapter })).candidates;

  /** Whether the changed line, and no other, is what makes the difference. */
  async function tryLine(
    row: string,
    key: string,
    at: number,
    line: number,
    change: (text: string) => string,
  ): Promise<void> {
    const original = book.chapters[at] ?? "";
    const lines = original.split("\n");
    lines[line] = change(lines[line] ?? "");
    const onLine = async (): Promise<number> =>
      (await check(at + 1)).filter((each) => each.key === key && each.line === line + 1).length;
    const before = await onLine();
    if (before > 0) return;
    const file = `novels/${BOOK}/${chapterFile(at + 1)}`;
    book.box.write(file, lines.join("\n"));
    const isFound = (await onLine()) > 0;
    book.box.write(file, original);
    found.add(row, isFound);
    found.add("All", isFound);
    if (!isFound && process.env.SHOW) console.error(`missed ${key}: …${lines[line]?.slice(-60)}`);
  }

  for (const { row, key, card, sentences } of PLANTS) {
    for (let trial = 0; trial < TRIALS_A_BOOK; trial++) {
      const at = 1 + random(book.chapters.length - 1);
      const lines = book.chapters[at]?.split("\n") ?? [];
      // Someone whom the chapter does not name, so that the page of candidates is not full of them.
      const absent = cast.filter(
        ({ name, alias }) => ![name, ...alias].some((each) => book.chapters[at]?.includes(each)),
      );
      const victim = pick(absent.length ? absent : cast);
      const { person, item } = card(victim.name, at);
      register(
        cast.map((each) => (each === victim ? { ...each, ...person } : each)),
        item ? [item] : [],
      );
      const line = pick([...lines.keys()].filter((line) => /[。！？”]$/.test(lines[line] ?? "")));
      await tryLine(row, key, at, line, (text) => text + pick(sentences).replaceAll("某", victim.name));
    }
  }

  const slips = labels.slips.map((slip) => slip.split(" "));
  const misspelt = slips.filter(
    ([name]) => !cast.some((each) => [each.name, ...each.alias].includes(name ?? "")),
  );
  register([...cast, ...misspelt.map(([name]) => ({ name }))]);
  for (const [name = "", ...spellings] of slips) {
    const places = book.chapters.flatMap((text, at) =>
      text.split("\n").flatMap((words, line) => (words.includes(name) ? [[at, line] as const] : [])),
    );
    for (const [nth, spelling] of spellings.entries()) {
      const kind =
        nth > 0
          ? "Another character in a longer name"
          : `A homophone in a ${name.length > 2 ? "longer" : "two-character"} name`;
      for (let trial = 0; trial < TRIALS_A_BOOK / 2; trial++)
        await tryLine(kind, "misspelt_name", ...pick(places), (text) => text.replace(name, spelling));
    }
  }

  const dead = Object.entries(labels.deaths).map(([name, chapter]) => ({
    name,
    status: `死于第${chapter}章`,
  }));
  const statusOf = (name: string): object => dead.find((each) => each.name === name) ?? {};
  register([
    ...cast.map((each) => ({ ...each, ...statusOf(each.name) })),
    ...dead.filter(({ name }) => !labels.main.includes(name)),
  ]);
  for (const [at, text] of book.chapters.entries()) {
    const candidates = await check(at + 1);
    alarms.add("Untouched chapters with any candidate", candidates.length > 0);
    if (dead.some(({ name }) => text.includes(name) && at + 1 > (labels.deaths[name] ?? 0)))
      alarms.add(
        "Those that name someone after their death",
        candidates.some(({ key }) => key === "absent_character"),
      );
    if (process.env.SHOW)
      for (const { detail, quote } of candidates) console.error(`alarm: ${detail} ${quote}`);
  }
}
