<script lang="ts">
  import type { Drift } from "../lib/bindings";
  import { VERDICTS } from "../lib/words";

  const { drift, warnings }: { drift: Drift; warnings: string[] } = $props();
  const isScored = $derived(drift.unsureBecause === null || drift.unsureBecause === "borderline");
</script>

<section class={["card verdict", { drifted: drift.verdict === "drifted" }]} aria-label="文风判定">
  <div class="row">
    <h2 class="grow"><span aria-hidden="true">{VERDICTS[drift.verdict].mark}</span> {drift.summary}</h2>
    {#if isScored}<span class="muted figure">
        偏离度 {drift.score.toFixed(2)}，超过 {drift.threshold} 算偏离
      </span>{/if}
  </div>
  <p class="muted">{drift.reference}。{drift.basis === "people" ? "可以到「总览」定下你的文风。" : ""}</p>
  {#each warnings as warning (warning)}<p class="muted">⚠ {warning}</p>{/each}
</section>

<style>
  .verdict {
    padding: 9px 16px;
  }

  .drifted {
    border-color: transparent;
    background: var(--wash);
  }

  .drifted h2 {
    color: var(--accent);
  }
</style>
