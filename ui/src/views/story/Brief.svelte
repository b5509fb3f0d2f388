<script lang="ts">
  import Loaded from "../../components/Loaded.svelte";
  import Tabs from "../../components/Tabs.svelte";
  import { api, type BookRules } from "../../lib/bindings";
  import { copy, save } from "../../lib/feedback.svelte";
  import { query } from "../../lib/query.svelte";

  const { book, rules }: { book: string; rules: BookRules } = $props();
  const USUAL_CHARS = 4000;
  const LENGTHS = [USUAL_CHARS, 6000, 8000, 12_000, 20_000, 40_000];
  let full = $state(false);
  const brief = query(["chapters", "records", "scope", "settings"], api.nextBrief, () => [book, full], {
    keepsLast: true,
  });
  const most = $derived(rules.briefChars ?? USUAL_CHARS);

  function allow(briefChars: number): void {
    void save(api.setRules(book, { briefChars }), ["chapters"]);
  }
</script>

<div class="row wrap">
  <Tabs
    label="哪一种提要"
    options={[
      [false, "平时"],
      [true, "一次对话的头一章"],
    ]}
    value={full}
    onchange={(chosen) => (full = chosen)}
  />
  <label class="row muted">
    平时最多
    <select value={most} onchange={(event) => allow(Number(event.currentTarget.value))}>
      {#each new Set([...LENGTHS, most]) as chars (chars)}<option value={chars}>{chars} 字</option>{/each}
    </select>
  </label>
  <span class="grow"></span>
  <button disabled={!brief.value} onclick={() => copy(brief.value ?? "")}>复制</button>
</div>
<Loaded from={brief} doing="正在整理">
  {#snippet children(text)}
    <p class="muted">
      模型写下一章之前会读到这 {text.length} 字。它的写作计划里点到的人和物，到时也会加进来。
    </p>
    <article class="card" aria-label="提要">
      {#each text.split("\n") as line, at (at)}
        {#if /^【.*】$/.test(line)}<h2>{line.slice(1, -1)}</h2>{:else}<p class="prose">{line}</p>{/if}
      {/each}
    </article>
  {/snippet}
</Loaded>

<style>
  h2 {
    margin-top: 14px;
  }
</style>
