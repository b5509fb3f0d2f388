<script lang="ts">
  import Empty from "../../components/Empty.svelte";
  import Loaded from "../../components/Loaded.svelte";
  import { app } from "../../lib/app.svelte";
  import { api } from "../../lib/bindings";
  import { Resource, settled } from "../../lib/resource.svelte";

  const { book }: { book: string } = $props();
  let typed = $state("");
  const query = settled(() => typed.trim(), 300);
  const found = new Resource(["chapters"], () => (query() ? api.search(book, query()) : undefined));
</script>

<input
  type="search"
  aria-label="在全书里搜索"
  placeholder="人名或短语，几个词用空格隔开"
  bind:value={typed}
/>
{#if query()}
  <Loaded from={found} doing="正在查找">
    {#snippet children({ terms, total, hits, approximate })}
      {#if total}
        <p class="muted">
          「{terms.join("、")}」{approximate ? "没有原样出现，相近的有" : "共"}
          {total} 句{total > hits.length ? `，列出最相关的 ${hits.length} 句` : ""}
        </p>
        <ul class="card flush">
          {#each hits as { chapter, number, line, sentence }, at (at)}
            <li>
              <button class="plain line" onclick={() => app.openChapter(chapter, line)}>
                <span class="grow prose">{sentence}</span>
                <span class="muted figure">{number === null ? chapter : `第 ${number} 章`}</span>
              </button>
            </li>
          {/each}
        </ul>
      {:else}
        <Empty title="没有找到" text="换一个更短的词试试。" />
      {/if}
    {/snippet}
  </Loaded>
{:else}
  <Empty title="在全书里找一句话" text="搜人名时，登记过的别名也会一起找。" />
{/if}
