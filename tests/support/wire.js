// A server spoken to line by line, for what the official client would not send or would not survive.
import { spawn } from "node:child_process";
import { once } from "node:events";
import readline from "node:readline";
import { serverWith } from "./platform.js";

export class Wire {
  stderr = "";
  #nextId = 1;

  constructor(box, args = ["--root", box.root]) {
    this.child = spawn(...serverWith(...args), { env: box.env, cwd: box.home });
    this.replies = readline.createInterface(this.child.stdout)[Symbol.asyncIterator]();
    this.exited = once(this.child, "exit");
    this.child.stdin.on("error", () => {});
    this.child.stderr.on("data", (text) => (this.stderr += text));
    box.defer(() => this.kill());
  }

  static async greeted(box, args, name = "测试客户端") {
    const wire = new Wire(box, args);
    const clientInfo = { name, version: "1" };
    await wire.ask("initialize", { protocolVersion: "2025-06-18", capabilities: {}, clientInfo });
    wire.notify("notifications/initialized");
    return wire;
  }

  notify(method, params, id) {
    this.child.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", id, method, params })}\n`);
  }

  /** Returns the request's id. */
  request(method, params) {
    this.notify(method, params, this.#nextId);
    return this.#nextId++;
  }

  /** Undefined once the server is dead. */
  async reply() {
    const { value } = await this.replies.next();
    return value?.endsWith("}}") ? JSON.parse(value) : undefined;
  }

  ask(method, params) {
    this.request(method, params);
    return this.reply();
  }

  kill() {
    this.child.kill("SIGKILL");
    return this.exited;
  }
}
