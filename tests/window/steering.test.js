import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { SERVER } from "../support/platform.js";
import { chapterFile, eventually, SAMPLE, Sandbox } from "../support/sandbox.js";
import { SAMPLE_TITLE } from "../support/tour.js";
import { KEYS, Window } from "../support/window.js";

const book = "渡口";
const SCOPE = `.novel-writer/baseline/${book}.json`;

async function open(t) {
  const box = new Sandbox(t).book(book);
  const window = await Window.open(box);
  const scopeIs = (...numbers) =>
    eventually(
      () => String(box.json(SCOPE).chapters) === String(numbers.map(chapterFile)),
      `scope ${numbers}`,
    );
  return { box, window, scopeIs };
}

async function sidecarPid(window) {
  await window.click("连接");
  return eventually(async () => Number((await window.text()).match(/进程 (\d+)/)?.[1]));
}

const isAlive = (pid) =>
  fs.existsSync(`/proc/${pid}`) && !fs.readFileSync(`/proc/${pid}/stat`, "utf8").includes(") Z ");

test("what the author sets in the panel holds for every client's next call", async (t) => {
  const { box, window, scopeIs } = await open(t);
  const pid = await sidecarPid(window);
  const attached = await box.connect({ args: ["--attach"], name: "写作模型" });
  const separate = await box.connect();
  await window.sees("已连接：写作模型");
  assert.equal(fs.statSync(`${box.home}/state/run/sidecar.sock`).mode & 0o777, 0o600);

  await window.click("基线范围");
  await window.click("全不选");
  for (const number of [1, 2, 4]) await window.click(`第 ${number} 章`);
  await window.sees("自定义基线 3 章（选中 3 章）");
  await scopeIs(1, 2, 4);
  await window.click("六维与容差");
  await window.type("句法复杂度可高百分之几", "7");
  await eventually(() => box.json(box.state).styleTolerance.complexity.high === 7);
  await window.click("工具开关");
  await window.click("全书搜索");
  await eventually(() => box.json(box.state).tools.novel_search === false);

  for (const { call } of [attached, separate]) {
    const check = await call("novel_style_check", { book, chapter: 9 });
    assert.deepEqual([check.baselineChapterCount, check.metric.verdicts[0].tolerance.high], [3, 7]);
    await assert.rejects(call("novel_search", { book, query: "船" }), /已被关闭/);
  }

  await window.click("章节");
  await attached.call("novel_new_chapter", { book, title: "模型的新章", content: SAMPLE[10] });
  await window.type("筛选章节", "新章");
  await window.sees("第 15 章 模型的新章");

  process.kill(pid, "SIGKILL");
  const successor = await eventually(async () =>
    (await sidecarPid(window)) === pid ? undefined : sidecarPid(window),
  );
  await window.sees("已连接：写作模型");
  await window.sees("新建章节");

  await window.close();
  assert.equal((await attached.call("novel_chapters", { book })).total, 15);
  await attached.client.close();
  await eventually(() => !isAlive(successor), "the sidecar leaves after its last client");
});

test("a baseline is chosen by shift-click, range, inversion and authorship", async (t) => {
  const { window, scopeIs } = await open(t);
  await window.click("基线范围");
  await window.click("全不选");
  await window.click("第 2 章");
  await window.shiftClick("第 5 章");
  await scopeIs(2, 3, 4, 5);
  await window.type("章号范围", "1-12");
  await window.click("选这些");
  await window.sees("选中 12 章");
  await window.click("反选");
  await scopeIs(13, 14);
  await window.click("按全书");
  await window.sees("全书 14 章");
  await window.click("○ 亲笔", 0);
  await window.sees("其中 1 章是模型写的");
  await window.click("排除模型写的章");
  await scopeIs(...Array.from({ length: 13 }, (_, at) => at + 2));
});

test("the drift chart explains, chooses and opens", async (t) => {
  const { box, window, scopeIs } = await open(t);
  await window.sees("从第 11 章起偏离你的文风");
  const at = (number) => window.chartPoint((number - 0.5) / 14);
  window.xdotool("mousemove", ...(await at(11)), "sleep", 0.2, "mousemove", ...(await at(12)));
  await window.sees("你通常", ".tip");
  window.xdotool(
    "mousemove",
    ...(await at(2)),
    "mousedown",
    1,
    "sleep",
    0.2,
    "mousemove",
    ...(await at(4)),
    "sleep",
    0.2,
    "mousemove",
    ...(await at(6)),
    "sleep",
    0.2,
    "mouseup",
    1,
  );
  await scopeIs(2, 3, 4, 5, 6);
  await window.click("采用建议");
  // The third is unsure.
  await scopeIs(1, 2, 4, 5, 6, 7, 8, 9, 10);
  await window.sees("以你选的第 1–2、4–10 章为准");
  // A reload that changes nothing must not interrupt a press.
  window.xdotool("mousemove", ...(await at(13)), "mousedown", 1);
  box.write(`novels/${book}/${chapterFile(1)}`, SAMPLE[0]);
  window.xdotool("sleep", 1, "mouseup", 1);
  await window.sees("第 13 章", "h1");
  await window.click("总览");
  await window.run((chart) => chart.focus(), await window.control("各章的偏离度"));
  for (const key of [KEYS.right, KEYS.right, KEYS.enter]) await window.press(key);
  await window.sees("第 2 章", "h1");
});

