<script lang="ts">
  const { notes }: { notes: string[] } = $props();
</script>

{#each notes as note, at (at)}<p class="note">{note}</p>{/each}
