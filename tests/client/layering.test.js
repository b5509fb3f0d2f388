import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { PROJECT } from "../support/platform.js";

/** Each folder may import only from those before it. */
const LAYERS = {
  library: [
    "error",
    "limits",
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
  mcp: ["registry", "tools", "prompts", "completion", "transport", "cli"],
};
/** What the library re-exports at its root. */
const ROOT_NAMES = {
  Home: "config::home",
  Settings: "config::settings",
  Book: "book::view",
  BookHandle: "book::handle",
  Library: "book::library",
  RootSource: "book::library",
  Actor: "log::maker",
  Purpose: "log::change",
};

/** Each module of a crate, with the modules that it imports. */
function importsOf(crate) {
  const folder = path.join(PROJECT, "src-tauri/crates", crate, "src");
  const files = fs.readdirSync(folder, { recursive: true }).filter((file) => file.endsWith(".rs"));
  const nameOf = (file) => file.replace(/([\\/]mod)?\.rs$/, "").replace(/[\\/]/g, "::");
  const modules = new Map(files.filter((file) => file !== "lib.rs").map((file) => [nameOf(file), file]));
  const imports = new Map();
  for (const [name, file] of modules) {
    const found = new Set();
    for (const [, from, tail] of fs
      .readFileSync(path.join(folder, file), "utf8")
      .matchAll(/^use (crate|super)::([^;]+);/gm)) {
      const [head, list = ""] = tail.split("{");
      const parent = from === "super" ? name.replace(/\w+$/, "") : "";
      for (const item of list.split(",")) {
        const whole = parent + head + item.replace(/[\s}]/g, "");
        const owner = [ROOT_NAMES[whole], whole, whole.replace(/::[\w*]*$/, "")].find((each) =>
          modules.has(each),
        );
        if (owner) found.add(owner);
      }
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
