<script lang="ts">
  import { untrack } from "svelte";
  import DraftNumber from "../../drafts/DraftNumber.svelte";
  import { useDraft } from "../../drafts/drafts.svelte";
  import type { Overview } from "../../lib/bindings";
  import { exactChars, shares } from "../../lib/words";
  import Calendar from "./Calendar.svelte";

  const { overview }: { overview: Overview } = $props();
  const { name, rules, progress } = $derived(overview);
  const today = $derived(progress.days.at(-1));
  const written = $derived(today?.total ?? 0);
  const goal = $derived(rules.dailyGoal);
  const draft = useDraft({ book: untrack(() => name), kind: "number", name: "dailyGoal" }, "每日目标");
</script>

<section class="card row" aria-label="进度">
  <div class="stack tight grow">
    <h2>今日 {exactChars(written)} · 存稿 {progress.unpublished} 章</h2>
    <p class="muted">{(today && shares(today)) || "今天还没动笔"}</p>
    <label class="row muted">
      每日目标
      <DraftNumber {draft} step="500" />
      {#if goal}<span>{written < goal ? `还差 ${exactChars(goal - written)}` : "✓ 完成了"}</span>{/if}
    </label>
  </div>
  <Calendar days={progress.days} {goal} />
</section>

<style>
  section.card {
    padding-block: 10px;
  }

  label :global(input[type="number"]) {
    width: 6.5em;
    padding-block: 0;
  }
</style>
