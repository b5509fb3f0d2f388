// Counts the continuity rules' alarms on a corpus book's untouched chapters.
import type { Tally } from "../tally.ts";
import { type Labels, mainOf, type OpenBook } from "./books.ts";

interface Candidate {
  key: string;
  quote: string;
  detail: string;
}

export async function measureAlarms(labels: Labels, book: OpenBook, alarms: Tally): Promise<void> {
  const cast = mainOf(labels).map(([name = "", ...alias]) => ({ name, alias }));
  const dead = Object.entries(labels.deaths).map(([name, chapter]) => ({
    name,
    status: `死于第${chapter}章`,
  }));
  const statusOf = (name: string): object => dead.find((each) => each.name === name) ?? {};
  const entries = [
    ...cast.map((each) => ({ ...each, ...statusOf(each.name) })),
    ...dead.filter(({ name }) => !labels.main.includes(name)),
  ];
  await book.call("novel_settings", { category: "character", entries });
  for (const [at, text] of book.chapters.entries()) {
    const { candidates } = await book.call<{ candidates: Candidate[] }>("novel_continuity_check", {
      chapter: at + 1,
    });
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
