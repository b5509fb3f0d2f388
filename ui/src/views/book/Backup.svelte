<script lang="ts">
  import Menu, { type MenuItem } from "../../components/Menu.svelte";
  import { api } from "../../lib/bindings";
  import { save } from "../../lib/feedback.svelte";
  import { restoreBackup } from "../../lib/library";
  import { Resource } from "../../lib/resource.svelte";
  import { moment } from "../../lib/words";

  const backup = new Resource(["backup", "settings"], api.backupState);
  const folder = $derived(backup.value?.folder);
  const items: MenuItem[] = $derived([
    { label: "现在备份", disabled: !folder, choose: () => save(api.backUp(), ["backup"], "已备份") },
    { label: "选择备份文件夹", choose: chooseFolder },
    { label: "从备份恢复", choose: restoreBackup },
    {
      label: "不再备份",
      disabled: !folder,
      choose: () => save(api.chooseBackupFolder(null), ["backup"], "不再备份；已有的备份都还在"),
    },
  ]);
  let menu: DOMRect | null = $state.raw(null);

  async function chooseFolder(): Promise<void> {
    const chosen = await api.pickFolder("选择备份文件夹");
    if (chosen) await save(api.chooseBackupFolder(chosen), ["backup"], "已备份，以后每天都会备份到这里");
  }
</script>

{#if backup.value}
  {const { lastMade, failure } = $derived(backup.value)}
  <div class={["row", failure ? "note" : "muted"]} role={failure ? "alert" : undefined}>
    <span class="grow" title={folder}>
      {#if failure}备份失败了。{failure}{/if}
      {#if lastMade}上次备份：{moment(lastMade)}{:else}书库还没有备份。{/if}
    </span>
    <button
      class="quiet"
      aria-haspopup="menu"
      onclick={(event) => (menu = event.currentTarget.getBoundingClientRect())}
    >
      备份…
    </button>
  </div>
{/if}
{#if menu}<Menu label="备份" x={menu.right} y={menu.bottom} {items} onclose={() => (menu = null)} />{/if}
