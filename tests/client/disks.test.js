// Disks that hold a rename up, or lack a call. strace makes the real binary's system calls fail as theirs do.
import assert from "node:assert/strict";
import test from "node:test";
import { LINUX_ONLY, SERVER } from "../support/platform.js";
import { recordFile, SAMPLE, Sandbox } from "../support/sandbox.js";

const book = "渡口";
const RENAMES = "?rename,renameat,renameat2";

function onDisk(box, faults) {
  const traced = faults.map((fault) => fault.split(":")[0]).join();
  const injected = faults.flatMap((fault) => ["-e", `inject=${fault}`]);
  const strace = ["-f", "--seccomp-bpf", "-o", "/dev/null", "-e", `trace=${traced}`, ...injected];
  return box.connect({ command: "strace", args: [...strace, SERVER, "--root", box.root] });
}

async function assertEveryWriteWorks(box, { call }) {
  const { hash } = await call("novel_new_chapter", { book, content: "雨停了。" });
  await call("novel_revise", { book, chapter: 4, baseHash: hash, content: "雨又下了。" });
  await call("novel_arrange", { book, action: "move", chapter: 4, after: 0 });
  await call("novel_summary", { book, action: "add", chapter: 1, summary: "下雨。" });
  await call("novel_sentence_config", { features: { rawWriting: true } });
  box.write("novels/整本.txt", `第一章\n${SAMPLE[0]}第二章\n${SAMPLE[1]}`);
  await call("novel_split", { novel_name: "整本", action: "apply", book: "整本" });
  await assert.rejects(call("novel_new_chapter", { book, chapter: 1, content: "别的。" }), /已存在/);
  assert.deepEqual([box.read(`novels/${book}/第01章.md`), box.list("novels/整本").length], ["雨又下了。", 2]);
}

const LACKING = {
  文件锁: ["flock:error=ENOLCK"],
  强制写盘: ["fsync,fdatasync:error=EINVAL"],
  独占改名: ["renameat2:error=EINVAL", "?link,linkat,fchmod:error=EPERM"],
  "文件锁.*强制写盘.*独占改名": ["flock,fsync,fdatasync,renameat2,?link,linkat:error=EOPNOTSUPP"],
};

for (const [lack, faults] of Object.entries(LACKING)) {
  test(
    `every write works with ${faults[0]}, and the diagnosis says what the disk lacks`,
    LINUX_ONLY,
    async (t) => {
      const box = new Sandbox(t).book(book, SAMPLE.slice(0, 3));
      const server = await onDisk(box, faults);
      await assertEveryWriteWorks(box, server);
      assert.match((await server.call("novel_diagnose")).report, new RegExp(`磁盘.*不支持${lack}`));
      assert.doesNotMatch((await (await box.connect()).call("novel_diagnose")).report, /磁盘/);
    },
  );
}

test("without locks, two writers still take turns, and a dead one's turn ends", LINUX_ONLY, async (t) => {
  const box = new Sandbox(t).book(book, []);
  const servers = [await onDisk(box, LACKING.文件锁), await onDisk(box, LACKING.文件锁)];
  const add = async ({ call }, at) => {
    for (let n = 0; n < 20; n++)
      await call("novel_new_chapter", { book, title: `${at}之${n}`, content: "雨。" });
  };
  await Promise.all(servers.map(add));
  assert.equal(new Set(box.list(`novels/${book}`).map((file) => file.slice(0, 4))).size, 40);
  const locks = ".novel-writer/inkline/locks";
  const marker = `${locks}/${book}.lock.held`;
  box.age(box.write(`${marker}/0123456789abcdef`, ""));
  assert.equal((await servers[0].call("novel_new_chapter", { book, content: "晴。" })).number, 41);
});

for (const error of ["EBUSY", "EACCES"]) {
  test(`a rename that is held up with ${error} is tried again`, LINUX_ONLY, async (t) => {
    const box = new Sandbox(t).book(book, SAMPLE.slice(0, 3));
    await assertEveryWriteWorks(box, await onDisk(box, [`${RENAMES}:error=${error}:when=1+2`]));
  });
}

test(
  "a file that stays held, or a sync that really fails, fails the call and changes nothing",
  LINUX_ONLY,
  async (t) => {
    const box = new Sandbox(t).book(book, SAMPLE.slice(0, 3));
    const add = ({ call }, summary) => call("novel_summary", { book, action: "add", chapter: 1, summary });
    await add(await box.connect(), "回乡。");
    await assert.rejects(add(await onDisk(box, ["fsync:error=EIO"]), "别的。"), /无法写入/);
    const held = await onDisk(box, [`${RENAMES}:error=EBUSY`]);
    await assert.rejects(held.call("novel_sentence_config", { enabled: false }), /正被别的程序占用/);
    assert.match(box.read(recordFile("summaries")), /回乡/);
  },
);
