// The real window, on its own X display, driven through WebKitWebDriver.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { startPinyin } from "./pinyin.js";
import { APP } from "./platform.js";
import { eventually } from "./sandbox.js";
import { Screen } from "./screen.js";

export const KEYS = {
  backspace: "\uE003",
  enter: "\uE007",
  shift: "\uE008",
  control: "\uE009",
  alt: "\uE00A",
  escape: "\uE00C",
  up: "\uE013",
  right: "\uE014",
  end: "\uE010",
  f8: "\uE038",
};
const ELEMENT = "element-6066-11e4-a52e-4f735466cecf";

async function freePort() {
  const server = net.createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await new Promise((resolve) => server.close(resolve));
  return port;
}

/** Runs in the page: the nth control whose label or text is `name`, preferring an open dialog's. */
function findControl(name, nth) {
  const controls = (document.querySelector("dialog") ?? document).querySelectorAll(
    "button, input, select, textarea, [role=textbox], [role=slider]",
  );
  // Not `control.labels`: WebKitGTK 2.50 aborts when it collects that list after its label has left the page.
  const labelAround = (control) => (control.matches("button") ? null : control.closest("label"));
  const labelOf = (control) =>
    (control.getAttribute("aria-label") ?? (labelAround(control) ?? control).textContent)
      .replace(/\s+/g, " ")
      .trim();
  const enabled = [...controls].filter((control) => !control.disabled);
  const exact = enabled.filter((control) => labelOf(control) === name);
  const found = (exact.length ? exact : enabled.filter((control) => labelOf(control).startsWith(name))).at(
    nth,
  );
  found?.scrollIntoView({ block: "nearest" });
  return found;
}

/** Runs in the page: the control, if it stands still and takes the pointer. A long list takes none while it scrolls. */
async function onceReady(control) {
  const place = () => JSON.stringify(control.getBoundingClientRect());
  const before = place();
  for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
  const takesPointer = !control.disabled && getComputedStyle(control).pointerEvents !== "none";
  return control.isConnected && takesPointer && place() === before && control;
}

export class Window {
  /** With `library` false the app starts as on a first run. */
  static async open(box, { library = true, dark = false, pinyin = false, binary = APP } = {}) {
    if (library && !fs.existsSync(box.state)) box.write(box.state, { lastRoot: box.root });
    const screen = await Screen.start(fs.mkdtempSync(`${box.home}/screen-`));
    const env = {
      ...box.env,
      DISPLAY: `:${screen.number}`,
      TAURI_WEBVIEW_AUTOMATION: "true",
      NO_AT_BRIDGE: "1",
      // Or GTK starts a bus, and desktop services that outlive the test.
      DBUS_SESSION_BUS_ADDRESS: "disabled:",
      GTK_THEME: dark ? "Adwaita:dark" : "Adwaita",
    };
    if (pinyin) await startPinyin(box, env);
    const port = await freePort();
    const stdio = ["ignore", "ignore", "pipe"];
    const driver = spawn("WebKitWebDriver", [`--port=${port}`], { env, stdio, detached: true });
    const window = Object.assign(new Window(), {
      env,
      screen,
      driver,
      url: `http://127.0.0.1:${port}`,
      stderr: "",
    });
    driver.stderr.on("data", (text) => (window.stderr += text));
    driver.stderr.unref();
    box.defer(async () => {
      await window.close();
      await window.kill();
      await screen.stop();
    });
    await eventually(() => window.send("GET", "/status"));
    const capabilities = { alwaysMatch: { "webkitgtk:browserOptions": { binary, args: [] } } };
    window.url += `/session/${(await window.send("POST", "/session", { capabilities })).sessionId}`;
    await window.hasStarted();
    return window;
  }

  async send(method, route, body) {
    const response = await fetch(this.url + route, { method, body: body && JSON.stringify(body) });
    const { value } = await response.json();
    if (value?.error === "invalid session id")
      this.lastWords ??= `${route}: ${value.message}\n${this.stderr}`;
    if (!response.ok) throw new Error(this.lastWords ?? `${route}: ${value.error} ${value.message}`);
    return value;
  }

  async reload() {
    await this.send("POST", "/refresh", {});
    await this.hasStarted();
  }

  /** Until the shelf is loaded, a book that a test adds may be the one that opens. */
  async hasStarted() {
    await this.sees("写作助手功能");
    await eventually(async () => !(await this.text("main")).includes("正在打开书库"), "the shelf is loaded");
  }

  close() {
    return this.send("DELETE", "").catch(() => {});
  }

  /** As the author closes it. */
  async quit() {
    const id = this.xdotool("search", "--onlyvisible", "--name", "墨线");
    const pid = this.xdotool("getwindowpid", id);
    await this.screen.askToClose(Number(id));
    await eventually(() => !fs.existsSync(`/proc/${pid}`), "the window has exited");
  }

