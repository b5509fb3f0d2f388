// The author's hands between the window and a chat page. A box that is added to the page stands for the other side.
import { eventually } from "./sandbox.js";
import { KEYS } from "./window.js";

async function inOtherBox(window, text, key) {
  const add = (text) => {
    const box = Object.assign(document.createElement("textarea"), { id: "other", value: text });
    box.style = "position: fixed; top: 0";
    document.body.append(box);
    box.focus();
    box.select();
  };
  await window.run(add, text);
  await window.press(key, KEYS.control);
  return window.run(async () => {
    await new Promise(requestAnimationFrame);
    const box = document.querySelector("#other");
    box.remove();
    return box.value;
  });
}

/** Presses a button that copies, and returns what is then on the clipboard. */
export async function copied(window, button) {
  await inOtherBox(window, "旧的", "c");
  await window.click(button);
  return eventually(
    async () => (await inOtherBox(window, "", "v")).replace(/^旧的$/, ""),
    `${button} copies`,
  );
}

/** Over what the field holds. */
export async function paste(window, field, text) {
  await inOtherBox(window, text, "c");
  await window.click(field, -1);
  await window.press("a", KEYS.control);
  await window.press("v", KEYS.control);
}
