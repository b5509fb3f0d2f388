<!-- The records that the text no longer supports, each with its ways to be mended. -->
<script lang="ts">
  import { VList } from "virtua/svelte";
  import Empty from "../../components/Empty.svelte";
  import { api, type Stale, type StaleKind, type Table } from "../../lib/bindings";
  import { firstClick } from "../../lib/clicks";
  import { save } from "../../lib/feedback.svelte";
  import type { Desk } from "./desk.svelte";
  import RequoteDialog from "./RequoteDialog.svelte";
  import RowDialog from "./RowDialog.svelte";

  const { book, records, desk }: { book: string; records: Stale[]; desk: Desk } = $props();
  const KINDS: Record<StaleKind, { noun: string; table?: Table; mend: string }> = {
    fact: { noun: "事实", table: "facts", mend: "重选原文" },
    summary: { noun: "摘要", table: "summaries", mend: "重写" },
    thread: { noun: "伏笔", table: "threads", mend: "改到别的章" },
    event: { noun: "时间点", table: "timeline", mend: "改到别的章" },
    status: { noun: "状态卡", mend: "去改写" },
  };
  let mending: Stale | undefined = $state.raw();
  const mendedTable = $derived(mending && KINDS[mending.kind].table);

  function mend(record: Stale): void {
    if (record.kind === "status") Object.assign(desk, { part: "大纲", sheet: "status" });
    else mending = record;
  }

  function confirm({ id, text }: Stale): void {
    void save(api.updateRow(book, "summaries", id, { summary: text }), ["records"], "已确认");
  }

  function remove(table: Table, { id }: Stale): void {
    void save(api.deleteRow(book, table, id), ["records"], "已删除，可在「改动」里撤销");
  }
</script>

{#if records.length}
  <p class="muted">正文改过之后，这些记录对不上了，模型不会把它们当真。也可以请模型把那一章重记一遍。</p>
  <div class="card flush grow records">
    <VList data={records}>
      {#snippet children(record)}
        {const { noun, table, mend: how } = $derived(KINDS[record.kind])}
        <div class="line">
          <span class="tag">{noun}</span>
          <div class="grow">
            <p>{record.text}</p>
            <p class="muted why">{[record.chapter, record.why].filter(Boolean).join(" · ")}</p>
          </div>
          {#if record.kind === "summary"}
            <button onclick={firstClick(() => confirm(record))}>仍然对</button>
          {/if}
          <button onclick={() => mend(record)}>{how}</button>
          {#if table}
            <button class="quiet" onclick={firstClick(() => remove(table, record))}>删除</button>
          {/if}
        </div>
      {/snippet}
    </VList>
  </div>
{:else}
  <Empty title="没有过时的记录" text="改写或删掉一章之后，和正文对不上的事实、摘要和伏笔会列在这里。" />
{/if}
{#if mending?.kind === "fact"}
  <RequoteDialog {book} fact={mending} onclose={() => (mending = undefined)} />
{:else if mending && mendedTable}
  <RowDialog {book} table={mendedTable} row={mending.id} onclose={() => (mending = undefined)} />
{/if}

<style>
  .records {
    min-height: 220px;
  }

  .line {
    padding-block: 10px;
  }

  .why {
    font-size: 14px;
  }
</style>
