// Packs the server as an MCPB bundle for the system that this runs on, and checks it with the official validator.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";

const PROJECT = path.resolve(import.meta.dirname, "..");
const MCPB = path.join(PROJECT, "node_modules/@anthropic-ai/mcpb/dist/cli/cli.js");
const binaries = path.resolve(
  process.argv[2] ?? path.join(process.env.CARGO_TARGET_DIR ?? "target", "release"),
);
const program = process.platform === "win32" ? "inkline-mcp.exe" : "inkline-mcp";
const server = path.join(binaries, program);
const version = execFileSync(server, ["--version"], { encoding: "utf8" }).trim().split(" ")[1];

const command = `\${__dirname}/server/${program}`;
const args = ["--attach", "--root", "${user_config.library}"];
// Unpacking may lose the execute bit.
const throughShell = { command: "/bin/sh", args: ["-c", 'chmod +x "$0"; exec "$0" "$@"', command, ...args] };

const manifest = {
  manifest_version: "0.3",
  name: "inkline",
  display_name: "墨线",
  version,
  description: "让模型照着你的文风写小说：保管每一章，记住人物和伏笔，指出哪里不像你写的。",
  author: { name: "Inkline" },
  license: "MIT",
  icon: "icon.png",
  server: {
    type: "binary",
    entry_point: `server/${program}`,
    mcp_config: process.platform === "win32" ? { command, args } : throughShell,
  },
  tools_generated: true,
  prompts_generated: true,
  compatibility: { platforms: [process.platform] },
  user_config: {
    library: {
      type: "directory",
      title: "书库",
      description: "放小说的文件夹。还没有的话，选一个空文件夹。",
      required: true,
    },
  },
};

const folder = fs.mkdtempSync(path.join(os.tmpdir(), "inkline-mcpb-"));
try {
  fs.cpSync(server, path.join(folder, "server", program));
  fs.cpSync(path.join(PROJECT, "icons/128x128@2x.png"), path.join(folder, "icon.png"));
  fs.cpSync(path.join(PROJECT, "LICENSE"), path.join(folder, "LICENSE"));
  fs.writeFileSync(path.join(folder, "manifest.json"), JSON.stringify(manifest, null, 2));
  const bundle = path.join(
    binaries,
    "bundle/mcpb",
    `inkline-${version}-${process.platform}-${process.arch}.mcpb`,
  );
  fs.mkdirSync(path.dirname(bundle), { recursive: true });
  execFileSync(process.execPath, [MCPB, "validate", path.join(folder, "manifest.json")], {
    stdio: "inherit",
  });
  execFileSync(process.execPath, [MCPB, "pack", folder, bundle], { stdio: "inherit" });
} finally {
  fs.rmSync(folder, { recursive: true });
}
