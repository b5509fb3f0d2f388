import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { PROJECT } from "../support/platform.js";

/** Each folder may import only from those before it. */
const LAYERS = {
  prose: ["text", "measure", "story", "findings", "voice", "split", "project", "notes", "answer"],
  library: [
    "error",
    "limits",
    "cores",
    "disk",
    "config",
    "log",
    "records",
    "book",
    "migrate",
    "open",
    "story",
    "style",
    "import",
    "ops",
  ],
  mcp: ["registry", "prompts", "tools", "completion", "transport", "cli"],
  window: ["watcher", "panel", "child_server", "supervisor", "request", "connecting", "dialogs", "commands"],
};
/** What the library re-exports at its root. */
const ROOT_NAMES = {
  Home: "config::home",
  Settings: "config::settings",
  Book: "book::view",
  BookHandle: "book::handle",
  Library: "book::library",
  RootSource: "book::library",
  Warned: "book::library",
  Actor: "log::maker",
  Purpose: "log::change",
};

/** Each path that the `use` lines matching `opening` name, with their lists spelled out. */
function pathsUsed(source, opening) {
  const paths = [];
  for (const [, tree] of source.matchAll(new RegExp(`^${opening}([^;]+);`, "gm"))) {
    const [head, list = ""] = tree.split("{");
    const items = list.replace(/,\s*}$/, "").split(",");
    paths.push(...items.map((item) => head + item.replace(/[\s}]/g, "")));
  }
  return paths;
}

/** Each module of a crate, with the modules that it imports. */
function importsOf(crate) {
  const folder = path.join(PROJECT, "src-tauri", crate === "window" ? "" : `crates/${crate}`, "src");
  const sources = new Map();
  for (const file of fs.readdirSync(folder, { recursive: true })) {
    if (!file.endsWith(".rs") || file === "lib.rs") continue;
    const name = file.replace(/([\\/]mod)?\.rs$/, "").replace(/[\\/]/g, "::");
    sources.set(name, fs.readFileSync(path.join(folder, file), "utf8"));
  }
  // A name that a folder passes on belongs to the file that defines it, or a circle could hide there.
  const definedIn = new Map(Object.entries(ROOT_NAMES));
  for (const [name, source] of sources) {
    for (const used of pathsUsed(source, "pub(?:\\(\\w+\\))? use ")) {
      const [, module, item] = used.match(/(.*)::(.*)/) ?? [];
      definedIn.set(`${name}::${item}`, `${name}::${module}`);
    }
  }
  const imports = new Map();
  for (const [name, source] of sources) {
    const beside = pathsUsed(source, "use super::").map((used) => name.replace(/\w+$/, "") + used);
    const found = new Set();
    for (const used of [...pathsUsed(source, "use crate::"), ...beside]) {
      const owners = [definedIn.get(used), used, used.replace(/::[\w*]*$/, "")];
      const owner = owners.find((each) => sources.has(each));
      if (owner) found.add(owner);
    }
    imports.set(name, found);
  }
  return imports;
}

for (const [crate, layers] of Object.entries(LAYERS)) {
  test(`${crate} imports point one way, with no circles`, () => {
    const imports = importsOf(crate);
    const layerOf = (module) => layers.indexOf(module.split("::")[0]);
    const cleared = new Set();
    const visit = (module, trail) => {
      assert.ok(!trail.includes(module), [...trail, module].join(" → "));
      for (const imported of cleared.has(module) ? [] : imports.get(module)) {
        assert.ok(layerOf(imported) >= 0 && layerOf(imported) <= layerOf(module), `${module} → ${imported}`);
        visit(imported, [...trail, module]);
      }
      cleared.add(module);
    };
    for (const module of imports.keys()) visit(module, []);
    assert.ok([...imports.values()].filter((found) => found.size).length > imports.size / 2);
  });
}
