import { open } from "@tauri-apps/plugin-dialog";
import { api } from "./bindings";
import { save } from "./feedback.svelte";

export async function chooseLibrary(defaultPath?: string): Promise<void> {
  const folder = await open({ directory: true, defaultPath, title: "选择书库文件夹" });
  if (folder) await save(api.chooseLibrary(folder), ["settings", "chapters"], "已打开书库");
}
