<script lang="ts">
  import type { ListedChange } from "../../lib/bindings";
  import { shortMoment, sittings } from "./sittings";

  interface Props {
    changes: ListedChange[];
    picked: string | undefined;
    onpick: (id: string) => void;
  }

  const { changes, picked, onpick }: Props = $props();
</script>

<ul class="card flush grow list" aria-label="改动列表">
  {#each sittings(changes) as sitting (sitting.changes.at(-1)?.id)}
    <li>
      <h2 class="row">
        <span class="grow clip" title={sitting.maker}>{sitting.maker}</span>
        <span class="muted figure">{shortMoment(sitting.at)}</span>
      </h2>
      {#each sitting.changes as { id, summary, unseen, undone } (id)}
        {const isPicked = $derived(id === picked)}
        <button
          class={["plain line", { unseen }]}
          aria-current={isPicked}
          onclick={() => onpick(id)}
          {@attach (line) => void (isPicked && line.scrollIntoView({ block: "nearest" }))}
        >
          <span class="grow summary">{summary}</span>
          {#if unseen}<span class="tag accent">没看过</span>{/if}
          {#if undone}<span class="tag">已撤回</span>{/if}
        </button>
      {/each}
    </li>
  {/each}
</ul>

<style>
  .list.card {
    overflow-y: auto;
  }

  h2 {
    position: sticky;
    top: 0;
    padding: 4px 12px;
    border-bottom: 1px solid var(--line);
    background: var(--shade);
    font-size: 13.5px;
  }

  h2 .muted {
    font-size: 12px;
    font-weight: 400;
  }

  button.line {
    gap: 6px;
    padding: 6px 12px;
    scroll-margin-top: 32px;
    font-size: 14px;
    line-height: 1.5;
  }

  button[aria-current="true"] {
    box-shadow: inset 3px 0 var(--accent);
  }

  .summary {
    overflow-wrap: anywhere;
  }
</style>
