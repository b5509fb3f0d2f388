<script lang="ts">
  import { VList } from "virtua/svelte";
  import Empty from "../../components/Empty.svelte";
  import Header from "../../components/Header.svelte";
  import Highlighted from "../../components/Highlighted.svelte";
  import Loaded from "../../components/Loaded.svelte";
  import { app } from "../../lib/app.svelte";
  import { api, type ChapterRow, type LocatedSlip } from "../../lib/bindings";
  import { firstClick } from "../../lib/clicks";
  import { save } from "../../lib/feedback.svelte";
  import { query } from "../../lib/query.svelte";
  import { settled } from "../../lib/typing.svelte";
  import { asRange, chars } from "../../lib/words";
  import SensitiveWords from "./SensitiveWords.svelte";

  let {
    book,
    chapters,
    typed = $bindable(),
  }: { book: string; chapters: ChapterRow[]; typed?: string } = $props();
  const CHAPTERS_AT_FIRST = 10;
  const range = $derived(typed ?? nextToPost());
  const paused = settled(() => range, 600);
  const read = query(["chapters", "records"], api.proofread, () => [book, asRange(paused())], {
    keepsLast: true,
  });

  /** The chapters after the last one published. With none published, the latest. */
  function nextToPost(): string {
    const numbered = chapters.filter((row) => row.number !== null);
    const inHand = numbered.filter((row) => !row.published);
    const isUnderWay = inHand.length > 0 && inHand.length < numbered.length;
    const chosen = isUnderWay ? inHand.slice(0, CHAPTERS_AT_FIRST) : numbered.slice(-CHAPTERS_AT_FIRST);
    return [...new Set([chosen[0]?.number, chosen.at(-1)?.number])].join("-");
  }

  function mend(chapter: string, slips: LocatedSlip[]): void {
    const ids = slips.map(({ id }) => id);
    void save(api.mend(book, chapter, ids), ["chapters"], `已改正 ${ids.length} 处，原来的在「历史」里`);
  }

  /** Those of its kind in its chapter that have a fix. */
  function alike({ chapter, key }: LocatedSlip): LocatedSlip[] {
    const sure = read.value?.findings.filter(({ fix }) => fix !== null) ?? [];
    return sure.filter((other) => other.chapter === chapter && other.key === key);
  }

  function dismiss(chapter: string, id: string, on = true): void {
    const undo = on ? () => dismiss(chapter, id, false) : undefined;
    void save(
      api.setDismissed(book, chapter, [id], on),
      ["chapters"],
      on ? "以后不再提示" : "已恢复提示",
      undo,
    );
  }
</script>

<Header title="发布前检查" about="错别字、的地得、标点、联系方式和你自己的敏感词。">
  <label class="row muted">
    检查哪几章
    <input class="range" placeholder="全书，或 1-20" bind:value={() => range, (value) => (typed = value)} />
  </label>
</Header>
<Loaded from={read} doing="正在校对">
  {#snippet children({ findings, total, wordCount, notes })}
    <p class="muted">
      {read.loading ? "正在校对…" : `校对了 ${chars(wordCount)}，发现 ${total} 处。`}{notes.join("")}
    </p>
    {#if findings.length}
      <div class="card flush grow">
        <VList data={findings} getKey={(slip) => `${slip.chapter} ${slip.id}`}>
          {#snippet children(slip)}
            {const { id, line, found, number } = $derived(slip)}
            {const chapter = $derived(slip.chapter ?? "")}
            <div class="line">
              <button
                class="plain grow"
                onclick={() => app.openChapter(chapter, { line, found: [found], from: "proofread" })}
              >
                <span class="prose"><Highlighted text={slip.quote} words={[found]} /></span><br />
                <span class="muted">
                  {number === null ? chapter : `第 ${number} 章`} · {slip.title}：{slip.detail}
                </span>
              </button>
              {#if slip.fix !== null && alike(slip).length > 2}
                <button class="quiet" onclick={firstClick(() => mend(chapter, alike(slip)))}>
                  本章这一类都改
                </button>
              {/if}
              <button class="quiet" onclick={firstClick(() => dismiss(chapter, id))}>忽略</button>
              <span class="verdict">
                {#if slip.fix === null}
                  <span class="muted">仅提示</span>
                {:else}
                  <button aria-label="改正：{slip.detail}" onclick={firstClick(() => mend(chapter, [slip]))}>
                    改正
                  </button>
                {/if}
              </span>
            </div>
          {/snippet}
        </VList>
      </div>
    {:else}
      <Empty title="没有查到，不等于没有错别字" text="大多数错别字墨线查不出来，发布前请自己再读一遍。" />
    {/if}
  {/snippet}
</Loaded>
<SensitiveWords />

<style>
  button.plain {
    padding: 2px 0;
  }

  .verdict {
    flex: none;
    width: 4.5em;
    text-align: center;
  }
</style>
