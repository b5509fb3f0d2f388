<script lang="ts">
  import DraftArea from "../../drafts/DraftArea.svelte";
  import { api, type Sheet } from "../../lib/bindings";
  import { query } from "../../lib/query.svelte";
  import type { Desk } from "./desk.svelte";

  const { book, desk }: { book: string; desk: Desk } = $props();
  const SHEETS: Record<Sheet, string> = {
    outline: "剧情大纲",
    hooks: "钩子记录",
    bible: "创作设定",
    "characters-main": "主要人物",
    "characters-minor": "次要人物",
    status: "创作状态卡",
  };
  const derivedCard = query(["records", "chapters"], api.statusCard, () =>
    desk.sheet === "status" ? [book] : undefined,
  );
</script>

<div class="row">
  <select aria-label="哪一份资料" bind:value={desk.sheet}>
    {#each Object.entries(SHEETS) as [value, name] (value)}<option {value}>{name}</option>{/each}
  </select>
  <p class="muted grow">直接在下面写，停笔片刻就会保存。</p>
</div>
{#if derivedCard.value?.length}
  <section class="card" aria-label="墨线整理的现状">
    <h2>墨线整理的现状</h2>
    {#each derivedCard.value as line (line)}<p>{line}</p>{/each}
    <p class="muted">它随记录自动更新。你写在下面的话，模型只在接下来的三章读到。</p>
  </section>
{/if}
<div class="stack grow sheet">
  {#key desk.sheet}
    <DraftArea
      class="grow prose"
      subject={{ book, kind: "sheet", name: desk.sheet }}
      label={SHEETS[desk.sheet]}
    />
  {/key}
</div>

<style>
  .sheet :global(textarea) {
    padding: 16px 22px;
    border-color: var(--line);
    border-radius: 10px;
  }
</style>
