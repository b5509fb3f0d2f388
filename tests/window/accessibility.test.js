import assert from "node:assert/strict";
import test from "node:test";
import axe from "axe-core";
import { Sandbox } from "../support/sandbox.js";
import { tour } from "../support/tour.js";
import { Window } from "../support/window.js";

for (const dark of [false, true]) {
  test(`every view fits 900×600 and has nothing serious for axe-core, ${dark ? "dark" : "light"}`, async (t) => {
    const box = new Sandbox(t);
    const window = await Window.open(box, { library: false, dark });
    assert.equal(await window.run(() => matchMedia("(prefers-color-scheme: dark)").matches), dark);
    await window.resize(900, 600);
    await window.send("POST", "/execute/sync", { script: axe.source, args: [] });
    const problems = [];
    await tour(box, window, async (view) => {
      const script = "axe.run().then((result) => arguments[0](JSON.stringify(result.violations)))";
      const violations = JSON.parse(await window.send("POST", "/execute/async", { script, args: [] }));
      const grave = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
      problems.push(...grave.map(({ id, nodes }) => `${view}: ${id} at ${nodes[0].target}`));
      const overflows = () =>
        document.querySelector("main").scrollWidth > document.querySelector("main").clientWidth;
      if (await window.run(overflows)) problems.push(`${view}: wider than the window`);
    });
    assert.deepEqual(problems, []);
  });
}
