<script lang="ts">
  import Empty from "../../components/Empty.svelte";
  import Header from "../../components/Header.svelte";
  import Loaded from "../../components/Loaded.svelte";
  import Notes from "../../components/Notes.svelte";
  import { app } from "../../lib/app.svelte";
  import { api, type Overview } from "../../lib/bindings";
  import type { Book } from "../../lib/book.svelte";
  import { ask, save } from "../../lib/feedback.svelte";
  import { query } from "../../lib/query.svelte";
  import { chars } from "../../lib/words";
  import Backup from "./Backup.svelte";
  import DriftChart from "./DriftChart.svelte";
  import FirstSteps from "./FirstSteps.svelte";
  import NoVoice from "./NoVoice.svelte";
  import Shelf from "./Shelf.svelte";
  import Today from "./Today.svelte";

  const { book, overview, onexport }: { book: Book; overview: Overview; onexport: () => void } = $props();
  const { chapters, chapterCount } = $derived(overview);
  const drift = query(["chapters", "scope"], api.timeline, () => [book.name]);
  // It waits so as not to slow the chart, nor to suggest the baseline that is already chosen.
  const canSuggest = $derived(drift.hasArrived && book.baseline.hasArrived);
  const suggestion = query(["chapters"], api.suggestion, () => (canSuggest ? [book.name] : undefined));
  const about = $derived.by(() => {
    const byModel = chapters.filter((row) => row.modelWritten).length;
    const total = chars(chapters.reduce((sum, row) => sum + row.wordCount, 0));
    return `${chapterCount} 章，${total}${byModel ? `，其中 ${byModel} 章是模型写的` : ""}`;
  });
  const isAdopted = $derived(
    book.scope.mode === "custom" &&
      !book.scope.fromBook &&
      String(book.scope.chapters) === String(suggestion.value?.chapters),
  );

  function choose(files: string[]): void {
    void book.choose(files, `已把这 ${files.length} 章设为基线`);
  }

  async function remove(): Promise<void> {
    const text = "章节、历史版本和资料会一起移入回收站，随时可以在「资料」里恢复。";
    if (await ask({ title: `删除《${book.name}》？`, text, yes: "移入回收站" })) {
      await save(api.deleteBook(book.name), ["chapters", "records"], "已移入回收站");
    }
  }
</script>

<Header title={book.name} {about}>
  <button disabled={!chapters.length} onclick={onexport}>导出</button>
  <button class="quiet" onclick={remove}>删除</button>
</Header>
<FirstSteps book={book.name} />
<Today {overview} />
<Backup />

{#if drift.value?.basis === "people"}<NoVoice {book} />{/if}
<section class="card stack" aria-label="文风走向">
  <Loaded from={drift} doing="正在比对每一章">
    {#snippet children(drift)}
      {#if drift.timeline.length < 3}
        <Empty
          title="再写几章，就能看到文风的走向"
          text={book.scope.fromBook
            ? `${drift.reference}，从第一章起就能判断像不像你。`
            : "有了三章你亲笔写的正文，墨线就能判断后面的章像不像你。"}
        >
          <button onclick={() => app.go("chapters")}>去写一章</button>
          <button onclick={() => app.go("import")}>导入稿子</button>
        </Empty>
      {:else}
        <div>
          <h2 class={{ accent: drift.onset !== null }}>{drift.summary}</h2>
          <p class="muted">{[drift.reference, ...drift.trends].join("。")}。</p>
        </div>
        <DriftChart book={book.name} {drift} {chapters} onchoose={choose} />
        {#if suggestion.value && suggestion.value.chapters.length >= 3 && !isAdopted}
          {const { chapters: files, ranges, why } = $derived(suggestion.value)}
          <div class="row suggestion">
            <p class="grow">建议以第 {ranges} 章为基线<br /><span class="muted">{why}</span></p>
            <button class="primary" onclick={() => choose(files)}>采用建议</button>
          </div>
        {/if}
      {/if}
    {/snippet}
  </Loaded>
</section>
<Notes notes={book.baseline.value?.warnings ?? []} />
<!-- Shown last, or 采用建议 would arrive under a pointer aimed at the shelf. -->
{#if suggestion.hasArrived}<Shelf open={book.name} />{/if}

<style>
  h2 {
    font: 600 20px/1.5 var(--serif);
  }

  .suggestion {
    padding-top: 10px;
    border-top: 1px solid var(--line);
  }
</style>
