<!-- What is amiss with the open book, for as long as it is; and news, until the author goes elsewhere. -->
<script lang="ts">
  import { listen } from "@tauri-apps/api/event";
  import { untrack } from "svelte";
  import { SvelteMap, SvelteSet } from "svelte/reactivity";
  import { app } from "../lib/app.svelte";
  import { api } from "../lib/bindings";
  import { query } from "../lib/query.svelte";

  /** News younger than this comes of the step that led to the new view. */
  const FRESH_MS = 2000;

  const { root, book }: { root?: string; book?: string | null } = $props();
  const lasting = query(["chapters", "records", "scope", "settings"], api.lastingWarnings, () =>
    book ? [book] : undefined,
  );
  const place = $derived(`${root}/${book}`);
  /** By its text: when it was first heard, and the book that the command was about. */
  const news = new SvelteMap<string, { heard: number; about: string | null }>();
  const dismissed = new SvelteSet<string>();
  const current = $derived([
    ...[...news]
      .filter(([, { about }]) => about === null || about === book)
      .map(([text]) => text)
      .toReversed(),
    ...(lasting.value ?? []),
  ]);
  const [shown, ...waiting] = $derived(current.filter((text) => !dismissed.has(text)));

  void listen<[string | null, string[]]>("warned", ({ payload: [about, texts] }) => {
    for (const text of texts) news.set(text, news.get(text) ?? { heard: Date.now(), about });
  });

  $effect(() => {
    void [place, app.view, app.chapter];
    untrack(() => {
      for (const [text, { heard }] of news) if (Date.now() - heard > FRESH_MS) news.delete(text);
    });
  });
  // What has ended is told again if it comes back.
  $effect(() => {
    for (const text of dismissed) if (!current.includes(text)) dismissed.delete(text);
  });
</script>

{#if shown}
  <p class="note row warning" role="status">
    <span class="grow">{shown}</span>
    {#if waiting.length}<span class="muted">还有 {waiting.length} 条</span>{/if}
    <button onmousedown={(event) => event.preventDefault()} onclick={() => dismissed.add(shown)}>
      知道了
    </button>
  </p>
{/if}
