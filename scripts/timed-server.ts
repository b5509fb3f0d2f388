// A server over stdio, with the time that each reply takes.
import { spawn } from "node:child_process";
import fs from "node:fs";
import readline from "node:readline";
import type { Sandbox } from "../tests/support/sandbox.js";

export interface Server {
  startMs: number;
  time: (name: string, args: object) => Promise<{ ms: number; text: string }>;
  ask: (method: string, params: object) => Promise<{ tools: Record<string, unknown>[] }>;
  /** Ends the process and gives its peak memory in MB. */
  stop: () => number;
}

export async function start(box: Sandbox, [program = "", ...args]: string[]): Promise<Server> {
  const env = { ...box.env, DSH_NOVEL_WRITER_STATE: box.state };
  const child = spawn(program, [...args, "--root", box.root], { env, stdio: ["pipe", "pipe", "ignore"] });
  // From here, so that the time Node takes to fork is charged to neither server.
  const began = performance.now();
  const replies = readline.createInterface(child.stdout)[Symbol.asyncIterator]();
  const send = (message: object): boolean =>
    child.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
  const ask = async <T>(method: string, params: object): Promise<T> => {
    send({ id: 1, method, params });
    return JSON.parse((await replies.next()).value).result;
  };
  await ask("initialize", {
    protocolVersion: "2025-06-18",
    capabilities: {},
    clientInfo: { name: "bench", version: "1" },
  });
  const startMs = performance.now() - began;
  send({ method: "notifications/initialized" });
  return {
    startMs,
    ask,
    async time(name, args) {
      const began = performance.now();
      const { isError, content } = await ask<{ isError?: boolean; content: [{ text: string }] }>(
        "tools/call",
        { name, arguments: args },
      );
      if (isError) throw new Error(content[0].text);
      return { ms: performance.now() - began, text: content[0].text };
    },
    stop() {
      const peak = /VmHWM:\s+(\d+)/.exec(fs.readFileSync(`/proc/${child.pid}/status`, "utf8"))?.[1];
      // Asked to end, it would finish its backup during the next round.
      child.kill("SIGKILL");
      return Number(peak) / 1024;
    },
  };
}
