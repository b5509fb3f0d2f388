// A sync client between two machines, each a Sandbox with its own library and settings.
import fs from "node:fs";
import path from "node:path";
import { isDeepStrictEqual } from "node:util";

const ONE_MACHINES = /^\.novel-writer\/inkline\/(cache|locks|staging|pending)$/;
const VERSIONS = /\/inkline\/books\/[^/]+\/versions\//;
const LOG = /\/inkline\/books\/[^/]+\/changes\/[^/]+\.jsonl$/;

function* filesThatSync(box, enters = () => true, folder = "") {
  for (const entry of fs.readdirSync(path.join(box.root, folder), { withFileTypes: true })) {
    const inner = folder + entry.name;
    if (!entry.isDirectory()) yield inner;
    else if (!ONE_MACHINES.test(inner) && enters(`${inner}/`)) yield* filesThatSync(box, enters, `${inner}/`);
  }
}

export const contentsOf = (box) =>
  new Map([...filesThatSync(box)].map((file) => [file, fs.readFileSync(box.path(file))]));

/** Returns a function that names the files rewritten or removed since, leaving out logs that only grew. */
export function watchShared(box) {
  const stat = (file) => fs.statSync(path.join(box.root, file), { throwIfNoEntry: false });
  const before = [...filesThatSync(box, (folder) => !VERSIONS.test(folder))].map((file) => [
    file,
    stat(file),
  ]);
  function isKept([file, old]) {
    const now = stat(file);
    if (now?.ino !== old.ino) return false;
    return LOG.test(file) ? now.size >= old.size : now.size === old.size && now.mtimeMs === old.mtimeMs;
  }
  return () => before.filter((entry) => !isKept(entry)).map(([file]) => file);
}

/** A file arrives whole, as a new file. Without `bytes` it is removed, and so are the folders that it leaves empty. */
export function deliver({ to, file, bytes }) {
  const target = to.path(file);
  if (bytes) {
    fs.mkdirSync(path.dirname(target), { recursive: true });
    fs.renameSync(to.write("../arriving", bytes), target);
    return;
  }
  fs.rmSync(target, { force: true });
  for (
    let folder = path.dirname(target);
    fs.existsSync(folder) && !fs.readdirSync(folder).length;
    folder = path.dirname(folder)
  )
    fs.rmdirSync(folder);
}

export class Sync {
  #agreed = new Map();

  /** Gives `second` all that `first` has. */
  constructor(first, second) {
    this.first = first;
    this.second = second;
    this.due().deliveries.forEach(deliver);
  }

  /**
   * What has to travel, which the caller then delivers. Of a file that both machines changed, the first's
   * wins and the second's becomes a conflict copy; `conflicts` names those files.
   */
  due() {
    const { first, second } = this;
    const ours = contentsOf(first);
    const theirs = contentsOf(second);
    const deliveries = [];
    const conflicts = [];
    const agreed = new Map();
    for (const file of [...new Set([...ours.keys(), ...theirs.keys()])].sort()) {
      const isUnchanged = (side) => isDeepStrictEqual(side.get(file), this.#agreed.get(file));
      let bytes = ours.get(file);
      if (isDeepStrictEqual(bytes, theirs.get(file))) {
        agreed.set(file, bytes);
        continue;
      }
      if (isUnchanged(theirs)) {
        deliveries.push({ to: second, file, bytes });
      } else if (isUnchanged(ours) || !bytes) {
        bytes = theirs.get(file);
        deliveries.push({ to: first, file, bytes });
      } else {
        deliveries.push({ to: second, file, bytes });
        if (theirs.has(file) && !VERSIONS.test(file)) {
          const copy = file.replace(/(\.[^./]+)?$/, ".sync-conflict-20260102-030405-ABCDEFG$1");
          for (const to of [first, second]) deliveries.push({ to, file: copy, bytes: theirs.get(file) });
          agreed.set(copy, theirs.get(file));
          conflicts.push(file);
        }
      }
      agreed.set(file, bytes);
    }
    this.#agreed = agreed;
    return { deliveries, conflicts };
  }

  /** Delivers everything, and returns the conflicts. */
  settle() {
    const { deliveries, conflicts } = this.due();
    deliveries.forEach(deliver);
    return conflicts;
  }
}

export function shuffled(random, items) {
  const left = [...items];
  return items.map(() => left.splice(random.below(left.length), 1)[0]);
}
