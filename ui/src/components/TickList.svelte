<!-- A long list of things to tick. A row stays where it first stood, so that the next click lands as aimed. -->
<script lang="ts" module>
  export interface TickRow {
    key: string;
    label: string;
    note: string;
    on: boolean;
    tag?: string;
  }
</script>

<script lang="ts" generics="Row extends TickRow">
  import type { Snippet } from "svelte";
  import { VList } from "virtua/svelte";

  interface Props {
    rows: Row[];
    ontick: (key: string, on: boolean) => unknown;
    /** Shown in place of a row's label. */
    shown?: Snippet<[Row]>;
  }

  const { rows, ontick, shown }: Props = $props();
  // eslint-disable-next-line svelte/prefer-svelte-reactivity -- only `ordered` reads it, as it fills it
  const places = new Map<string, number>();
  const ordered = $derived.by(() => {
    for (const { key } of rows) places.set(key, places.get(key) ?? places.size);
    const placeOf = (row: TickRow): number => places.get(row.key) ?? 0;
    return [...rows].sort((a, b) => placeOf(a) - placeOf(b));
  });

  /** The box shows what the engine says, so a change that fails leaves it as it was. */
  function onclick(event: MouseEvent, row: TickRow): void {
    event.preventDefault();
    if (event.detail <= 1) setTimeout(() => ontick(row.key, !row.on));
  }
</script>

<VList data={ordered} getKey={(row) => row.key}>
  {#snippet children(row)}
    <label class="line">
      <input type="checkbox" checked={row.on} onclick={(event) => onclick(event, row)} />
      <span class="grow">
        <span class="clip">
          {#if shown}{@render shown(row)}{:else}{row.label}{/if}
        </span>
        <span class="muted clip">{row.note}</span>
      </span>
      {#if row.tag}<span class="tag accent">{row.tag}</span>{/if}
    </label>
  {/snippet}
</VList>

<style>
  .clip {
    display: block;
  }
</style>
