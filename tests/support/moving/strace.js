// Servers whose system calls fail, or that die at one of them.
import assert from "node:assert/strict";
import { SERVER } from "../platform.js";

export const RENAMES = "?rename,renameat,renameat2";

/** Options for `Sandbox.connect`. With `only`, the faults strike that path alone. */
export function underStrace(box, faults, only) {
  const traced = faults.map((fault) => fault.split(":")[0]).join();
  const injected = faults.flatMap((fault) => ["-e", `inject=${fault}`]);
  const strace = [
    "-f",
    "-o",
    "/dev/null",
    "-e",
    `trace=${traced}`,
    ...injected,
    ...(only ? ["-P", only] : []),
  ];
  return { command: "strace", args: [...strace, SERVER, "--root", box.root] };
}

/** The calls by which a write becomes lasting or visible. strace counts each apart. */
const TURNING_POINTS = ["?rename", "renameat", "renameat2", "?unlink", "unlinkat"];
const SYNCS = ["fsync", "fdatasync"];
const IS_THOROUGH = Boolean(process.env.KILL_EVERYWHERE);

/**
 * Kills `act` before its first such call, its second and so on, each time in a fresh `makeBox()`, which `check`
 * is then given. Past the first few the stride grows. KILL_EVERYWHERE leaves none out, and adds the syncs.
 */
export async function atEveryKill(makeBox, act, check) {
  const strideAt = (nth) => (IS_THOROUGH ? 1 : Math.ceil(nth / 3));
  let kills = 0;
  for (const call of IS_THOROUGH ? [...TURNING_POINTS, ...SYNCS] : TURNING_POINTS) {
    for (let nth = 1; ; nth += strideAt(nth)) {
      const box = makeBox();
      if (await survives(box, `${call}:signal=KILL:when=${nth}`, act)) break;
      kills++;
      try {
        await check(box);
      } catch (error) {
        throw new Error(`killed at ${call} number ${nth}: ${error.message}`, { cause: error });
      }
    }
  }
  assert.ok(kills > 0, "nothing was killed");
}

async function survives(box, fault, act) {
  try {
    const server = await box.connect(underStrace(box, [fault]));
    await act(server);
    await server.client.close();
    return true;
  } catch (error) {
    if (!/Connection closed|Not connected|EPIPE/.test(error.message)) throw error;
    return false;
  }
}
