// A server without the official client's checks, which would cost more than the calls do.
import { Wire } from "../wire.js";

export class Refusal extends Error {}

export async function startServer(box, book) {
  const wire = await Wire.greeted(box);
  async function call(name, args) {
    const reply = await wire.ask("tools/call", { name, arguments: { book, ...args } });
    if (!reply?.result)
      throw new Error(`${name}: ${reply?.error.message ?? `the server died. ${wire.stderr}`}`);
    if (reply.result.isError) throw new Refusal(`${name}: ${reply.result.content[0].text}`);
    return reply.result.structuredContent;
  }
  return { call, kill: () => wire.kill() };
}

/** For a call that may rightly be refused, such as one on a book that has half arrived. */
export function unlessRefused(calling) {
  return calling.catch((error) => {
    if (!(error instanceof Refusal)) throw error;
  });
}

/** The rows of every page of a list. */
export async function* rowsOf(call, tool, field, args) {
  let offset;
  do {
    const page = await call(tool, { ...args, offset });
    yield* page[field];
    offset = page.nextOffset;
  } while (offset);
}

export async function allRows(...list) {
  const rows = [];
  for await (const row of rowsOf(...list)) rows.push(row);
  return rows;
}

/** All that a change took out or put in. */
export async function wordsOfChange(call, id) {
  const hunks = await allRows(call, "novel_changes", "hunks", { action: "show", id });
  return hunks.map(({ before, after }) => `${before}\n${after}`).join("\n");
}
