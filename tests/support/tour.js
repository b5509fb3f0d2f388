// A library with something in every view, and a walk through them all.
import { SAMPLE } from "./sandbox.js";
import { KEYS } from "./window.js";

export const SAMPLE_TITLE = "白鹭渡（模型写的示例）";

/** For a window on its first run. `visit` is called with each view's name while it is shown. */
export async function tour(box, window, visit) {
  const show = async (name, clicks, text) => {
    for (const control of clicks) await window.click(control);
    await window.sees(text);
    await visit(name);
  };
  await window.sees("用聊天页面写");
  await show("overview", [], "采用建议");
  await window.click("采用建议");
  const model = await box.connect({ args: ["--attach"], name: "Claude Desktop" });
  const call = (name, args) => model.call(name, { book: SAMPLE_TITLE, ...args });
  const { hash } = await call("novel_read", { chapter: 6 });
  await call("novel_revise", {
    chapter: 6,
    baseHash: hash,
    edits: [{ find: "夜色如墨，月光如水。", replace: "夜里起了风。" }],
  });

  await show("changes", ["改动"], "夜里起了风");
  await show("writing", ["写下一章"], "这一章想写什么");
  await window.click("贴回来");
  await window.insert(`好的，以下是第八章：\n${SAMPLE[9]}【记录】\n摘要：过河。\n心情：不错\n【完】`);
  await show("writing-answer", [], "存为第 8 章");
  await show("writing-revise", ["修改"], "打开这一章");
  await show("scope", ["基线范围"], "自定义基线 5 章");
  await show("bands", ["六维与容差"], "模型会读到的锚段");
  await show("chapters", ["章节"], "偏离");
  await show("chapter-menu", ["调整：第 3 章"], "与下一章合并");
  await show("volumes", ["从这一章起分卷", "取消", "▾"], "3 章");
  await window.click("▸");
  await window.click("第 6 章");
  await window.sees("处可以改");
  await window.press(KEYS.f8);
  await show("reading", [], "忽略这一处");
  await show("history", ["历史"], "色如墨");
  await show("versions", ["旧版本"], "恢复到这个版本");
  await show("editing", ["正文", "编辑", "查找替换"], "正在编辑");
  await window.press("k", KEYS.control);
  await show("palette", [], "全书替换");
  await window.click("全书替换");
  await window.type("查找", "小满");
  await window.type("替换为", "立夏");
  await show("replace", [], "不想换的请勾掉");
  await call("novel_new_chapter", { title: "夜航", content: "她迫不急待地上了船,慢慢的坐下来。" });
  await show("proofread", ["章节", "发布前检查"], "成语写错");
  await show("export", ["总览", "导出"], "范围");
  await window.click("取消");
  await show("trial", ["试一段"], "还没有文字");
  await show("cast", ["资料"], "九年没回家的女儿");
  await show("cast-scan", ["从正文里找人物"], "按用法猜的");
  await show("cast-dialog", ["取消", "修改"], "修改人物");
  await show("threads", ["取消", "伏笔"], "章提到");
  await show("outline", ["大纲"], "停笔片刻就会保存");
  await show("charts", ["图表"], "未回收的伏笔");
  await window.click("搜索");
  await window.type("在全书里搜索", "陈小满");
  await show("search", [], "陈小满、小满");
  await show("rules", ["用语"], "永不提示的说法");
  await show("brief", ["模型会读到什么"], "上一章结尾");
  await show("trash", ["回收站"], "回收站是空的");
  await show("import", ["导入"], "把稿子拖到这里");
  const chapters = SAMPLE.map(
    (text, at) => `${text.replace("# ", `第${at + 1}章 `)}（本章完）\n更多章节请上 example.com\n`,
  );
  await window.type("文件或文件夹的路径", box.write("白鹭渡.txt", chapters.toSpliced(4, 1).join("")));
  await show("import-preview", ["打开"], "找到 13 章");
  box.write(`${box.home}/.codex/config.toml`, "");
  box.write(`${box.home}/.cherrystudio/config`, "");
  await show("tools", ["工具开关"], "新建章节");
  await show("connect", ["连接"], "已连接：Claude Desktop");
  await show("connect-manual", ["手动配置：Codex"], "mcp_servers");
  await show("diagnose", ["诊断"], "书库位置");
}
