<script lang="ts">
  import { app } from "../../lib/app.svelte";
  import type { MarkedHunk } from "../../lib/bindings";
  import { firstClick } from "../../lib/clicks";

  interface Props {
    hunk: MarkedHunk;
    /** The keys act on this one. */
    isCurrent: boolean;
    onpoint: () => void;
    /** Each is absent where it cannot be done. */
    onkeep?: () => unknown;
    onundo?: () => unknown;
    /** It is shown outside its chapter, and so offers the way there. */
    leadsToChapter: boolean;
  }

  const { hunk, isCurrent, onpoint, onkeep, onundo, leadsToChapter }: Props = $props();
  const { n, subject, chapter, stretches, decision } = $derived(hunk);
  const TAGS: Record<string, string> = { same: "span", added: "ins", removed: "del" };
</script>

<li
  class={["card", { current: isCurrent }]}
  aria-current={isCurrent}
  onclickcapture={onpoint}
  {@attach (card) => void (isCurrent && card.scrollIntoView({ block: "nearest" }))}
>
  <div class="row">
    <span class="muted grow clip" title={subject}>{subject}</span>
    {#if chapter && leadsToChapter}
      <button class="quiet" onclick={() => app.openChapter(chapter, { from: "changes" })}>打开</button>
    {/if}
    {#if decision}<span class="tag">{decision === "kept" ? "已保留" : "已撤回"}</span>{/if}
    {#if onkeep}<button aria-label="保留第 {n} 处" onclick={firstClick(onkeep)}>保留</button>{/if}
    {#if onundo}<button aria-label="撤回第 {n} 处" onclick={firstClick(onundo)}>撤回</button>{/if}
  </div>
  <p class="prose">
    {#each stretches as { kind, text }, at (at)}<svelte:element this={TAGS[kind]}>
        {text}
      </svelte:element>{/each}
  </p>
</li>

<style>
  li.card {
    padding: 8px 10px 10px 16px;
  }

  li.current {
    border-color: var(--accent);
    box-shadow: inset 3px 0 var(--accent);
  }

  .row {
    min-height: 29px;
    gap: 6px;
  }

  button {
    padding-block: 2px;
  }

  p {
    white-space: pre-wrap;
  }
</style>
