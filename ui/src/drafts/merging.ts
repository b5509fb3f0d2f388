import { api } from "../lib/bindings";
import type { Fields, Store } from "./stores";

export function areSame(one: Fields, other: Fields): boolean {
  return Object.keys({ ...one, ...other }).every((key) => (one[key] ?? "") === (other[key] ?? ""));
}

/** Field by field, and within one by paragraph. Where both changed a paragraph, it stands twice. */
export async function merge(
  base: Fields,
  own: Fields,
  theirs: Fields,
  fit?: Store["fit"],
): Promise<{ fields: Fields; hasBoth: boolean }> {
  const merged = { fields: {} as Fields, hasBoth: false };
  for (const key of Object.keys({ ...own, ...theirs })) {
    const [text, conflicts] = await api.mergeTexts(base[key] ?? "", own[key] ?? "", theirs[key] ?? "");
    merged.fields[key] = conflicts && fit ? fit(key, text, own[key] ?? "") : text;
    merged.hasBoth ||= conflicts > 0;
  }
  return merged;
}
