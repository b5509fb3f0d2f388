// Times `inkline-mcp check` on a 1,000-chapter book with a warm cache, against a style check with none.
//   INKLINE_BINARIES=target/release npm run bench:check -- CORPUS
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { SERVER } from "../tests/support/platform.js";
import { chapterFile, Sandbox } from "../tests/support/sandbox.js";
import { longBook, median } from "./long-book.ts";
import { scoped } from "./scoped.ts";
import { start } from "./timed-server.ts";

const ROUNDS = 7;
const book = "长篇";

await scoped(async (scope) => {
  const box = new Sandbox(scope).book(book, longBook(process.argv[2], 1000));
  const file = box.path(`novels/${book}/${chapterFile(500)}`);
  // An author's chapters are older than the moment in which a file's stamp cannot be trusted.
  await sleep(2500);
  const samples: Record<string, number[]> = {};
  const record = (name: string, ms: number): number => (samples[name] ??= []).push(ms);
  const forget = (): void => fs.rmSync(box.path(".novel-writer"), { recursive: true, force: true });
  function time(...args: string[]): number {
    const began = performance.now();
    const said = execFileSync(SERVER, args, { env: box.env, encoding: "utf8" });
    if (!said.includes("文风判定")) throw new Error(`no verdict: ${said}`);
    return performance.now() - began;
  }

  for (let round = 0; round < ROUNDS; round++) {
    forget();
    const server = await start(box, [SERVER]);
    record("reply", (await server.time("novel_style_check", { book, chapter: "500" })).ms);
    server.stop();
    await sleep(1000);
    forget();
    record("process", time("--root", box.root, "call", "novel_style_check", `book=${book}`, "chapter=500"));
    record("`check`, nothing changed", time("check", file));
    fs.appendFileSync(file, "雨停了。\n");
    record("`check`, the chapter just edited", time("check", file));
  }

  const { reply = [], process: whole = [], ...checks } = samples;
  console.log("| | ms | Of the cold process | Of the cold reply |\n|---|---|---|---|");
  console.log(
    `| \`call novel_style_check\` with no cache, start to exit | ${median(whole).toFixed(0)} | | |`,
  );
  console.log(`| The same from a running server, to its reply | ${median(reply).toFixed(0)} | | |`);
  for (const [name, times] of Object.entries(checks)) {
    const shares = [whole, reply].map((cold) => (median(times) / median(cold)).toFixed(2));
    console.log(`| ${name}, start to exit | ${median(times).toFixed(0)} | ${shares.join(" | ")} |`);
  }
});
