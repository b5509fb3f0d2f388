<!-- Everything that cleaning takes out, each in its line, with a tick that the author can clear. -->
<script lang="ts">
  import { VList } from "virtua/svelte";
  import Dialog from "../../components/Dialog.svelte";
  import type { Removal, RemovalPlace } from "../../lib/bindings";

  interface Props {
    removals: Removal[];
    keep: number[];
    onchange: (keep: number[]) => void;
    onclose: () => void;
  }

  /** Without a place, it heads all those of its removal. */
  interface Row {
    removal: Removal;
    place?: RemovalPlace;
    /** Those that its tick stands for. */
    places: RemovalPlace[];
  }

  const { removals, keep, onchange, onclose }: Props = $props();
  const kept = $derived(new Set(keep));
  const rows = $derived(removals.flatMap(rowsOf));

  function rowsOf(removal: Removal): Row[] {
    const members = removal.places.map((place) => ({ removal, place, places: [place] }));
    return members.length > 1 ? [{ removal, places: removal.places }, ...members] : members;
  }

  function tick(places: RemovalPlace[], isRemoved: boolean): void {
    const ids = new Set(places.map((place) => place.id));
    const others = keep.filter((id) => !ids.has(id));
    onchange(isRemoved ? others : [...others, ...ids]);
  }
</script>

<Dialog title="要去掉的文字" cancel="完成" {onclose}>
  <p class="muted">划掉的字不会进书里。是正文的，去掉前面的勾就会留下。</p>
  <div class="card flush rows">
    <VList data={rows}>
      {#snippet children({ removal, place, places })}
        <label class={["line", { member: place && removal.places.length > 1 }]}>
          <input
            type="checkbox"
            checked={!places.some(({ id }) => kept.has(id))}
            onchange={(event) => tick(places, event.currentTarget.checked)}
          />
          {#if place}
            <span class="grow">
              <span class="muted">第 {place.line} 行 · {removal.reason}</span>
              <span class="text">
                {place.before}{#if !kept.has(place.id)}<del>
                    {place.text}
                  </del>{:else}{place.text}{/if}{place.after}
              </span>
            </span>
          {:else}
            <strong>{removal.reason}，以下 {places.length} 处</strong>
          {/if}
        </label>
      {/snippet}
    </VList>
  </div>
</Dialog>

<style>
  .rows {
    height: 56vh;
  }

  .member {
    padding-left: 36px;
  }

  .text {
    display: block;
    font-family: var(--serif);
    overflow-wrap: anywhere;
  }

  del {
    background: var(--wash);
    color: var(--accent);
  }
</style>
