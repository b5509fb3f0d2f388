<script lang="ts">
  import { SvelteSet } from "svelte/reactivity";
  import Dialog from "../../components/Dialog.svelte";
  import Loaded from "../../components/Loaded.svelte";
  import { app } from "../../lib/app.svelte";
  import { api, type Table } from "../../lib/bindings";
  import { say } from "../../lib/feedback.svelte";
  import { query } from "../../lib/query.svelte";
  import { TABLES } from "./tables";

  const { book, table, onclose }: { book: string; table: Table; onclose: () => void } = $props();
  const sighted = query([], api.unregistered, () => [book, table]);
  const unticked = new SvelteSet<string>();
  const ticked = $derived((sighted.value ?? []).filter(({ name }) => !unticked.has(name)));

  async function add(): Promise<void> {
    await api.addRows(
      book,
      table,
      ticked.map(({ name }) => ({ name })),
    );
    say({ text: `已添加 ${ticked.length} 个` });
    app.changed(["records"]);
    onclose();
  }
</script>

<Dialog
  title="正文里还没登记的{TABLES[table].noun}"
  confirm={ticked.length ? `添加这 ${ticked.length} 个` : undefined}
  onconfirm={add}
  {onclose}
>
  <Loaded from={sighted} doing="正在通读全书">
    {#snippet children(all)}
      <p class="muted">{all.length ? "墨线是按用法猜的，请把不对的勾掉。" : "没有找到新的名字。"}</p>
      <div class="names">
        {#each all as { name, count } (name)}
          <label class="row">
            <input
              type="checkbox"
              checked={!unticked.has(name)}
              onchange={() => unticked.delete(name) || unticked.add(name)}
            />
            {name}
            <span class="muted figure">{count} 次</span>
          </label>
        {/each}
      </div>
    {/snippet}
  </Loaded>
</Dialog>

<style>
  .names {
    display: grid;
    grid-template-columns: repeat(3, 1fr);
    gap: 8px;
  }
</style>
