<!-- Chapters whose files went with another program, of which Inkline still has a version. -->
<script lang="ts">
  import { api, type GoneRow } from "../../lib/bindings";
  import { firstClick } from "../../lib/clicks";
  import { save } from "../../lib/feedback.svelte";
  import { query } from "../../lib/query.svelte";
  import { chars, moment } from "../../lib/words";

  const { book }: { book: string } = $props();
  const gone = query(["chapters"], api.goneChapters, () => [book]);

  function bringBack({ id, revision }: GoneRow): void {
    void save(api.bringBack(book, id, revision.id), ["chapters"], "已找回墨线最后保存的版本");
  }
</script>

{#if gone.value?.length}
  <h2>在别处删掉或换掉的章</h2>
  <ul class="card flush">
    {#each gone.value as row (row.id)}
      <li class="line">
        <span class="clip grow prose">{row.file}</span>
        <span class="muted figure">{chars(row.revision.wordCount)} · {moment(row.leftAt)}</span>
        <button onclick={firstClick(() => bringBack(row))}>找回</button>
      </li>
    {/each}
  </ul>
{/if}
