<script lang="ts">
  import Empty from "../../components/Empty.svelte";
  import Loaded from "../../components/Loaded.svelte";
  import { api, type TrashRow } from "../../lib/bindings";
  import { ask, save, say } from "../../lib/feedback.svelte";
  import { Resource } from "../../lib/resource.svelte";
  import { moment } from "../../lib/words";

  const trash = new Resource(["records"], api.trash);

  async function restore({ id }: TrashRow): Promise<void> {
    const conflicts = (await save(api.restoreTrash(id), ["chapters", "records"], "已恢复"))?.conflicts.length;
    if (conflicts) say({ text: `有 ${conflicts} 个文件因为书库里已有同名的，仍留在回收站。`, failed: true });
  }

  async function purge({ id, book, files }: TrashRow): Promise<void> {
    const question = {
      title: `彻底删除《${book}》？`,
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
            <span class="clip grow prose">{row.book}</span>
            <span class="muted figure">{row.files} 个文件 · {moment(row.createdAt)}</span>
            <button disabled={!row.restorable} onclick={() => restore(row)}>恢复</button>
            <button class="quiet" onclick={() => purge(row)}>彻底删除</button>
          </li>
        {/each}
      </ul>
    {:else}
      <Empty title="回收站是空的" text="删掉的书会一直留在这里，直到你彻底删除它。" />
    {/if}
  {/snippet}
</Loaded>
