<script lang="ts">
  import { VList } from "virtua/svelte";
  import Empty from "../../components/Empty.svelte";
  import Header from "../../components/Header.svelte";
  import NameDialog from "../../components/NameDialog.svelte";
  import { app } from "../../lib/app.svelte";
  import { api, type ChapterRow } from "../../lib/bindings";
  import { Resource } from "../../lib/resource.svelte";
  import { chapterName, chars, matching } from "../../lib/words";

  const { book, chapters }: { book: string; chapters: ChapterRow[] } = $props();
  const drift = new Resource(["chapters", "scope"], () => api.timeline(book));
  const drifted = $derived(
    new Set(drift.value?.timeline.filter((row) => row.verdict === "drifted").map((row) => row.file)),
  );
  let filter = $state("");
  const shown = $derived(matching(chapters, filter));

  async function create(title: string): Promise<void> {
    app.openChapter(await api.createChapter(book, title));
    app.changed(["chapters"]);
  }
</script>

<Header title="章节">
  <input type="search" aria-label="筛选章节" placeholder="筛选章节" bind:value={filter} />
  <NameDialog title="新建一章" label="标题" primary oncreate={create} />
</Header>
{#if shown.length}
  <div class="card flush grow">
    <VList data={shown} getKey={(row) => row.file} itemSize={41}>
      {#snippet children(row)}
        <button class="plain line" onclick={() => app.openChapter(row.file)}>
          <span class="clip grow prose">{chapterName(row)}</span>
          {#if row.problem}<span class="tag accent">读不了</span>{/if}
          {#if drifted.has(row.file)}<span class="tag accent">偏离</span>{/if}
          {#if row.modelWritten}<span class="tag">模型写</span>{/if}
          {#if row.locked}<span class="tag">已锁定</span>{/if}
          <span class="muted figure">{chars(row.wordCount)}</span>
        </button>
      {/snippet}
    </VList>
  </div>
{:else if chapters.length}
  <Empty title="没有这样的章" text="换个章号或标题试试；要找正文里的字，请用「资料」里的搜索。" />
{:else}
  <Empty title="还没有章节" text="新建一章自己写，或者导入已有的稿子。模型写的章也会出现在这里。" />
{/if}
