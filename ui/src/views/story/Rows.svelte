<script lang="ts">
  import { untrack } from "svelte";
  import { VList } from "virtua/svelte";
  import Empty from "../../components/Empty.svelte";
  import Loaded from "../../components/Loaded.svelte";
  import { api, type Table } from "../../lib/bindings";
  import { firstClick } from "../../lib/clicks";
  import { save } from "../../lib/feedback.svelte";
  import { query } from "../../lib/query.svelte";
  import Facts from "./Facts.svelte";
  import RowDialog from "./RowDialog.svelte";
  import ScanDialog from "./ScanDialog.svelte";
  import { inWords, type Row, TABLES } from "./tables";

  const { book, tables }: { book: string; tables: [Table, ...Table[]] } = $props();
  let table = $state(untrack(() => tables[0]));
  const { noun, why, id, fields, scan, hasFacts } = $derived(TABLES[table]);
  const rows = query(["records", "chapters"], api.rows, () => [book, table]);
  const traces = query(["records", "chapters"], api.threadTraces, () =>
    table === "threads" ? [book] : undefined,
  );
  const factCounts = query(["records", "chapters"], api.factCounts, () => (hasFacts ? [book] : undefined));
  const isWordList = $derived(id === "term");
  const isOn = query(["records"], api.areTermsOn, () => (isWordList ? [book, table] : undefined));
  const traceOf = $derived(new Map(traces.value?.map((trace) => [trace.id, trace])));
  let isScanning = $state(false);
  /** The name of the card whose facts are open. */
  let factsOf: string | undefined = $state();
  /** An empty row is a new one. */
  let editing: Row | undefined = $state.raw();

  /** A thread with no keywords of its own is shown with those that the engine chose. */
  function withKeywords(row: Row): Row {
    const trace = traceOf.get(inWords(row.id));
    return trace ? { ...row, keywords: trace.words } : row;
  }

  function remove(row: Row): void {
    const from = table;
    void save(api.deleteRow(book, from, inWords(row[id])), ["records"], "已删除", () =>
      save(api.addRow(book, from, row), ["records"], "已恢复"),
    );
  }

  function toggleThread(row: Row): void {
    void save(
      api.updateRow(book, table, inWords(row.id), { status: row.status === "done" ? "open" : "done" }),
      ["records"],
    );
  }
</script>

<div class="row">
  {#if tables.length > 1}
    <select aria-label="哪一张表" bind:value={table}>
      {#each tables as each (each)}<option value={each}>{TABLES[each].noun}</option>{/each}
    </select>
  {/if}
  <p class="muted grow">{rows.value?.length ? why : ""}</p>
  {#if isWordList}
    <label class="row">
      <input
        type="checkbox"
        checked={isOn.value}
        onchange={(event) => save(api.switchTerms(book, table, event.currentTarget.checked), ["records"])}
      />
      启用
    </label>
  {/if}
  {#if scan}<button onclick={() => (isScanning = true)}>{scan}</button>{/if}
  <button class="primary" onclick={() => (editing = {})}>添加{noun}</button>
</div>
<Loaded from={rows}>
  {#snippet children(all)}
    {#if all.length}
      <div class="card flush grow rows">
        <VList data={all}>
          {#snippet children(stored)}
            {const row = $derived(withKeywords(stored))}
            {const mentions = $derived(traceOf.get(inWords(row.id))?.chapters)}
            {const factCount = $derived(factCounts.value?.[inWords(row.name)])}
            <div class="line entry">
              <div class="grow">
                <h2>
                  {inWords(row[fields[0].key])}
                  {#if row.status === "done"}<span class="tag">已回收</span>{/if}
                  {#if row.stale}<span class="tag accent">已过时</span>{/if}
                </h2>
                <p>
                  {#each fields
                    .slice(1)
                    .filter(({ key }) => inWords(row[key])) as { key, label, choices } (key)}
                    <span class="detail">
                      <span class="muted">{label}</span>
                      {choices?.[inWords(row[key])] ?? inWords(row[key])}
                    </span>
                  {/each}
                  {#if mentions !== undefined}
                    <span class="detail muted">
                      {mentions ? `有 ${mentions} 章提到` : "正文里还没有提到"}
                    </span>
                  {/if}
                </p>
              </div>
              {#if factCount}
                <button onclick={() => (factsOf = inWords(row.name))}>{factCount} 条事实</button>
              {/if}
              {#if table === "threads"}
                <button onclick={firstClick(() => toggleThread(row))}>
                  {row.status === "done" ? "重新打开" : "标为已回收"}
                </button>
              {/if}
              <button class="quiet" onclick={() => (editing = row)}>修改</button>
              <button class="quiet" onclick={firstClick(() => remove(stored))}>删除</button>
            </div>
          {/snippet}
        </VList>
      </div>
    {:else}
      <Empty title="还没有{noun}" text={why} />
    {/if}
  {/snippet}
</Loaded>
{#if editing}<RowDialog {book} {table} row={editing} onclose={() => (editing = undefined)} />{/if}
{#if factsOf}<Facts {book} name={factsOf} onclose={() => (factsOf = undefined)} />{/if}
{#if isScanning}<ScanDialog {book} {table} onclose={() => (isScanning = false)} />{/if}

<style>
  .rows {
    min-height: 220px;
  }

  .entry {
    gap: 4px;
    padding: 10px 12px 10px 18px;
  }

  .tag {
    font-weight: normal;
  }

  .detail {
    display: inline-block;
    margin-right: 16px;
    font-size: 14px;
  }
</style>
