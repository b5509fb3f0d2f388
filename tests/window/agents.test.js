import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import fs from "node:fs";
import test from "node:test";
import { parse } from "shell-quote";
import { APP } from "../support/platform.js";
import { chapterFile, eventually, Sandbox } from "../support/sandbox.js";
import { Window } from "../support/window.js";

const book = "渡口";

test("from a folder with an odd name, the skill, the hook and Chatbox's entry all start Inkline", async (t) => {
  const box = new Sandbox(t).book(book);
  const binary = box.write(
    `${box.home}/Program Files\\阿蒲 O'Neil $HOME (x86)/inkline`,
    fs.readFileSync(APP),
  );
  const opener = box.write(`${box.home}/bin/xdg-open`, `#!/bin/sh\necho "$1" > "$HOME/opened"\n`);
  [binary, opener].forEach((file) => fs.chmodSync(file, 0o755));
  box.env.PATH = `${box.home}/bin:${box.env.PATH}`;
  const settings = box.write(`${box.home}/.claude/settings.json`, { theme: "dark" });
  box.write(`${box.home}/.config/xyz.chatboxapp.app/config.json`, {});
  box.write(`${box.home}/.config/Claude/config.json`, {});
  const window = await Window.open(box, { binary });
  await window.click("连接");

  await window.click("测试连接：Claude Code");
  await window.sees("里还没有墨线");
  await window.click("安装技能：Claude Code");
  await window.sees("已装技能");
  const shell = (line, input) => execSync(line, { env: { HOME: box.home }, input, encoding: "utf8" });
  const skill = box.read(`${box.home}/.claude/skills/inkline/SKILL.md`);
  assert.match(shell(/```sh\n(.*)/.exec(skill)[1]), /渡口: 14 章/);
  const [{ hooks }] = box.json(settings).hooks.PostToolUse;
  const written = { tool_input: { file_path: box.path(`novels/${book}/${chapterFile(12)}`) } };
  assert.match(shell(hooks[0].command, JSON.stringify(written)), /additionalContext.*偏离/);
  await window.click("卸下技能：Claude Code");
  await window.sees("已卸下技能");
  assert.deepEqual([box.json(settings), box.list(`${box.home}/.claude/skills`)], [{ theme: "dark" }, []]);

  await window.click("一键添加：Chatbox");
  const link = await eventually(() => new URL(box.read(`${box.home}/opened`)));
  const { command, args } = JSON.parse(Buffer.from(link.searchParams.get("server"), "base64"));
  assert.deepEqual(parse([command, ...args].join(" ")), [binary, "mcp", "--attach"]);
  await window.click("测试连接：Chatbox");
  await window.sees("不知道加进去了没有");

  await window.click("一键添加：Claude Desktop");
  await window.sees("请先完全退出它");
  assert.deepEqual(box.list(`${box.home}/.config/Claude`), ["config.json"]);
  await window.click("已经退出了");
  await window.sees("现在可以打开它了");
});