  /** The window and every process of its web view, without warning. */
  async kill() {
    if (this.driver.signalCode) return;
    process.kill(-this.driver.pid, "SIGKILL");
    await once(this.driver, "exit");
  }

  run(script, ...args) {
    return this.send("POST", "/execute/sync", { script: `return (${script})(...arguments)`, args });
  }

  text(selector = "body") {
    return this.run(
      (selector) => document.querySelector(selector)?.innerText.replace(/\s+/g, " ") ?? "",
      selector,
    );
  }

  async sees(text, selector) {
    const shows = async () => {
      const shown = await this.text(selector);
      if (!shown.includes(text)) throw new Error(shown.slice(0, 1500));
      return true;
    };
    await eventually(shows, `the window shows "${text}"`);
  }

  control(name, nth = 0) {
    return eventually(() => this.run(findControl, name, nth), `a control named "${name}"`);
  }

  /** Waits until the control is ready, and then clicks once: a click that fails is a fault. */
  async click(name, nth = 0) {
    const ready = `(name, nth) => (${onceReady})((${findControl})(name, nth))`;
    const control = await eventually(() => this.run(ready, name, nth), `"${name}" is ready`);
    await this.send("POST", `/element/${control[ELEMENT]}/click`, {});
  }

  async choose(name, option) {
    const pick = (select, option) => {
      const offered = [...select.options].find((each) => each.text === option);
      if (!offered) return false;
      select.value = offered.value;
      return select.dispatchEvent(new Event("change", { bubbles: true }));
    };
    await eventually(async () => this.run(pick, await this.control(name), option), `"${option}" is offered`);
  }

  /** Types over what the field holds. */
  async type(name, text) {
    await this.click(name);
    await this.press("a", KEYS.control);
    await this.send("POST", `/element/${(await this.control(name))[ELEMENT]}/value`, { text });
  }

  /** Inserts text at the caret, as a paste or an input method does. */
  insert(text) {
    return this.run((text) => document.execCommand("insertText", false, text), text);
  }

  press(key, ...held) {
    const down = [...held, key].map((value) => ({ type: "keyDown", value }));
    const actions = [...down, ...down.toReversed().map(({ value }) => ({ type: "keyUp", value }))];
    return this.send("POST", "/actions", { actions: [{ type: "key", id: "keys", actions }] });
  }

  /** Waits until a click there would reach the control: a long list takes none while it scrolls. */
  centreOf(name, nth = 0) {
    const centre = async (control) => {
      await new Promise(requestAnimationFrame);
      const { x, y, width, height } = control.getBoundingClientRect();
      const point = [x + width / 2, y + height / 2].map(Math.round);
      return control.contains(document.elementFromPoint(...point)) && point;
    };
    return eventually(async () => this.run(centre, await this.control(name, nth)), `"${name}" is in reach`);
  }

  async doubleClick(name, nth = 0) {
    this.xdotool("mousemove", ...(await this.centreOf(name, nth)), "click", "--repeat", 2, "--delay", 120, 1);
  }

  async shiftClick(name) {
    this.xdotool(
      "mousemove",
      ...(await this.centreOf(name)),
      "keydown",
      "shift",
      "click",
      1,
      "keyup",
      "shift",
    );
  }

  /** The point at a share of the first chart's width. */
  chartPoint(share) {
    const point = (share) => {
      const { x, y, width, height } = document.querySelector(".u-over").getBoundingClientRect();
      return [x + width * share, y + height / 2].map(Math.round);
    };
    return eventually(() => this.run(point, share));
  }

  /** Real X input. With no window manager the page's origin is the screen's. */
  xdotool(...args) {
    return execFileSync("xdotool", args.map(String), { env: this.env, encoding: "utf8" }).trim();
  }

  /** Types a path into the native file dialog. */
  async answerDialog(title, path) {
    const dialog = await eventually(() => this.xdotool("search", "--onlyvisible", "--name", title));
    await sleep(700);
    this.xdotool(
      "windowfocus",
      "--sync",
      dialog,
      "key",
      "ctrl+l",
      "key",
      "ctrl+a",
      "type",
      "--delay",
      30,
      path,
    );
    // Return completes or enters a folder; only the Open button chooses it.
    const keys = ["Return", "alt+o"];
    const isClosed = async () => {
      await sleep(700);
      if (this.xdotool("search", "--onlyvisible", "--name", "").split("\n").includes(dialog))
        this.xdotool("key", keys.shift() ?? "Return");
      else return true;
    };
    await eventually(isClosed);
  }

  async resize(width, height) {
    this.xdotool("search", "--onlyvisible", "--name", "墨线", "windowsize", "%1", width, height);
    await eventually(() => this.run((width) => innerWidth === width, width));
  }

  async screenshot(file) {
    this.xdotool("mousemove", 1439, 899);
    await sleep(500);
    fs.writeFileSync(file, this.screen.capture(...(await this.run(() => [innerWidth, innerHeight]))));
  }
}
