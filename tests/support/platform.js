// Which binaries the tests run, and how: natively, or the Windows ones under Wine.
import path from "node:path";

export const PROJECT = path.resolve(import.meta.dirname, "../..");
export const UNDER_WINE = Boolean(process.env.INKLINE_WINE);
export const ON_WINDOWS = UNDER_WINE || process.platform === "win32";

/** For tests that need Linux's own means of making a fault, or of moving the user's home. */
export const LINUX_ONLY = { skip: UNDER_WINE || process.platform !== "linux" };
/** Wine shows a link as its target, and gives a file's last change as its creation. */
export const NOT_UNDER_WINE = { skip: UNDER_WINE };
export const WINDOWS_ONLY = { skip: !ON_WINDOWS };

const BINARIES = path.resolve(
  PROJECT,
  process.env.INKLINE_BINARIES ?? `${process.env.CARGO_TARGET_DIR ?? "target"}/debug`,
);
export const SERVER = path.join(BINARIES, ON_WINDOWS ? "inkline-mcp.exe" : "inkline-mcp");
export const APP = path.join(BINARIES, ON_WINDOWS ? "inkline.exe" : "inkline");

/** What no program starts without. */
export const SYSTEM_ENV = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => /^(PATH|SYSTEMROOT|WINE.*)$/i.test(name)),
);

/** The program and the arguments that run the server with `args`. */
export const serverWith = (...args) => (UNDER_WINE ? ["wine", [SERVER, ...args]] : [SERVER, args]);

/** Wine shows the whole file system as drive Z. */
export const asServerSees = (file) => (UNDER_WINE ? `Z:${file.replaceAll("/", "\\")}` : file);
export const asTestSees = (file) =>
  UNDER_WINE && /^Z:/i.test(file) ? file.slice(2).replaceAll("\\", "/") : file;
