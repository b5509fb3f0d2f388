<script lang="ts">
  import { app } from "../lib/app.svelte";
  import { api, type Shelf } from "../lib/bindings";
  import { chooseLibrary } from "../lib/library";
  import { query } from "../lib/query.svelte";
  import { GROUPS, PARENTS } from "../lib/views";
  import Sources from "./Sources.svelte";

  const { shelf, book }: { shelf?: Shelf; book?: string | null } = $props();
  const sidecar = query(["sidecar"], api.sidecar);
  const clients = $derived(sidecar.value?.clients.length);
  const unseen = query(["changes", "chapters", "records"], api.unseenCount, () =>
    book ? [book] : undefined,
  );
  let isChoosingSources = $state(false);
</script>

<nav class="stack" aria-label="写作助手功能">
  <p class="brand"><span>墨线</span><span class="muted">写作助手功能</span></p>
  {#if shelf?.books.length}
    <select
      aria-label="当前的书"
      title={book}
      value={book}
      onchange={(event) => app.openBook(event.currentTarget.value)}
    >
      {#each shelf.books as name (name)}<option>{name}</option>{/each}
    </select>
  {/if}
  {#each GROUPS as group, at (at)}
    <ul>
      {#each group as [view, label] (view)}
        <li>
          <button
            class="plain row"
            aria-current={(PARENTS[app.view] ?? app.view) === view ? "page" : undefined}
            onclick={() => app.go(view)}
          >
            <span class="grow">{label}</span>
            {#if view === "changes" && unseen.value}<span class="tag accent unseen" title="还没看过的改动">
                {unseen.value}
              </span>{/if}
            {#if view === "connect" && clients}<span class="tag">{clients} 个</span>{/if}
          </button>
        </li>
      {/each}
    </ul>
  {/each}
  <span class="grow"></span>
  {#if shelf}
    <button class="quiet" onclick={() => (isChoosingSources = true)}>哪些是正文</button>
  {/if}
  <div class="library row">
    <span class="muted clip grow" title={shelf?.root}>{shelf?.root.split(/[\\/]/).pop() ?? "没有书库"}</span>
    <button class="quiet" onclick={chooseLibrary}>换书库</button>
  </div>
</nav>
{#if isChoosingSources}<Sources {book} onclose={() => (isChoosingSources = false)} />{/if}

<style>
  nav {
    grid-row: span 2;
    gap: 10px;
    padding: 18px 12px 10px;
    overflow: hidden auto;
    border-right: 1px solid var(--line);
    background: var(--side);
  }

  .brand {
    display: flex;
    align-items: baseline;
    gap: 8px;
    padding: 0 10px 4px;
  }

  .brand :first-child {
    border-bottom: 2px solid var(--accent);
    font: 600 22px/1.4 var(--serif);
  }

  ul + ul {
    padding-top: 10px;
    border-top: 1px solid var(--line);
  }

  li button {
    width: 100%;
    padding: clamp(4px, 0.8vh, 7px) 10px;
  }

  li button[aria-current] {
    background-color: var(--card);
    box-shadow: inset 3px 0 var(--accent);
    font-weight: 600;
  }

  .library {
    padding-left: 10px;
  }
</style>
