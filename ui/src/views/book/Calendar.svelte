<!-- A square for each day and a column for each week. The author's words fill it from below, the model's from above. -->
<script lang="ts">
  import type { DayRow } from "../../lib/bindings";
  import { shares } from "../../lib/words";

  const { days, goal }: { days: DayRow[]; goal?: number | null } = $props();
  const FAINTEST = 0.35;
  const fullDay = $derived(goal ?? Math.max(...days.map((day) => day.total)));
  const active = $derived(days.filter((day) => day.total).length);

  function modelPercent({ model, total }: DayRow): number {
    return Math.min(Math.max((100 * model) / total, 0), 100);
  }
</script>

<figure class="row">
  <div class="days" role="img" aria-label="最近半年，有 {active} 天在写">
    {#each days as day (day.date)}
      {#if day.total}
        <i
          class="written"
          title="{day.date}：{shares(day)}"
          style:--model="{modelPercent(day)}%"
          style:opacity={FAINTEST + (1 - FAINTEST) * Math.min(day.total / fullDay, 1)}
        ></i>
      {:else}
        <i title={day.date}></i>
      {/if}
    {/each}
  </div>
  <figcaption class="muted"><i class="written"></i> 你<br /><i class="written model"></i> 模型</figcaption>
</figure>

<style>
  .days {
    display: grid;
    grid-auto-flow: column;
    grid-template-rows: repeat(7, auto);
    gap: 2px;
  }

  i {
    display: inline-block;
    width: 9px;
    height: 9px;
    border-radius: 2px;
    background: var(--shade);
  }

  .written {
    background: linear-gradient(var(--accent) var(--model, 0%), var(--ink) 0);
  }

  .model {
    --model: 100%;
  }

  figcaption {
    white-space: nowrap;
  }
</style>
