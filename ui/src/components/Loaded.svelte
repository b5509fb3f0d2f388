<script lang="ts" generics="T">
  import type { Snippet } from "svelte";
  import type { Query } from "../lib/query.svelte";
  import Empty from "./Empty.svelte";
  import Waiting from "./Waiting.svelte";

  const {
    from,
    doing = "正在读取",
    children,
  }: { from: Query<T>; doing?: string; children: Snippet<[T]> } = $props();
</script>

{#if from.error}
  <Empty title="没能打开" text={from.error.message}><button onclick={from.retry}>再试一次</button></Empty>
{:else if from.value !== undefined}
  {@render children(from.value)}
{:else}
  <div class="room"><Waiting {doing} /></div>
{/if}

<style>
  .room {
    margin: 40px 0;
  }
</style>
