// fcitx5's pinyin input method, on a session bus of its own.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { eventually } from "./sandbox.js";

const PROFILE = `[Groups/0]
Name=Default
Default Layout=us
DefaultIM=pinyin

[Groups/0/Items/0]
Name=keyboard-us

[Groups/0/Items/1]
Name=pinyin

[GroupOrder]
0=Default
`;

/** It starts no services. */
const BUS = `<busconfig><type>session</type><listen>unix:tmpdir=/tmp</listen>
<policy context="default"><allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/></policy></busconfig>`;
const IS_UP = [
  "--print-reply",
  "--dest=org.freedesktop.DBus",
  "/",
  "org.freedesktop.DBus.NameHasOwner",
  "string:org.fcitx.Fcitx5",
];

/** Adds to `env` what makes a window use it. */
export async function startPinyin(box, env) {
  box.write(`${box.home}/.config/fcitx5/profile`, PROFILE);
  box.write(`${box.home}/.config/fcitx5/config`, "[Behavior]\nActiveByDefault=True\n");
  box.write(`${box.home}/.config/fcitx5/conf/pinyin.conf`, "FirstRun=False\n");
  const bus = spawn(
    "dbus-daemon",
    [`--config-file=${box.write(`${box.home}/bus.conf`, BUS)}`, "--print-address"],
    {
      env,
      stdio: ["ignore", "pipe", "ignore"],
    },
  );
  box.defer(() => bus.kill());
  const DBUS_SESSION_BUS_ADDRESS = String(await once(bus.stdout, "data")).trim();
  Object.assign(env, { DBUS_SESSION_BUS_ADDRESS, GTK_IM_MODULE: "fcitx" });
  const fcitx = spawn("fcitx5", ["--disable=cloudpinyin"], { env, stdio: "ignore" });
  box.defer(() => fcitx.kill("SIGKILL"));
  await eventually(() => execFileSync("dbus-send", IS_UP, { env }).includes("true"));
}
