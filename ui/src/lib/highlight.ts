/** Where the words stand in a text, in order. Of two that overlap, the longer is taken. */
export function placesOf(words: string[], text: string): [from: number, to: number][] {
  const escaped = words
    .filter(Boolean)
    .toSorted((a, b) => b.length - a.length)
    .map((word) => word.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  if (!escaped.length) return [];
  return [...text.matchAll(new RegExp(escaped.join("|"), "g"))].map(({ index, 0: word }) => [
    index,
    index + word.length,
  ]);
}
