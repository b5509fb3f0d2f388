// Has dsh-novel-writer write a library, through its tools alone:
//   node tests/support/stored/write-dsh.js FIXTURE COMMAND…
import test from "node:test";
import { SAMPLE, Sandbox } from "../sandbox.js";
import { bodyOf } from "../serial.js";
import { saveFixture } from "./fixture.js";

const [name, command, ...args] = process.argv.slice(2);
const TITLES = ["借伞", "还伞", "夜渡", "旧灯"];

test(name, async (t) => {
  const box = new Sandbox(t);
  const env = { DSH_NOVEL_WRITER_STATE: box.state };
  const { raw } = await box.connect({ command, args: [...args, "--root", box.root], env });
  async function call(tool, fields) {
    const { isError, content } = await raw(tool, { book: "渡口", ...fields });
    if (isError) throw new Error(`${tool}: ${content[0].text}`);
  }
  for (const [at, title] of TITLES.entries()) {
    const number = at + 1;
    await call("novel_new_chapter", { title, content: bodyOf(SAMPLE[at]) });
    await call("novel_summary", {
      action: "add",
      chapter: `${number}`,
      summary: `${title}的摘要`,
      keyEvents: [`${title}的事`],
    });
    await call("novel_outline", { action: "chapter", number, title: `${title}的方向` });
  }
  await call("novel_outline", { action: "hook", number: 4, body: "旧灯的钩子" });
  await call("novel_outline", { action: "character", role: "main", name: "小满", description: "回乡撑船" });
  await call("novel_plot", { action: "add", content: "账本缺页", chapter: "2", priority: "high" });
  await call("novel_plot", { action: "add", content: "小满的船", chapter: "开头不久" });
  await call("novel_plot", { action: "scan", chapter: "2" });
  const card = (category, fields) => call("novel_settings", { action: "add", category, ...fields });
  await card("character", { name: "周伯", alias: ["老周"], firstSeen: "1" });
  await card("location", { name: "杂货铺", description: "已关门" });
  await card("item", { name: "铜钥匙", owner: "小满", status: "丢了", lastSeen: "3" });
  await card("timeline", { day: "初一", event: "回到渡口", chapter: "1" });
  await card("worldview", { name: "河镇", bannedWords: ["手机"], recommended: { 手机: "书信" } });
  await call("novel_style_report", { aiJudgment: "短句白描。" });
  saveFixture(box, name);
});
