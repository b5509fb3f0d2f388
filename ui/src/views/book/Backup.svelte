<script lang="ts">
  import Menu, { type MenuItem } from "../../components/Menu.svelte";
  import RestoreDialog from "../../components/RestoreDialog.svelte";
  import { backupInWords } from "../../lib/backup";
  import { api, type BackupDestination } from "../../lib/bindings";
  import { save } from "../../lib/feedback.svelte";
  import { query } from "../../lib/query.svelte";

  const backup = query(["backup", "settings"], api.backupState);
  const isOff = $derived(!backup.value?.folder);
  const items: MenuItem[] = $derived([
    { label: "现在备份", disabled: isOff, choose: () => save(api.backUp(), ["backup"], "已备份") },
    { label: "选择备份文件夹", choose: chooseFolder },
    {
      label: "备份到默认位置",
      disabled: backup.value?.isUsualFolder,
      choose: () => sendTo("usual", "已备份，以后每天都会备份到默认位置"),
    },
    { label: "从备份恢复", choose: () => (isRestoring = true) },
    { label: "不再备份", disabled: isOff, choose: () => sendTo("off", "不再备份；已有的备份都还在") },
  ]);
  let menu: DOMRect | null = $state.raw(null);
  let isRestoring = $state(false);

  async function sendTo(destination: BackupDestination, said: string): Promise<void> {
    await save(api.chooseBackupDestination(destination), ["backup"], said);
  }

  async function chooseFolder(): Promise<void> {
    const chosen = await api.pickFolder("选择备份文件夹");
    if (chosen) await sendTo({ chosen }, "已备份，以后每天都会备份到这里");
  }
</script>

{#if backup.value}
  {const { failure } = $derived(backup.value)}
  <div class={["row", failure ? "note" : "muted"]} role={failure ? "alert" : undefined}>
    <span class={["grow", { clip: !failure }]} title={backup.value.folder}>
      {failure ? `备份出了问题。${failure}` : backupInWords(backup.value)}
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
{#if isRestoring}<RestoreDialog onclose={() => (isRestoring = false)} />{/if}
