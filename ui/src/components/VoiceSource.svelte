<!-- Chooses another book whose voice a book goes by. -->
<script lang="ts">
  import { api } from "../lib/bindings";
  import { query } from "../lib/query.svelte";

  interface Props {
    /** Absent for a book that does not exist yet. */
    book?: string;
    lender: string | null;
    onchange: (lender: string | null) => unknown;
  }

  const { book, lender, onchange }: Props = $props();
  const shelf = query(["chapters"], api.shelf);
  const others = $derived(shelf.value?.books.filter((name) => name !== book) ?? []);
</script>

{#if others.length || lender}
  <label class="field">
    文风
    <select value={lender ?? ""} onchange={(event) => onchange(event.currentTarget.value || null)}>
      <option value="">以这本书自己的章为准</option>
      {#each new Set(lender ? [lender, ...others].sort() : others) as name (name)}
        <option value={name}>沿用《{name}》的文风</option>
      {/each}
    </select>
  </label>
{/if}
