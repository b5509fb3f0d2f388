<!-- What the author should know of a draft that they are typing in. -->
<script lang="ts">
  import type { Draft } from "./draft.svelte";

  const { draft }: { draft: Draft } = $props();
</script>

{#if draft.problem && !draft.isHomeless}
  <p class="note" role="alert">{draft.isUnsaved ? "你写的还在，但没能保存：" : ""}{draft.problem.message}</p>
{/if}
{#if draft.hasBoth}
  <p class="note row" role="status">
    <span class="grow">你正在改的地方，别处也改了。两种写法都留着，你的在前；请删去不要的。</span>
    <button
      type="button"
      onmousedown={(event) => event.preventDefault()}
      onclick={() => (draft.hasBoth = false)}
    >
      知道了
    </button>
  </p>
{/if}
