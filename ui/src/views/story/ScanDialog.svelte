<script lang="ts">
  import { SvelteSet } from "svelte/reactivity";
  import Dialog from "../../components/Dialog.svelte";
  import Loaded from "../../components/Loaded.svelte";
  import { app } from "../../lib/app.svelte";
  import { api, type Sighted, type Table } from "../../lib/bindings";
  import { say } from "../../lib/feedback.svelte";
  import { query } from "../../lib/query.svelte";
  import { TABLES } from "./tables";

  const { book, table, onclose }: { book: string; table: Table; onclose: () => void } = $props();
  const sighted = query([], api.unregistered, () => [book, table]);
  /** Those whose tick the author has changed, and the aliases that they say are someone else. */
  const flipped = new SvelteSet<string>();
  const apart = new SvelteSet<string>();
  const all = $derived(sighted.value ?? []);
  const ticked = $derived(all.filter(isTicked));
  /** Each alias follows its person. */
  const listed = $derived(all.toSorted((a, b) => placeOf(a) - placeOf(b)));

  function placeOf({ name, aliasOf }: Sighted): number {
    const own = all.findIndex((other) => other.name === (aliasOf ?? name));
    return aliasOf === null ? own : own + 0.5;
  }

  function isTicked({ name, isSure }: Sighted): boolean {
    return isSure !== flipped.has(name);
  }

  function toggle(names: SvelteSet<string>, name: string): void {
    if (!names.delete(name)) names.add(name);
  }

  async function add(): Promise<void> {
    const chosen = ticked.map(({ name, aliasOf }) => ({ name, aliasOf: apart.has(name) ? null : aliasOf }));
    await api.registerNames(book, table, chosen);
    say({ text: `已添加 ${chosen.length} 个` });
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
    <p class="muted">
      {all.length ? "墨线是按用法猜的，只勾了有把握的，其余的请你来定。" : "没有找到新的名字。"}
    </p>
    <div class="names">
      {#each listed as found (found.name)}
        <div class="row">
          <label class="row">
            <input type="checkbox" checked={isTicked(found)} onchange={() => toggle(flipped, found.name)} />
            {found.name}
            <span class="muted figure">{found.count} 次</span>
          </label>
          {#if found.aliasOf !== null}
            <select aria-label="{found.name}是谁" onchange={() => toggle(apart, found.name)}>
              <option>即{found.aliasOf}</option>
              <option>另一个人</option>
            </select>
          {/if}
        </div>
      {/each}
    </div>
  </Loaded>
</Dialog>

<style>
  .names {
    display: grid;
    grid-template-columns: repeat(2, 1fr);
    gap: 4px 12px;
    max-height: 50vh;
    overflow-y: auto;
    white-space: nowrap;
  }

  select {
    min-width: 0;
    padding-block: 0;
  }
</style>
