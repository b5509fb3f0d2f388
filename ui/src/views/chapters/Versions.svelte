<script lang="ts">
  import type { Snippet } from "svelte";
  import Empty from "../../components/Empty.svelte";
  import Loaded from "../../components/Loaded.svelte";
  import { api } from "../../lib/bindings";
  import { firstClick } from "../../lib/clicks";
  import { save } from "../../lib/feedback.svelte";
  import { query } from "../../lib/query.svelte";
  import { chars, moment } from "../../lib/words";

  const { book, chapter, hash, lead }: { book: string; chapter: string; hash: string; lead: Snippet } =
    $props();
  const COPY = "copy:";
  const AUTHORS = { model: "模型写的", author: "你写的", outside: "在别处写的" };
  const revisions = query(["chapters"], api.revisions, () => [book, chapter]);
  let picked: string | undefined = $state();
  const id = $derived(picked ?? revisions.value?.[0]?.id);
  const changes = query(["chapters"], api.changesSince, () => (id ? [book, chapter, id] : undefined));

  let pane: HTMLElement | undefined = $state();
  let shown = 0;
  let isRestoring = $state(false);

  $effect(() => {
    if (changes.value) showChange(0);
  });

  function showChange(nth: number): void {
    const all = pane?.querySelectorAll(".first") ?? [];
    shown = nth % Math.max(all.length, 1);
    all[shown]?.scrollIntoView({ block: "center" });
  }

  function discard(id: string): void {
    picked = undefined;
    void save(api.discardCopy(book, chapter, id), ["chapters", "records"], "副本已移到回收站");
  }

  async function restore(id: string): Promise<void> {
    isRestoring = true;
    await save(
      api.restoreRevision(book, chapter, hash, id),
      ["chapters"],
      "已恢复；刚才的版本也留在了历史里",
    );
    [picked, isRestoring] = [undefined, false];
  }
</script>

<div class="row">
  {@render lead()}
  <span class="grow"></span>
  {#if id}
    <button class="quiet" onclick={() => showChange(shown + 1)}>下一处改动</button>
    {#if id.startsWith(COPY)}<button onclick={() => discard(id)}>把这份副本移到回收站</button>{/if}
    <button disabled={isRestoring} onclick={firstClick(() => restore(id))}>恢复到这个版本</button>
  {/if}
</div>
<Loaded from={revisions}>
  {#snippet children(all)}
    {#if id}
      <p class="muted">从选中的版本到现在：<del>删去的</del> <ins>加上的</ins></p>
      <div class="columns">
        <!-- svelte-ignore a11y_no_noninteractive_tabindex (it scrolls, so the keyboard must reach it) -->
        <section class="card scroll prose changes" tabindex="0" aria-label="改动" bind:this={pane}>
          <Loaded from={changes} doing="正在比较">
            {#snippet children(parts)}
              {#each parts as { kind, text }, at (at)}
                {const first = $derived((parts[at - 1]?.kind ?? "same") === "same")}
                {#if kind === "same"}{text}{:else}<svelte:element
                    this={kind === "added" ? "ins" : "del"}
                    class={{ first }}
                  >
                    {text}
                  </svelte:element>{/if}
              {/each}
            {/snippet}
          </Loaded>
        </section>
        <ul class="card flush versions">
          {#each all as revision (revision.id)}
            <li>
              <button
                class="plain line"
                aria-current={revision.id === id}
                onclick={() => (picked = revision.id)}
              >
                <span>
                  <span class={{ picked: revision.id === id }}>
                    {AUTHORS[revision.by ?? "outside"]}，{chars(revision.wordCount)}
                  </span><br />
                  <span class="muted">{revision.note}<br />{moment(revision.keptAt)}</span>
                </span>
              </button>
            </li>
          {/each}
        </ul>
      </div>
    {:else}
      <Empty title="还没有旧版本" text="每次你或模型通过墨线修改这一章，改之前的样子都会留在这里。" />
    {/if}
  {/snippet}
</Loaded>

<style>
  .changes {
    padding: 22px 30px;
    white-space: pre-wrap;
  }

  .versions.card {
    overflow-y: auto;
  }

  .picked {
    font-weight: 600;
  }
</style>
