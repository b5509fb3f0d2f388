import { api } from "./bindings";
import { save } from "./feedback.svelte";

export async function chooseLibrary(): Promise<void> {
  const folder = await api.pickFolder("选择书库文件夹");
  if (folder) await save(api.chooseLibrary(folder), ["settings", "chapters"], "已打开书库");
}

export async function restoreBackup(): Promise<void> {
  const archive = await api.pickFile("选择一份备份", ["zip"]);
  const parent = archive && (await api.pickFolder("恢复到哪个文件夹"));
  const said = "已恢复成另一个书库并打开；原来的书库没有动";
  if (archive && parent) await save(api.restoreBackup(archive, parent), ["settings", "chapters"], said);
}
