<script lang="ts">
  import Empty from "../../components/Empty.svelte";
  import Header from "../../components/Header.svelte";
  import Loaded from "../../components/Loaded.svelte";
  import { app } from "../../lib/app.svelte";
  import type { Overview } from "../../lib/bindings";
  import type { Book } from "../../lib/book.svelte";
  import BandCard from "./BandCard.svelte";
  import VoiceNote from "./VoiceNote.svelte";

  const { book, overview }: { book: Book; overview: Overview } = $props();

  function seriesOf(metric: number): [number[], number[]] {
    const points = overview.chapters.flatMap(({ number }, at) => {
      const value = overview.metrics[at]?.[metric];
      return number === null || value === undefined ? [] : [{ number, value }];
    });
    return [points.map((point) => point.number), points.map((point) => point.value)];
  }
</script>

<Header
  title="六维与容差"
  about="容差是允许比平均值低或高多少，各本书通用。你亲手设的容差，会要求模型遵守。"
/>
<Loaded from={book.baseline}>
  {#snippet children({ bands, info, anchors, portrait, voiceNote })}
    {#if info.baselineChapterCount}
      <div class="bands">
        {#each bands as view, at (view.metric)}
          {#if view.band && view.recommended}
            <BandCard
              book={book.name}
              {view}
              mean={view.band.mu}
              recommended={view.recommended}
              series={seriesOf(at)}
              of={info.baselineChapterCount}
            />
          {/if}
        {/each}
      </div>
    {:else}
      <Empty title="还没有可以测量的章" text="一章的正文要有 40 字以上，才量得出这些数字。" />
    {/if}
    <VoiceNote book={book.name} rules={overview.rules} inUse={voiceNote} />
    {#if portrait.length}
      <h2>模型会读到的文风画像</h2>
      <div class="card">
        {#each portrait as line (line)}<p>{line}</p>{/each}
      </div>
      <h2>模型会读到的锚段</h2>
      <p class="muted">从基线里挑出的原文，让模型对上你的语感。</p>
      {#each anchors as { label, text, file }, at (at)}
        <figure class="card stack tight">
          <blockquote class="prose">{text}</blockquote>
          <figcaption class="row">
            <span class="tag">{label}</span>
            <button
              class="quiet clip"
              disabled={book.scope.fromBook !== null}
              onclick={() => app.openChapter(file)}
            >
              {file.replace(/\.\w+$/, "")}
            </button>
          </figcaption>
        </figure>
      {/each}
    {/if}
  {/snippet}
</Loaded>

<style>
  .bands {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(315px, 1fr));
    gap: 12px;
  }
</style>
