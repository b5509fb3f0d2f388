import { api } from "./bindings";
import { save } from "./feedback.svelte";

export async function chooseLibrary(): Promise<void> {
  const folder = await api.pickFolder("选择书库文件夹");
  if (folder) await save(api.chooseLibrary(folder), ["settings", "chapters"], "已打开书库");
}
