<script lang="ts">
  import Loaded from "../../components/Loaded.svelte";
  import NewBook from "../../components/NewBook.svelte";
  import { app } from "../../lib/app.svelte";
  import { api } from "../../lib/bindings";
  import { query } from "../../lib/query.svelte";
  import { chars } from "../../lib/words";

  const { open }: { open: string } = $props();
  const books = query(["chapters", "scope"], api.bookStates);
</script>

<div class="row">
  <h2 class="grow">书库里的书</h2>
  <NewBook />
</div>
<Loaded from={books}>
  {#snippet children(rows)}
    <ul>
      {#each rows as [{ name, chapters, wordCount }, state] (name)}
        <li>
          <button class={["plain card", { open: name === open }]} onclick={() => app.openBook(name)}>
            <span class="row">
              <span class="clip grow prose">{name}</span>{#if name === open}<span class="tag">
                  正在看
                </span>{/if}
            </span>
            <span class="muted">{chapters} 章，{chars(wordCount)}<br />{state}</span>
          </button>
        </li>
      {/each}
    </ul>
  {/snippet}
</Loaded>

<style>
  ul {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(290px, 1fr));
    gap: 12px;
  }

  button.card {
    width: 100%;
    height: 100%;
    padding: 10px 16px;
    border: 1px solid var(--line);
    background-color: var(--card);
  }

  button.open {
    border-color: var(--edge);
  }
</style>
