// Typing that no file holds yet. It is kept in the window's storage, which outlives a crash.
import type { Fields, Subject } from "./stores";

export interface Kept {
  /** The library's folder. */
  root: string;
  subject: Subject;
  /** What the author calls it. */
  label: string;
  fields: Fields;
  /** What was stored when the typing began. */
  base: Fields;
  /** Earlier releases kept this in place of `base`. */
  baseHash?: string;
}

const PREFIX = "typed:";

export function newKey(): string {
  return PREFIX + crypto.getRandomValues(new Uint32Array(3)).join("-");
}

export function keep(key: string, kept: Kept): void {
  localStorage.setItem(key, JSON.stringify(kept));
}

export function forget(key: string): void {
  localStorage.removeItem(key);
}

/** By key. */
export function keptIn(root: string): [string, Kept][] {
  migrate(root);
  const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
  const all = keys.map((key): [string, Kept] => [key, JSON.parse(localStorage.getItem(key) ?? "") as Kept]);
  return all.filter(([, kept]) => kept.root === root);
}

/** Earlier releases kept only chapters, as `draft:<library>/<book>/<chapter>`. */
function migrate(root: string): void {
  const prefix = `draft:${root}/`;
  for (const key of Object.keys(localStorage).filter((key) => key.startsWith(prefix))) {
    const [book = "", ...chapter] = key.slice(prefix.length).split("/");
    const { text, hash } = JSON.parse(localStorage.getItem(key) ?? "") as { text: string; hash: string };
    const subject: Subject = { book, kind: "chapter", name: chapter.join("/") };
    keep(newKey(), { root, subject, label: "一章", fields: { text }, base: {}, baseHash: hash });
    forget(key);
  }
}
