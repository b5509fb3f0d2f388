<script lang="ts">
  import Empty from "../../components/Empty.svelte";
  import Highlighted from "../../components/Highlighted.svelte";
  import Loaded from "../../components/Loaded.svelte";
  import { app } from "../../lib/app.svelte";
  import { api, type SearchHit } from "../../lib/bindings";
  import { query as ask } from "../../lib/query.svelte";
  import { settled } from "../../lib/typing.svelte";
  import { asRange } from "../../lib/words";
  import { HITS_AT_A_TIME, type TypedQuery } from "./desk.svelte";

  const { book, query }: { book: string; query: TypedQuery } = $props();
  const text = settled(() => query.text.trim(), 300);
  const range = settled(() => query.range.trim(), 600);
  const found = ask(
    ["chapters", "records"],
    api.search,
    () => {
      const { order, limit } = query;
      return text() ? [book, { text: text(), chapters: asRange(range()), order, limit }] : undefined;
    },
    { keepsLast: true },
  );

  function type(text: string): void {
    Object.assign(query, { text, limit: HITS_AT_A_TIME, opened: undefined });
  }

  function open({ chapter, line, matched }: SearchHit, at: number): void {
    query.opened = at;
    app.openChapter(chapter, { line, found: matched ?? [], from: "story" });
  }

  function placeOf({ source, number, chapter }: SearchHit): string {
    return [number === null ? chapter : `第 ${number} 章`, source].filter(Boolean).join(" · ");
  }
</script>

{#snippet row(hit: SearchHit)}
  <span class="grow prose"><Highlighted text={hit.sentence} words={hit.matched ?? []} /></span>
  <span class="muted figure">{placeOf(hit)}</span>
{/snippet}

<div class="row">
  <input
    class="grow"
    type="search"
    aria-label="在全书里搜索"
    placeholder="人名、短语，或者一个问题"
    bind:value={() => query.text, type}
  />
  <input
    class="range"
    aria-label="只搜这几章"
    placeholder="全书，或 1-20"
    bind:value={() => query.range, (range) => Object.assign(query, { range })}
  />
  <select aria-label="排序" bind:value={() => query.order, (order) => Object.assign(query, { order })}>
    <option value="relevance">最相关的在前</option>
    <option value="earliest">最早的在前</option>
  </select>
</div>
{#if text()}
  <Loaded from={found} doing="正在查找">
    {#snippet children({ terms, total, hits, records, approximate })}
      {#if total}
        <p class="muted">
          「{terms.join("、")}」{approximate ? `没有原样出现，相关的有 ${total} 段` : `共 ${total} 句`}
        </p>
        <ul class="card flush">
          {#each [...records, ...hits] as hit, at (at)}
            {#if hit.source}
              <li class="line">{@render row(hit)}</li>
            {:else}
              <li
                {@attach (item) =>
                  void (
                    at === query.opened &&
                    requestAnimationFrame(() => item.scrollIntoView({ block: "center" }))
                  )}
              >
                <button class="plain line" onclick={() => open(hit, at)}>{@render row(hit)}</button>
              </li>
            {/if}
          {/each}
        </ul>
        {#if total > hits.length}
          <button onclick={() => Object.assign(query, { limit: 2 * query.limit, opened: undefined })}>
            显示更多（还有 {total - hits.length} 处）
          </button>
        {/if}
      {:else}
        <Empty title="没有找到" text="换一个书里可能用的词试试。" />
      {/if}
    {/snippet}
  </Loaded>
{:else}
  <Empty
    title="在全书和资料里找"
    text="搜人名时，登记过的别名也会一起找。也可以直接问：她的箱子是怎么坏的？"
  />
{/if}
