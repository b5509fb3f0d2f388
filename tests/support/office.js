import { execFileSync } from "node:child_process";
import path from "node:path";

/** Has LibreOffice save `file` in another format, by default beside itself. */
export function convert(box, file, format, folder = path.dirname(file)) {
  const args = ["--headless", "--convert-to", format, "--outdir", folder, file];
  execFileSync("soffice", args, { env: box.env, stdio: "ignore" });
}
