// One run's machines and servers, beside the model of their book.
import fs from "node:fs";
import { Sandbox } from "../sandbox.js";
import { Broken, checkBook } from "./invariants.js";
import { newBook } from "./model.js";
import { chapterText } from "./prose.js";
import { Seen } from "./seen.js";
import { startServer, unlessRefused } from "./server.js";
import { Sync, watchShared } from "./sync.js";

const BOOK = "渡口";

export class World {
  /** What has been done, for people. */
  lines = [];
  /** The one in use comes first among a machine's servers. */
  machines = [];
  /** Inkline's id for each key of the model. */
  ids = new Map();
  seen = new Seen();
  #cleanups = [];

  constructor(isLeftOut) {
    this.isLeftOut = isLeftOut;
  }

  get box() {
    return this.machine.box;
  }

  get server() {
    return this.machine.servers[0];
  }

  get folder() {
    return this.box.path(`novels/${BOOK}`);
  }

  pathOf = (at) => `${this.folder}/${this.shown[at].file}`;
  call = (tool, args) => this.server.call(tool, args);
  say = (line) => this.lines.push(line);

  #addMachine() {
    const box = new Sandbox({ after: (cleanup) => this.#cleanups.push(cleanup) });
    this.machines.push({ box, servers: [] });
    return this.machines.at(-1);
  }

  async open(random) {
    this.machine = this.#addMachine();
    this.book = newBook(random);
    for (const [at, chapter] of this.book.chapters.entries())
      this.box.write(`novels/${BOOK}/第0${at + 1}章${chapter.title}.md`, chapterText(at + 1, chapter));
    await this.restart();
    const began = performance.now();
    await this.call("novel_lexicon", { action: "add", term: "藤箱" });
    this.writeMs = performance.now() - began;
  }

  async restart() {
    await this.server?.kill();
    this.machine.servers[0] = await startServer(this.box, BOOK);
  }

  async changeServer() {
    const { servers } = this.machine;
    servers[1] ??= await startServer(this.box, BOOK);
    servers.reverse();
  }

  /** The second machine starts as a whole copy. */
  async changeMachine() {
    this.sync ??= new Sync(this.box, this.#addMachine().box);
    this.machine = this.machines.find((machine) => machine !== this.machine);
    if (!this.server) await this.restart();
  }

  /** Runs calls that change nothing, and so may rewrite nothing that syncs. */
  async reading(read) {
    const rewritten = watchShared(this.box);
    await read();
    const files = this.isLeftOut("reads") ? [] : rewritten();
    if (files.length) throw new Broken("reads", `a read rewrote ${files.join(", ")}`);
  }

  /** A call in the middle of something, whose answer is not judged. */
  glance() {
    return this.reading(() => unlessRefused(this.call("novel_chapters")));
  }

  check() {
    return this.reading(async () => {
      this.shown = await checkBook(this, this.book);
      this.book.chapters.forEach(({ key }, at) => this.ids.set(key, this.shown[at].id));
      await this.seen.note(this);
      if (!this.isLeftOut("reachable")) await this.seen.check(this);
    });
  }

  /** A new server, with no cache, finds the same book and every text. */
  async checkAfresh() {
    this.say("start a new server without a cache");
    for (const server of this.machine.servers) await server.kill();
    fs.rmSync(this.box.path(".novel-writer/inkline/cache"), { recursive: true, force: true });
    await this.restart();
    this.seen.forgetFinds();
    await this.check();
  }

  async close() {
    for (const cleanup of this.#cleanups) await cleanup();
  }
}
