<!-- A page of a book's changes, beside the one that is picked. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import Empty from "../../components/Empty.svelte";
  import Loaded from "../../components/Loaded.svelte";
  import { api, type Maker } from "../../lib/bindings";
  import { firstClick } from "../../lib/clicks";
  import { save } from "../../lib/feedback.svelte";
  import { query } from "../../lib/query.svelte";
  import ChangeDetail from "./ChangeDetail.svelte";
  import ChangeList from "./ChangeList.svelte";
  import Pager from "./Pager.svelte";

  interface Props {
    book: string;
    chapter: string | null;
    /** What stands before the filters. */
    lead: Snippet;
  }

  const { book, chapter, lead }: Props = $props();
  const PAGE = 50;
  let by: Maker | null = $state(null);
  let onlyUnseen = $state(false);
  const filter = $derived({ chapter, by });
  /** Another filter starts from the top. */
  let page = $derived((void [filter, onlyUnseen], 0));
  let picked: string | undefined = $derived((void [filter, onlyUnseen, page], undefined));
  let entersFromBelow = false;
  const listed = query(["changes", "chapters", "records"], api.changes, () => [
    book,
    filter,
    onlyUnseen,
    page * PAGE,
    PAGE,
  ]);
  const pages = $derived(Math.ceil((listed.value?.total ?? 0) / PAGE));

  // Pinned, so that a change which arrives meanwhile does not take its place under the author's hand.
  $effect(() => {
    if (!listed.value || listed.loading) return;
    if (page > 0 && page >= pages) page = Math.max(pages - 1, 0);
    else picked ??= listed.value.changes.at(entersFromBelow ? -1 : 0)?.id;
    entersFromBelow = false;
  });

  /** A change that is no longer listed gives way to the first that is. */
  function step(from: string, by: number): void {
    const changes = listed.value?.changes ?? [];
    const at = changes.findIndex(({ id }) => id === from);
    const next = at < 0 ? changes[0] : changes[at + by];
    if (next) picked = next.id;
    else if (page + by >= 0 && page + by < pages) {
      entersFromBelow = by < 0;
      page += by;
    }
  }

  function keepAll(): void {
    const newest = listed.value?.newest;
    if (newest) void save(api.keepChanges(book, filter, newest), ["changes"], "已全部保留");
  }
</script>

<div class="row">
  {@render lead()}
  <select aria-label="谁改的" bind:value={by}>
    <option value={null}>所有人改的</option>
    <option value="model">模型改的</option>
    <option value="author">你改的</option>
    <option value="elsewhere">别处改的</option>
  </select>
  <label class="row muted grow"><input type="checkbox" bind:checked={onlyUnseen} />只看没看过的</label>
  {#if listed.value?.unseen}<span class="muted figure">{listed.value.unseen} 条没看过</span>{/if}
  <button disabled={!listed.value?.unseen} onclick={firstClick(keepAll)}>全部保留</button>
</div>
<Loaded from={listed}>
  {#snippet children({ changes })}
    {#if changes.length}
      <div class="columns">
        <div class="stack tight">
          <ChangeList {changes} {picked} onpick={(id) => (picked = id)} />
          <Pager label="列表" {page} {pages} onturn={(to) => (page = to)} />
        </div>
        <section class="stack detail" aria-label="这次改动">
          {#each picked ? [picked] : [] as id (id)}
            <ChangeDetail {book} {id} {chapter} onleave={(by) => step(id, by)} />
          {/each}
        </section>
      </div>
    {:else if onlyUnseen}
      <Empty title="都看过了" text="模型或别的程序再改这本书，就会列在这里。" />
    {:else}
      <Empty title="没有这样的改动" text="你、模型和别的程序对这本书的每次改动，都会记在这里。" />
    {/if}
  {/snippet}
</Loaded>

<style>
  .columns {
    grid-template-columns: clamp(240px, 30%, 340px) minmax(0, 1fr);
  }

  .detail {
    gap: 6px;
  }
</style>