test("a tolerance shows how many chapters it would flag, and resets", async (t) => {
  const { box, window } = await open(t);
  await window.click("六维与容差");
  for (const side of ["低", "高"]) await window.type(`句法复杂度可${side}百分之几`, "0");
  await window.sees("14 章里有 13 章会超出", ".bands section");
  await window.click("恢复推荐");
  await eventually(() => box.json(box.state).styleTolerance.complexity === undefined);
});

test("presets match --preset, and outside changes to the settings show at once", async (t) => {
  const { box, window } = await open(t);
  const names = async (preset) =>
    (await box.connect({ args: ["--preset", preset] })).tools.map((tool) => tool.name).sort();
  await window.click("工具开关");
  await window.click("写作");
  const on = await eventually(() => Object.entries(box.json(box.state).tools).filter(([, on]) => on));
  assert.deepEqual(on.map(([name]) => name).sort(), await names("writing"));
  await window.click("不许模型自己打开工具");
  await window.click("非净化模式");
  await eventually(() => box.json(box.state).lockSwitches && box.json(box.state).features.rawWriting);
  box.write(box.state, { lastRoot: box.root });
  await window.sees("全部打开", ".tabs [aria-pressed=true]");
  await eventually(() => box.json(box.state).lastBook === book);
  box.write(box.state, "{坏了");
  await window.click("重置设置");
  await window.click("重置");
  await window.click("总览");
  await window.sees(SAMPLE_TITLE, "h1");
  assert.ok(box.list(`${box.home}/state`).some((file) => file.endsWith(".damaged.json")));
});

test("a client is added, tried and removed, once for each double-click", async (t) => {
  const box = new Sandbox(t).book(book);
  const original = { theme: "dark", mcpServers: { other: { command: "other" } } };
  const config = box.write(`${box.home}/.cursor/mcp.json`, original);
  const window = await Window.open(box);
  await window.click("连接");
  await window.click("其他程序");
  assert.match(await window.text("[aria-label=程序]"), /^Cursor .*Cherry Studio 本机没有找到/);
  await window.doubleClick("一键添加：Cursor");
  await window.sees("原来的配置备份在");
  const { inkline, ...others } = box.json(config).mcpServers;
  assert.deepEqual({ ...box.json(config), mcpServers: others }, original);
  const [, backup, ...more] = box.list(`${box.home}/.cursor`);
  assert.deepEqual([box.json(`${box.home}/.cursor/${backup}`), more], [original, []]);
  assert.equal((await (await box.connect(inkline)).call("novel_books")).books[0].name, book);
  await window.click("测试连接：Cursor");
  await window.sees("连接正常");
  await window.click("手动配置：Cursor");
  await window.sees(SERVER);

  box.write(config, { ...original, mcpServers: { ...others, inkline: { command: `${box.home}/已卸载` } } });
  await window.click("测试连接：Cursor");
  await window.sees("已卸载：它不存在");
  await window.sees("需要更新");
  await window.click("移除：Cursor");
  await window.sees("已移除");
  assert.deepEqual(box.json(config), original);
  await window.click("诊断");
  await window.click("复制报告");
  await window.sees("已复制");
});

test("a client that installs from a link is handed one", async (t) => {
  const box = new Sandbox(t).book(book);
  const opener = box.write(`${box.home}/bin/xdg-open`, `#!/bin/sh\necho "$1" > "$HOME/opened"\n`);
  fs.chmodSync(opener, 0o755);
  box.env.PATH = `${box.home}/bin:${box.env.PATH}`;
  const window = await Window.open(box);
  await window.click("连接");
  await window.click("一键添加：Cherry Studio");
  const link = await eventually(() => new URL(box.read(`${box.home}/opened`)));
  const servers = JSON.parse(Buffer.from(link.searchParams.get("servers"), "base64"));
  assert.deepEqual([link.protocol, servers.mcpServers.inkline.command], ["cherrystudio:", SERVER]);
});

test("turning every tool on overrules the old master switch", async (t) => {
  const box = new Sandbox(t).book(book);
  box.write(box.state, { lastRoot: box.root, enabled: false });
  const window = await Window.open(box);
  await window.click("工具开关");
  await window.sees("全书搜索");
  assert.doesNotMatch(await window.text(), /novel_/);
  assert.equal(await window.text(".tabs [aria-pressed=true]"), "");
  await window.click("全部打开");
  const { call } = await box.connect();
  await eventually(() => call("novel_style_check", { book, chapter: 1 }));
});

test("a first run opens the sample; the folder dialog opens a library; the book and size are remembered", async (t) => {
  const box = new Sandbox(t).book("一本").book("二本");
  const first = await Window.open(box, { library: false });
  await first.sees(SAMPLE_TITLE, "h1");
  fs.symlinkSync(box.root, `${box.home}/library`);
  await first.click("换书库");
  await first.answerDialog("选择书库文件夹", `${box.home}/library`);
  await first.sees("一本", "h1");
  await first.choose("当前的书", "二本");
  await eventually(() => box.json(box.state).lastBook === "二本");
  await first.resize(1000, 640);
  await eventually(
    () => box.json(`${box.home}/.config/app.inkline.desktop/.window-state.json`).main.width === 1000,
  );
  await first.close();
  const second = await Window.open(box);
  await second.sees("二本", "h1");
  await eventually(() => second.run(() => innerWidth === 1000));
});
