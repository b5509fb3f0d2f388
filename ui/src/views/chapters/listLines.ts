import type { ChapterRow } from "../../lib/bindings";

export interface VolumeLine {
  key: string;
  title: string;
  count: number;
}

export type ListLine = { key: string; volume: VolumeLine } | { key: string; row: ChapterRow };

/** A line for each volume, then one for each of its chapters unless it is folded. */
export function listLines(rows: ChapterRow[], folded: ReadonlySet<string>): ListLine[] {
  const lines: ListLine[] = [];
  let volume: VolumeLine | undefined;
  for (const row of rows) {
    if (row.volume === null) {
      volume = undefined;
    } else if (row.volume !== volume?.title) {
      volume = { key: `volume ${row.id}`, title: row.volume, count: 0 };
      lines.push({ key: volume.key, volume });
    }
    if (volume) volume.count += 1;
    if (!volume || !folded.has(volume.title)) lines.push({ key: row.id, row });
  }
  return lines;
}
