// The Windows installer's own steps, in the smallest installer that can hold them.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { asServerSees, PROJECT, SERVER, UNDER_WINE } from "../support/platform.js";
import { Sandbox } from "../support/sandbox.js";

function buildInstaller(home, folder) {
  const script = path.join(home, "setup.nsi");
  const installer = path.join(home, "setup.exe");
  fs.writeFileSync(
    script,
    `Target amd64-unicode
    SetCompress off
    SilentInstall silent
    OutFile "${installer}"
    InstallDir "${asServerSees(folder)}"
    !include LogicLib.nsh
    !include "${path.join(PROJECT, "src-tauri/windows/hooks.nsh")}"
    Section
      SetOutPath $INSTDIR
      !insertmacro NSIS_HOOK_PREINSTALL
      File "${SERVER}"
    SectionEnd`,
  );
  execFileSync("makensis", ["-INPUTCHARSET", "UTF8", script]);
  return installer;
}

test("an upgrade replaces the server that a client is still using", { skip: !UNDER_WINE }, async (t) => {
  const box = new Sandbox(t).book("渡口");
  const folder = path.join(box.home, "程序 Inkline");
  const installer = buildInstaller(box.home, folder);
  const install = () => execFileSync("wine", [installer], { env: box.env, stdio: "ignore" });
  const program = path.join(folder, "inkline-mcp.exe");
  const start = () => box.connect({ command: "wine", args: [program, "--root", box.root] });

  install();
  const before = await start();
  const oldFile = fs.statSync(program).ino;
  install();
  assert.notEqual(fs.statSync(program).ino, oldFile);

  const after = await start();
  for (const server of [before, after]) {
    assert.equal((await server.call("novel_chapters", { book: "渡口" })).total, 14);
    await server.client.close();
  }
  install();
  assert.deepEqual(fs.readdirSync(folder), ["inkline-mcp.exe"]);
});
