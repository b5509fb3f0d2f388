<script lang="ts" generics="T">
  import type { Snippet } from "svelte";
  import type { Resource } from "../lib/resource.svelte";
  import Empty from "./Empty.svelte";

  const {
    from,
    doing = "正在读取",
    children,
  }: { from: Resource<T>; doing?: string; children: Snippet<[T]> } = $props();
</script>

{#if from.error}
  <Empty title="没能打开" text={from.error.message}><button onclick={from.retry}>再试一次</button></Empty>
{:else if from.value !== undefined}
  {@render children(from.value)}
{:else}
  <div class="stack tight waiting">
    <p class="muted">{doing}…</p>
    <progress aria-label={doing}></progress>
  </div>
{/if}

<style>
  /* It appears late, so that quick loads do not flash. */
  .waiting {
    width: 200px;
    margin: 40px auto;
    text-align: center;
    animation: appear 0.25s step-end;
  }

  @keyframes appear {
    from {
      visibility: hidden;
    }
  }
</style>
