// Each client as it really behaves: what it cuts, what it passes on, and whether it can ask its user.
import assert from "node:assert/strict";
import test from "node:test";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { ElicitRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import { serverWith } from "../support/platform.js";
import { chapterFile, SAMPLE, Sandbox, withBook } from "../support/sandbox.js";
import { Wire } from "../support/wire.js";

const book = "渡口";
const CODEX = "codex-mcp-client";
const LONG = `# 长\n\n${SAMPLE.slice(0, 8).join("").replaceAll("# ", "")}\n${"一段不换行的话。".repeat(900)}\n`;
const unframed = (text) => text.replace(/<\/?content>|（第 \d+\/\d+ 页）.*|\n/g, "");

function assertFitsCodex({ content, structuredContent = {} }) {
  for (const form of [content[0].text, JSON.stringify(structuredContent)])
    assert.ok(Buffer.byteLength(form) <= 10_000, `${Buffer.byteLength(form)} bytes`);
}

test("a reply that a client would cut comes in pages, which add up to the whole", async (t) => {
  const { box, server } = await withBook(t, [...SAMPLE, LONG]);
  const codex = await box.connect({ name: CODEX });
  const pages = [await codex.raw("novel_review", { book, chapter: 15 })];
  for (let cursor; (cursor = /cursor="(.+?)"/.exec(pages.at(-1).content[0].text)?.[1]);)
    pages.push(await codex.raw("novel_more", { cursor }));
  pages.forEach(assertFitsCodex);
  const texts = pages.map((page) => page.content[0].text);
  assert.ok(texts.length > 3 && texts.every((text) => /<content>\n[^]*\n<\/content>/.test(text)));
  const whole = await server.call("novel_review", { book, chapter: 15 });
  assert.equal(unframed(texts.join("\n")), unframed(whole.text));
  await assert.rejects(codex.call("novel_more", { cursor: "1-9-9" }), /没有这一页/);
  assert.ok(server.tools.every((tool) => tool.name !== "novel_more"));
});

test("a chapter is read by offset in pages that such a client takes", async (t) => {
  const box = new Sandbox(t).book(book, [LONG]);
  const codex = await box.connect({ name: CODEX });
  let read = "";
  for (let offset = 1, page = { truncated: true }; page.truncated; offset += page.lines.length) {
    const result = await codex.raw("novel_read", { book, chapter: 1, offset });
    assertFitsCodex(result);
    page = result.structuredContent;
    read += page.lines.map((line) => line.text + (line.continues ? "" : "\n")).join("");
  }
  assert.equal(read.trimEnd(), LONG.trimEnd());
});

test("a client that passes on both forms gets one", async (t) => {
  const box = new Sandbox(t).book(book);
  for (const name of ["kimi-code", "qwen-cli-mcp-client-inkline"]) {
    const { raw, tools } = await box.connect({ name });
    const { content, structuredContent } = await raw("novel_books");
    assert.deepEqual([structuredContent, tools[0].outputSchema], [undefined, undefined]);
    assert.match(content[0].text, /渡口/);
  }
});

test("every prompt's steps can be had from a tool", async (t) => {
  const { client, call } = await new Sandbox(t).connect();
  for (const { name, arguments: wanted } of (await client.listPrompts()).prompts) {
    const given = Object.fromEntries(wanted.map((argument) => [argument.name, "某"]));
    const { messages } = await client.getPrompt({ name, arguments: given });
    const { steps } = await call("novel_guide", { task: name });
    assert.deepEqual(steps.split("\n").slice(1), messages[0].content.text.split("\n").slice(1));
  }
});

test("a bundle's placeholder for a folder is no folder", async (t) => {
  const box = new Sandbox(t).book(book);
  box.write(box.state, { lastRoot: box.root });
  for (const root of ["${user_config.library}", ""]) {
    const { call } = await box.connect({ args: ["--attach", "--root", root] });
    assert.equal((await call("novel_books")).books[0].name, book);
  }
});

test("a chapter that comes wrapped in JSON is unwrapped, or refused with the reason", async (t) => {
  const { box, call } = await withBook(t);
  const wrapped = JSON.stringify({ title: "夜渡", content: "船开了。\n灯灭了。" });
  const { file, hash, warnings } = await call("novel_new_chapter", {
    content: `\`\`\`json\n${wrapped}\n\`\`\``,
  });
  assert.equal(box.read(`novels/${book}/${file}`), "# 夜渡\n\n船开了。\n灯灭了。\n");
  assert.match(String(warnings), /JSON/);
  await assert.rejects(call("novel_new_chapter", { content: '{"title": "夜渡", "段落": []}' }), /花括号/);
  await assert.rejects(call("novel_revise", { chapter: 15, baseHash: hash, content: wrapped }), /花括号/);
  assert.equal((await call("novel_new_chapter", { content: "{系统提示：船开了}" })).number, 16);
});

/** A book whose first chapter is locked, and an edit to that chapter. */
async function withLockedChapter(t) {
  const { box, call } = await withBook(t);
  const { hash } = await call("novel_read", { chapter: 1 });
  box.lock(book, (await call("novel_chapters")).chapters[0].id);
  const edit = { book, chapter: 1, baseHash: hash, edits: [{ find: "# 回渡口", replace: "# 回家" }] };
  return { box, call, edit, heading: () => box.read(`novels/${book}/${chapterFile(1)}`).split("\n")[0] };
}

test("a client that can ask its user is made to, before a locked chapter changes or a book goes", async (t) => {
  const { box, call, edit, heading } = await withLockedChapter(t);
  await assert.rejects(call("novel_revise", edit), /已被作者锁定/);
  const client = new Client({ name: "会问的", version: "1" }, { capabilities: { elicitation: {} } });
  const questions = [];
  let action;
  client.setRequestHandler(ElicitRequestSchema, ({ params }) => {
    questions.push(params.message);
    return { action };
  });
  const [command, args] = serverWith("--attach", "--root", box.root);
  await client.connect(new StdioClientTransport({ command, args, env: box.env }));
  box.defer(() => client.close());
  const fails = async (answer, name, args) => {
    action = answer;
    return (await client.callTool({ name, arguments: args })).isError;
  };

  assert.equal(await fails("decline", "novel_revise", edit), true);
  assert.equal(heading(), "# 回渡口");
  assert.equal(await fails("accept", "novel_revise", edit), false);
  assert.equal(heading(), "# 回家");
  assert.equal((await call("novel_chapters")).chapters[0].locked, true);
  assert.equal(await fails("cancel", "novel_arrange", { book, action: "insert", after: 0 }), true);
  assert.equal(await fails("accept", "novel_delete_book", { book }), false);
  assert.equal(await fails("decline", "novel_delete_book", { book, action: "apply" }), true);
  assert.deepEqual(box.list("novels"), [book]);
  assert.equal(await fails("accept", "novel_delete_book", { book, action: "apply" }), false);
  assert.deepEqual(box.list("novels"), []);
  assert.deepEqual(
    questions.map((question) => /锁定的「第01章」|回收站，其中有你锁定的章/.exec(question)?.[0].slice(0, 3)),
    ["锁定的", "锁定的", "锁定的", "回收站", "回收站"],
  );
});

test("the protocol of 2026-07-28 needs no handshake, and asks the author by a second call", async (t) => {
  const { box, edit, heading } = await withLockedChapter(t);
  const wire = new Wire(box, ["--attach", "--root", box.root]);
  const _meta = {
    "io.modelcontextprotocol/protocolVersion": "2026-07-28",
    "io.modelcontextprotocol/clientInfo": { name: "kimi-code", version: "1" },
    "io.modelcontextprotocol/clientCapabilities": { elicitation: { form: {} } },
  };
  const ask = async (method, params) => (await wire.ask(method, { ...params, _meta })).result;
  assert.ok((await ask("server/discover")).supportedVersions.includes("2026-07-28"));
  assert.equal((await ask("tools/list")).tools[0].outputSchema, undefined);
  assert.equal((await ask("prompts/list")).prompts[0].name, "write_next_chapter");
  const revise = (inputResponses) =>
    ask("tools/call", { name: "novel_revise", arguments: edit, inputResponses });
  const { resultType, inputRequests } = await revise();
  const [[key, question]] = Object.entries(inputRequests);
  assert.deepEqual([resultType, question.method], ["input_required", "elicitation/create"]);
  assert.match((await revise({ [key]: { action: "decline" } })).content[0].text, /作者没有同意/);
  assert.equal(heading(), "# 回渡口");
  assert.equal((await revise({ [key]: { action: "accept", content: {} } })).isError, false);
  assert.equal(heading(), "# 回家");
});
