// A library as one JSON file: each path with its text, or with `{base64}` where it is not UTF-8.
import { isUtf8 } from "node:buffer";
import fs from "node:fs";
import path from "node:path";
import { PROJECT } from "../platform.js";

/** The settings file, as a path from the library. */
export const STATE = "../state/state.json";
const DISPOSABLE = /^\.novel-writer\/(inkline\/(cache|locks|staging)|analysis|embedding)\//;

export const fixturePath = (name) => path.join(PROJECT, "tests/fixtures", name);
export const loadFixture = (name) => JSON.parse(fs.readFileSync(fixturePath(`${name}.json`), "utf8"));
export const bytesOf = (stored) =>
  typeof stored === "string" ? Buffer.from(stored) : Buffer.from(stored.base64, "base64");

export function unpack(box, fixture) {
  for (const [file, stored] of Object.entries(fixture)) box.write(file, bytesOf(stored));
  return box;
}

export function saveFixture(box, name) {
  const fixture = {};
  for (const file of [...fs.readdirSync(box.root, { recursive: true }).sort(), STATE]) {
    if (DISPOSABLE.test(file) || !fs.statSync(box.path(file), { throwIfNoEntry: false })?.isFile()) continue;
    const bytes = fs.readFileSync(box.path(file));
    fixture[file] = isUtf8(bytes) ? bytes.toString() : { base64: bytes.toString("base64") };
  }
  fs.writeFileSync(fixturePath(`${name}.json`), `${JSON.stringify(fixture, null, 2)}\n`);
}
