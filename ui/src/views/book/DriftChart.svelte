<script lang="ts">
  import { innerHeight } from "svelte/reactivity/window";
  import Plot from "../../components/Plot.svelte";
  import { app } from "../../lib/app.svelte";
  import { api, type ChapterRow, type DriftTimeline } from "../../lib/bindings";
  import type { Drawing, Inks } from "../../lib/plot";
  import { query } from "../../lib/query.svelte";
  import { settled } from "../../lib/typing.svelte";
  import { chapterName, verdictLabel } from "../../lib/words";
  import { driftDrawing } from "./driftDrawing";

  interface Props {
    book: string;
    drift: DriftTimeline;
    chapters: ChapterRow[];
    onchoose: (files: string[]) => void;
  }

  const { book, drift, chapters, onchoose }: Props = $props();
  // Redrawing ends a drag, so a reload that changes nothing must not redraw.
  const drawn = $derived(JSON.stringify(drift));
  let at: number | null = $state(null);
  let x = $state(0);
  let width = $state(0);
  const row = $derived(at === null ? undefined : drift.timeline[at]);
  const chapter = $derived(chapters.find(({ file }) => file === row?.file));
  const rested = settled(() => row?.file, 120);
  const reasons = query(["scope"], api.reasons, () =>
    row && row.file === rested() ? [book, row.file] : undefined,
  );

  function open(at: number | null): void {
    const file = drift.timeline[at ?? -1]?.file;
    if (file) app.openChapter(file);
  }

  function draw(ink: Inks): Drawing {
    return driftDrawing(JSON.parse(drawn) as DriftTimeline, ink, {
      open,
      hover: (index, left) => ([at, x] = [index, left]),
      choose: (first, last) => onchoose(drift.timeline.slice(first, last + 1).map(({ file }) => file)),
    });
  }

  function onkeydown({ key }: KeyboardEvent): void {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (key === "Enter") open(at);
    if (!by) return;
    at = Math.min(Math.max((at ?? -1) + by, 0), drift.timeline.length - 1);
    x = ((at + 0.5) / drift.timeline.length) * width;
  }
</script>

<figure class="stack tight">
  <div
    class="chart"
    role="slider"
    tabindex="0"
    aria-label="各章的偏离度：左右键换章，回车打开"
    aria-valuemin={0}
    aria-valuemax={drift.timeline.length - 1}
    aria-valuenow={at ?? 0}
    aria-valuetext={row && `第 ${row.number} 章，${verdictLabel(row.verdict, drift.basis)}`}
    bind:clientWidth={width}
    {onkeydown}
    onblur={() => (at = null)}
  >
    <Plot
      label={drift.summary}
      height={Math.max(200, Math.round((innerHeight.current ?? 0) * 0.36))}
      {draw}
    />
    {#if row && chapter}
      <div class="card tip" style:left="{x > width / 2 ? x - 270 : x + 50}px">
        <h3 class="clip">{chapterName(chapter)}</h3>
        <p class={{ accent: row.verdict === "drifted" }}>
          {verdictLabel(row.verdict, drift.basis)}，偏离度 {row.score.toFixed(2)}
        </p>
        {#if reasons.value}
          {#each reasons.value.slice(0, 3) as line (line)}<p class="muted">{line}</p>{/each}
        {/if}
      </div>
    {/if}
  </div>
  <figcaption class="row wrap muted">
    <span>○ 亲笔</span><span>△ 模型写的</span><span><span class="accent">●▲</span> 偏离</span>
    <span>• 还不能断定</span>
    <span class="grow"><span class="swatch"></span> 基线：代表你文风的章</span>
    <span>拖动选基线，点击打开一章</span>
  </figcaption>
</figure>

<style>
  .chart {
    position: relative;
  }

  .tip {
    position: absolute;
    z-index: 101;
    top: 4px;
    width: 290px;
    padding: 8px 14px;
    box-shadow: 0 4px 16px #0002;
    font-size: 14px;
    pointer-events: none;
  }

  figcaption.row {
    gap: 0 14px;
    font-size: 12.5px;
  }

  .swatch {
    display: inline-block;
    width: 11px;
    height: 11px;
    border: 1px solid var(--edge);
    background: var(--shade);
    vertical-align: -1px;
  }
</style>
