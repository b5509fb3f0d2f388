<script lang="ts">
  import type uPlot from "uplot";
  import Empty from "../../components/Empty.svelte";
  import Loaded from "../../components/Loaded.svelte";
  import Plot from "../../components/Plot.svelte";
  import { api } from "../../lib/bindings";
  import { axis, block, CHAPTER_SCALE, chapterAxis, type Drawing, type Inks } from "../../lib/plot";
  import { query } from "../../lib/query.svelte";

  interface Strip {
    name: string;
    remark: string;
    chapters: number[];
    openSince?: number | null;
  }

  const { book }: { book: string } = $props();
  const chart = query(["chapters", "records"], api.storyChart, () => [book]);
  const MOST_STRIPS = 60;

  const sections: [string, string, Strip[]][] = $derived.by(() => {
    const { characters = [], threads = [] } = chart.value ?? {};
    const people = characters.map(({ name, chapters }) => ({
      name,
      chapters,
      remark: `${chapters.length} 章`,
    }));
    const owed = threads
      .toSorted((a, b) => (b.distance ?? 0) - (a.distance ?? 0))
      .map(({ content, chapters, firstChapter, distance }) => {
        return {
          name: content,
          chapters,
          openSince: firstChapter,
          remark: distance === null ? "未出现" : `悬了 ${distance} 章`,
        };
      });
    return [
      [
        "人物出场",
        "方块是提到这个人的章。",
        people.toSorted((a, b) => b.chapters.length - a.chapters.length).slice(0, MOST_STRIPS),
      ],
      ["未回收的伏笔", "横线从埋下的那一章画到现在，方块是提到它的章。", owed.slice(0, MOST_STRIPS)],
    ];
  });

  function draw(strips: Strip[], numbers: number[], ink: Inks): Drawing {
    const splits = strips.map((_, at) => -at);
    const short = (name: string): string => (name.length > 10 ? `${name.slice(0, 9)}…` : name);
    const paint = (plot: uPlot): void => {
      const last = numbers.at(-1) ?? 0;
      for (const [at, { chapters, openSince }] of strips.entries()) {
        block(plot, ink.line, [(numbers[0] ?? 0) - 0.5, last + 0.5], [-at, -at]);
        if (openSince) block(plot, ink.accent, [openSince, last + 0.5], [-at - 0.04, -at + 0.04]);
        for (const number of chapters)
          block(
            plot,
            openSince ? ink.accent : ink.muted,
            [number - 0.3, number + 0.3],
            [-at - 0.2, -at + 0.2],
          );
      }
    };
    return {
      data: [numbers, numbers.map(() => null)],
      cursor: { show: false },
      scales: { x: CHAPTER_SCALE, y: { range: [0.4 - strips.length, 0.6] } },
      axes: [
        chapterAxis(ink),
        axis(ink, {
          size: 150,
          splits,
          values: strips.map((strip) => short(strip.name)),
          stroke: ink.ink,
          font: `14px ${ink.sans}`,
        }),
        axis(ink, { size: 92, side: 1, scale: "y", splits, values: strips.map((strip) => strip.remark) }),
      ],
      series: [{}, {}],
      hooks: { draw: [paint] },
    };
  }
</script>

<Loaded from={chart} doing="正在通读全书">
  {#snippet children({ chapters })}
    {#each sections.filter(([, , strips]) => strips.length && chapters.length) as [title, about, strips] (title)}
      <section class="card stack tight">
        <div class="row">
          <h2>{title}</h2>
          <p class="muted">{about}{strips.length === MOST_STRIPS ? `只画前 ${MOST_STRIPS} 个。` : ""}</p>
        </div>
        <Plot
          label={strips.map(({ name, remark }) => `${name}：${remark}`).join("；")}
          height={strips.length * 28 + 50}
          draw={(ink) => draw(strips, chapters, ink)}
        />
      </section>
    {:else}
      <Empty title="还没有可以画的" text="登记了人物或伏笔之后，这里会画出他们在哪些章出现过。" />
    {/each}
  {/snippet}
</Loaded>
