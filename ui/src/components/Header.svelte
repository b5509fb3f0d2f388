<script lang="ts">
  import type { Snippet } from "svelte";

  const { title, about, children }: { title: string; about?: string; children?: Snippet } = $props();
</script>

<header class="stack tight">
  <div class="row">
    <h1 class="grow clip" {title}>{title}</h1>
    {@render children?.()}
  </div>
  {#if about}<p class="muted">{about}</p>{/if}
</header>
