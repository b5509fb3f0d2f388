<script lang="ts">
  import Header from "../../components/Header.svelte";
  import { settled } from "../../lib/typing.svelte";
  import ChangeBrowser from "./ChangeBrowser.svelte";

  const { book }: { book: string } = $props();
  let typed = $state("");
  const chapter = settled(() => typed.trim(), 400);
</script>

<Header title="改动" />
<ChangeBrowser {book} chapter={chapter() || null}>
  {#snippet lead()}
    <input
      class="range"
      type="search"
      aria-label="只看哪一章"
      placeholder="全书，或章号"
      bind:value={typed}
    />
  {/snippet}
</ChangeBrowser>
