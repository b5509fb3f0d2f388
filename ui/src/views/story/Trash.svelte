<script lang="ts">
  import Empty from "../../components/Empty.svelte";
  import Loaded from "../../components/Loaded.svelte";
  import { app } from "../../lib/app.svelte";
  import { api, type TrashRow } from "../../lib/bindings";
  import { firstClick } from "../../lib/clicks";
  import { asFailure, ask, save, say, sayFailure } from "../../lib/feedback.svelte";
  import { query } from "../../lib/query.svelte";
  import { moment } from "../../lib/words";

  const trash = query(["records"], api.trash);

  async function restore(row: TrashRow, name: string | null = null): Promise<void> {
    try {
      const left = (await api.restoreTrash(row.id, name)).conflicts.length;
      say(
        left
          ? { text: `有 ${left} 个文件因为书库里已有同名的，仍留在回收站。`, failed: true }
          : { text: "已恢复" },
      );
    } catch (error) {
      const { message, remedy } = asFailure(error);
      if (remedy?.kind !== "restore_as") return sayFailure(error);
      const question = { title: "换个书名恢复？", text: message, yes: `恢复为《${remedy.name}》` };
      if (await ask(question)) await restore(row, remedy.name);
    }
    app.changed(["chapters", "scope", "records"]);
  }

  const nameOf = ({ book, chapter }: TrashRow): string => `《${book}》${chapter ?? ""}`;

  async function purge(row: TrashRow): Promise<void> {
    const { id, files } = row;
    const question = {
      title: `彻底删除${nameOf(row)}？`,
      text: `这 ${files} 个文件将再也找不回来。`,
      yes: "彻底删除",
    };
    if (await ask(question)) await save(api.purgeTrash(id), ["records"], "已彻底删除");
  }
</script>

<Loaded from={trash}>
  {#snippet children(rows)}
    {#if rows.length}
      <ul class="card flush">
        {#each rows as row (row.id)}
          <li class="line">
            <span class="clip grow prose">{nameOf(row)}</span>
            <span class="muted figure">{row.files} 个文件 · {moment(row.createdAt)}</span>
            <button disabled={!row.restorable} onclick={firstClick(() => restore(row))}> 恢复 </button>
            <button class="quiet" onclick={() => purge(row)}>彻底删除</button>
          </li>
        {/each}
      </ul>
    {:else}
      <Empty title="回收站是空的" text="删掉的书和章会一直留在这里，直到你彻底删除它。" />
    {/if}
  {/snippet}
</Loaded>
