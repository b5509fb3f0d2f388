/** Counts hits by row, and prints them as a Markdown table. */
export class Tally {
  #rows = new Map<string, { hits: number; trials: number }>();

  add(row: string, isHit: boolean): void {
    const { hits, trials } = this.#rows.get(row) ?? { hits: 0, trials: 0 };
    this.#rows.set(row, { hits: hits + Number(isHit), trials: trials + 1 });
  }

  print(title: string): void {
    console.log(`\n| ${title} | |\n|---|---|`);
    for (const [row, { hits, trials }] of this.#rows)
      console.log(`| ${row} | ${hits} of ${trials} (${((100 * hits) / trials).toFixed(0)}%) |`);
  }
}
