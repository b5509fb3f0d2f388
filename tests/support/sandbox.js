// A scratch home, library and settings file for one test, and the real binaries pointed at them.
import { execFile } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { asServerSees, asTestSees, PROJECT, serverWith, SYSTEM_ENV } from "./platform.js";

/** Short model-written chapters: ten in one voice, then four in a clichéd one. */
export const SAMPLE = fs
  .readFileSync(path.join(PROJECT, "tests/fixtures/short-chapters.md"), "utf8")
  .split("# ")
  .slice(1)
  .map((chapter) => `# ${chapter.trim()}\n`);

export const chapterFile = (number) => `第${String(number).padStart(2, "0")}章.md`;

export const recordFile = (kind, book = "渡口") => `.novel-writer/inkline/books/${book}/records/${kind}.json`;

/** Polls until `probe` returns something truthy without throwing. */
export async function eventually(probe, what = String(probe)) {
  let last;
  for (const deadline = Date.now() + 30_000; Date.now() < deadline; await sleep(40)) {
    try {
      if ((last = await probe())) return last;
    } catch (error) {
      last = error;
    }
  }
  throw new Error(`never happened: ${what} (last: ${last})`);
}

export class Sandbox {
  #cleanups = [];

  /** `test` is anything with an `after` hook. */
  constructor(test) {
    this.home = fs.realpathSync.native(fs.mkdtempSync(path.join(os.tmpdir(), "inkline-")));
    this.root = path.join(this.home, "我的 书稿");
    this.state = path.join(this.home, "state/state.json");
    this.backups = path.join(this.home, "data/backups");
    this.env = {
      ...SYSTEM_ENV,
      HOME: this.home,
      LANG: "C.UTF-8",
      INKLINE_STATE: asServerSees(this.state),
      // Windows finds the user's data folder without HOME.
      INKLINE_DATA: asServerSees(path.dirname(this.backups)),
    };
    fs.mkdirSync(this.path("novels"), { recursive: true });
    test.after(async () => {
      for (const cleanup of this.#cleanups.reverse()) await cleanup();
      fs.rmSync(this.home, { recursive: true, force: true, maxRetries: 5 });
    });
  }

  defer(cleanup) {
    this.#cleanups.push(cleanup);
  }

  path(relative) {
    return path.resolve(this.root, asTestSees(relative));
  }

  write(relative, content) {
    const isRaw = typeof content === "string" || Buffer.isBuffer(content);
    fs.mkdirSync(path.dirname(this.path(relative)), { recursive: true });
    fs.writeFileSync(this.path(relative), isRaw ? content : JSON.stringify(content, null, 2));
    return this.path(relative);
  }

  /** Makes a file look an hour old. */
  age(relative) {
    const then = new Date(Date.now() - 3_600_000);
    fs.utimesSync(this.path(relative), then, then);
  }

  read(relative) {
    return fs.readFileSync(this.path(relative), "utf8");
  }

  json(relative) {
    return JSON.parse(this.read(relative));
  }

  list(relative) {
    return fs.existsSync(this.path(relative)) ? fs.readdirSync(this.path(relative)).sort() : [];
  }

  book(name, chapters = SAMPLE) {
    chapters.forEach((text, at) => this.write(`novels/${name}/${chapterFile(at + 1)}`, text));
    return this;
  }

  /** Locks a chapter of a book that has been opened, as the panel does. */
  lock(book, id) {
    const file = `.novel-writer/inkline/books/${book}/contents.json`;
    const contents = this.json(file);
    contents.chapters.find((entry) => entry.id === id).locked = true;
    this.write(file, contents);
  }

  /** The official client. It has listed the tools, so it checks every result against its schema. */
  async connect({ args = ["--root", this.root], name = "测试客户端", command, env = {} } = {}) {
    const client = new Client({ name, version: "1" });
    if (!command) [command, args] = serverWith(...args);
    const transport = new StdioClientTransport({
      command,
      args,
      env: { ...this.env, ...env },
      cwd: this.home,
      stderr: "ignore",
    });
    await client.connect(transport);
    this.defer(() => client.close());
    const { tools } = await client.listTools();
    const raw = (name, args = {}) => client.callTool({ name, arguments: args });
    return {
      client,
      tools,
      raw,
      pid: transport.pid,
      /** The structured result, with the text as a hidden `text`. */
      async call(name, args) {
        const result = await raw(name, args);
        if (result.isError) throw new Error(result.content[0].text);
        return Object.defineProperty(result.structuredContent, "text", { value: result.content[0].text });
      },
    };
  }

  /** `inkline-mcp` from a shell. */
  run(...args) {
    return new Promise((resolve) => {
      execFile(...serverWith("--root", this.root, ...args), { env: this.env }, (error, stdout, stderr) =>
        resolve({ code: error?.code ?? 0, stdout, stderr }),
      );
    });
  }
}

/** A sandbox with the sample as 《渡口》, and a client whose calls are about that book. */
export async function withBook(test, chapters = SAMPLE) {
  const box = new Sandbox(test).book("渡口", chapters);
  const server = await box.connect();
  return { box, server, call: (name, args) => server.call(name, { book: "渡口", ...args }) };
}
