<script lang="ts">
  import { api, type BackupRow } from "../lib/bindings";
  import { firstClick } from "../lib/clicks";
  import { save } from "../lib/feedback.svelte";
  import { query } from "../lib/query.svelte";
  import { moment } from "../lib/words";
  import Dialog from "./Dialog.svelte";
  import Loaded from "./Loaded.svelte";

  const NAMED_BOOKS = 3;
  const { onclose }: { onclose: () => void } = $props();
  const backups = query(["backup"], api.backups);

  function contents({ books, textBytes }: BackupRow): string {
    if (!books.length) return "没有正文";
    const named = books.slice(0, NAMED_BOOKS).map((book) => `《${book}》`);
    const more = books.length > NAMED_BOOKS ? `等 ${books.length} 本` : "";
    return `${named.join("")}${more}，${Math.ceil(textBytes / 1024).toLocaleString("zh-CN")} KB`;
  }

  async function restore(archive: string | null): Promise<void> {
    const parent = archive && (await api.pickFolder("恢复到哪个文件夹"));
    if (!archive || !parent) return;
    onclose();
    const said = "已恢复成另一个书库并打开；原来的书库没有动";
    await save(api.restoreBackup(archive, parent), ["settings", "chapters"], said);
  }

  async function pickArchive(): Promise<void> {
    await restore(await api.pickFile("选择一份备份", ["zip"]));
  }
</script>

<Dialog title="从备份恢复" {onclose}>
  <p class="muted">备份会恢复成另一个书库，现有的文件都不会动。</p>
  <Loaded from={backups} doing="正在找备份">
    {#snippet children(rows)}
      {#if rows.length}
        <ul class="card flush">
          {#each rows as row (row.path)}
            <li class="line">
              <span class="grow">
                {moment(row.madeAt)}{row.isOfThisLibrary ? "" : ` · 书库「${row.library}」`}<br />
                <span class="muted">{contents(row)}</span>
              </span>
              <button type="button" onclick={firstClick(() => restore(row.path))}>恢复这一份</button>
            </li>
          {/each}
        </ul>
      {:else}
        <p>这台电脑的备份文件夹里还没有备份。</p>
      {/if}
    {/snippet}
  </Loaded>
  <div><button type="button" onclick={firstClick(pickArchive)}>选别处的备份文件</button></div>
</Dialog>
