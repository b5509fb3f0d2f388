<script lang="ts">
  import { untrack } from "svelte";
  import Plot from "../../components/Plot.svelte";
  import DraftNumber from "../../drafts/DraftNumber.svelte";
  import { useDraft } from "../../drafts/drafts.svelte";
  import { api, type BandView, type Tolerance } from "../../lib/bindings";
  import { save } from "../../lib/feedback.svelte";
  import { axis, block, CHAPTER_SCALE, chapterAxis, type Drawing, type Inks } from "../../lib/plot";

  interface Props {
    book: string;
    view: BandView;
    mean: number;
    recommended: Tolerance;
    series: [number[], number[]];
    /** How many chapters the baseline has. */
    of: number;
  }

  const { book, view, mean, recommended, series, of }: Props = $props();
  const SIDES = [
    ["low", "可低"],
    ["high", "可高"],
  ] as const;
  const { metric, label } = untrack(() => view);
  const draft = useDraft({ book: untrack(() => book), kind: "tolerance", name: metric }, `${label}的容差`);
  const usual = $derived({ low: String(-recommended.low), high: String(recommended.high) });
  const tolerance = $derived(view.chosen ?? recommended);

  async function reset(): Promise<void> {
    await draft.drop();
    await save(api.setTolerance(metric, null), ["settings"]);
  }

  function draw(ink: Inks): Drawing {
    const [low, high] = [mean * (1 + tolerance.low / 100), mean * (1 + tolerance.high / 100)];
    const [bottom, top] = [Math.min(low, ...series[1]), Math.max(high, ...series[1])];
    const margin = (top - bottom) / 8 || 1;
    const size = series[0].length > 120 ? 2 : 5;
    return {
      data: series,
      padding: [4, 2, 0, 0],
      cursor: { show: false },
      scales: { x: CHAPTER_SCALE, y: { range: [bottom - margin, top + margin] } },
      axes: [chapterAxis(ink), axis(ink, { size: 34, space: 24 })],
      series: [{}, { paths: () => null, points: { show: true, size, width: 0, fill: ink.ink } }],
      hooks: {
        drawClear: [
          (chart) => {
            const whole: [number, number] = [chart.scales.x?.min ?? 0, chart.scales.x?.max ?? 0];
            block(chart, ink.wash, whole, [low, high]);
            block(chart, ink.accent, whole, [mean, mean]);
          },
        ],
      },
    };
  }
</script>

<section class="card stack tight" aria-label={view.label}>
  <div class="row">
    <h2 class="grow">{view.label}</h2>
    <span class="muted figure">平均 {mean}</span>
  </div>
  <p class="muted meaning">{view.meaning}</p>
  <Plot label="各章的{view.label}，色带是容差" height={112} {draw} />
  <div class="row sides">
    {#each SIDES as [side, name] (side)}
      <label class="row">
        {name}
        <DraftNumber {draft} field={side} {usual} max="99" aria-label="{view.label}{name}百分之几" />%
      </label>
    {/each}
  </div>
  <div class="row">
    <span class="muted grow">基线 {of} 章里有 {view.flagged} 章会超出</span>
    <button class="quiet" disabled={!view.chosen} onclick={reset}>
      {view.chosen ? "恢复" : "已用"}推荐 ±{recommended.high}%
    </button>
  </div>
</section>

<style>
  .meaning {
    flex: 1;
  }

  .sides {
    justify-content: space-between;
  }

  label {
    gap: 5px;
    font-size: 14px;
    white-space: nowrap;
  }

  button:disabled {
    opacity: 1;
  }

  button:enabled {
    color: var(--accent);
  }
</style>
