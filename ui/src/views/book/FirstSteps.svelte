<!-- The ways to reach a model, until one has been used. -->
<script lang="ts">
  import { app } from "../../lib/app.svelte";
  import { api, type ChangeFilter } from "../../lib/bindings";
  import { query } from "../../lib/query.svelte";

  const { book }: { book: string } = $props();
  const BY_A_MODEL: ChangeFilter = { chapter: null, by: "model" };
  const calls = query(["calls"], api.recentCalls);
  const latest = query(["changes"], api.changes, () => [book, BY_A_MODEL, false, 0, 1]);
  // The sample's chapters are a model's too, but came through no client.
  const hasNoClient = $derived(latest.value?.changes.every(({ client }) => !client));
</script>

{#if calls.value?.length === 0 && hasNoClient}
  <section class="row" aria-label="和模型一起写">
    <p class="grow muted">
      和模型一起写：豆包、DeepSeek 这类聊天页面，复制粘贴就行；电脑上的智能体可以直接连上。
    </p>
    <button onclick={() => app.go("writing")}>用聊天页面写</button>
    <button onclick={() => app.go("connect")}>去连接</button>
  </section>
{/if}
