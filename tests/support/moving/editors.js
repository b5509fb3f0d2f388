// How other programs save a file.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";

export const SAVES = {
  "in place": (file, bytes) => fs.writeFileSync(file, bytes),
  "through a temporary file"(file, bytes) {
    fs.writeFileSync(`${file}.tmp`, bytes);
    fs.renameSync(`${file}.tmp`, file);
  },
  "by renaming the old file away"(file, bytes) {
    fs.renameSync(file, `${file}~`);
    fs.writeFileSync(file, bytes);
    fs.rmSync(`${file}~`);
  },
};

/** Git on `folder`, with its own files outside the library. */
export function gitOn(box, folder) {
  const options = [
    "-c",
    "user.name=作者",
    "-c",
    "user.email=author@example.com",
    "-c",
    "core.autocrlf=false",
  ];
  const env = {
    ...box.env,
    GIT_DIR: path.join(box.home, "git"),
    GIT_WORK_TREE: folder,
    GIT_CONFIG_NOSYSTEM: "1",
  };
  const git = (...args) =>
    execFileSync("git", [...options, ...args], { cwd: folder, env, stdio: "pipe" })
      .toString()
      .trim();
  if (!fs.existsSync(env.GIT_DIR)) git("init", "--template=");
  return {
    commit() {
      git("add", "--all");
      return git("commit-tree", git("write-tree"), "-m", "稿");
    },
    checkOut(commit) {
      git("add", "--all");
      git("checkout", "--no-overlay", commit, "--", ".");
    },
  };
}
