<script lang="ts">
  import type { Snippet } from "svelte";

  const { title, text, children }: { title: string; text: string; children?: Snippet } = $props();
</script>

<div class="stack empty">
  <h2>{title}</h2>
  <p class="muted">{text}</p>
  {#if children}<div class="row">{@render children()}</div>{/if}
</div>

<style>
  .empty {
    align-items: center;
    gap: 8px;
    max-width: 560px;
    margin: auto;
    padding: 28px 12px;
    text-align: center;
  }

  h2 {
    font: 600 18px var(--serif);
  }
</style>
