// Retakes the README's screenshots from the sample book. Given a folder, it saves every view there instead,
// light and dark, at the smallest and at a large size.
import fs from "node:fs";
import { PROJECT } from "../tests/support/platform.js";
import { Sandbox } from "../tests/support/sandbox.js";
import { tour } from "../tests/support/tour.js";
import { Window } from "../tests/support/window.js";
import { scoped } from "./scoped.ts";

type Look = [dark: boolean, width: number, height: number];

const folder = process.argv[2];
const README_VIEWS = ["overview", "reading"];
/** It is a path on whichever machine takes the pictures. */
const HIDE_BACKUP_FOLDER = `() => {
  document.styleSheets[0].insertRule('[title$="backups"] { visibility: hidden }');
}`;
const looks: Look[] = folder
  ? [
      [false, 900, 600],
      [false, 1440, 900],
      [true, 900, 600],
      [true, 1440, 900],
    ]
  : [[false, 1200, 720]];

fs.mkdirSync(folder ?? `${PROJECT}/docs/images`, { recursive: true });
for (const [dark, width, height] of looks) {
  await scoped(async (scope) => {
    const box = new Sandbox(scope);
    const window = await Window.open(box, { library: false, dark });
    await window.resize(width, height);
    await tour(box, window, async (view: string) => {
      await window.run(`() => (document.querySelector(".status").hidden = true)`);
      await window.run(HIDE_BACKUP_FOLDER);
      if (folder) await window.screenshot(`${folder}/${dark ? "dark" : "light"}-${width}-${view}.png`);
      else if (README_VIEWS.includes(view)) await window.screenshot(`${PROJECT}/docs/images/${view}.png`);
    });
  });
}
