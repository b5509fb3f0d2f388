<script lang="ts">
  import RestoreDialog from "./RestoreDialog.svelte";

  const { isPrimary }: { isPrimary: boolean } = $props();
  let isOpen = $state(false);
</script>

<button class={{ primary: isPrimary }} onclick={() => (isOpen = true)}>从备份恢复</button>
{#if isOpen}<RestoreDialog onclose={() => (isOpen = false)} />{/if}
