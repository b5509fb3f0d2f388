<script lang="ts">
  import { placesOf } from "../lib/highlight";

  const { text, words }: { text: string; words: string[] } = $props();
  const places = $derived(placesOf(words, text));
</script>

{text.slice(0, places[0]?.[0])}{#each places as [from, to], at (from)}<mark>
    {text.slice(from, to)}
  </mark>{text.slice(to, places[at + 1]?.[0])}{/each}
