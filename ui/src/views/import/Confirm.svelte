<!-- The button that starts an import, and its progress. -->
<script lang="ts">
  import { listen } from "@tauri-apps/api/event";
  import { app } from "../../lib/app.svelte";
  import type { Consent, Placement } from "../../lib/bindings";
  import { save } from "../../lib/feedback.svelte";
  import { FATES } from "../../lib/words";

  interface Props {
    placements: (Placement | null)[];
    /** The preview is out of date. */
    waiting: boolean;
    /** Resolves to the book to open. */
    run: (consent: Consent) => Promise<string | undefined>;
  }

  const { placements, waiting, run }: Props = $props();
  const countOf = (fate: Placement["fate"]): number =>
    placements.filter((place) => place?.fate === fate).length;
  let revise = $state(false);
  const changed = $derived(countOf("changed") + countOf("mergeable"));
  const held = $derived(
    placements.flatMap((place) =>
      place && ["blocked", "contested", "published"].includes(place.fate) ? [place] : [],
    ),
  );
  let ticked: string[] = $state([]);
  const overwrite = $derived(held.map(({ file }) => file).filter((file) => ticked.includes(file)));
  const count = $derived(
    countOf("new") + countOf("inserted") + countOf("renumbered") + (revise ? changed : 0) + overwrite.length,
  );
  let progress: [number, number] | undefined = $state();

  async function start(): Promise<void> {
    progress = [0, count];
    const stop = await listen<[number, number]>("progress", ({ payload }) => (progress &&= payload));
    const book = await save(run({ revise, overwrite }), ["chapters"], "已导入。接下来选一下基线");
    stop();
    progress = undefined;
    if (!book) return;
    app.dropped = null;
    app.openBook(book, "scope");
  }
</script>

{#if progress}
  <label class="field muted">
    正在写入 {progress[0]} / {progress[1]}<progress value={progress[0]} max={progress[1]}></progress>
  </label>
{:else}
  {#if changed}
    <label class="row">
      <input type="checkbox" bind:checked={revise} />
      <span>
        用原稿更新不一样的 {changed} 章<br /><span class="muted">你在书里的改动会保留，旧版留在历史里</span>
      </span>
    </label>
  {/if}
  {#if held.length}
    <fieldset class="stack tight scroll held">
      <legend class="muted">这 {held.length} 章要勾选了才照原稿写</legend>
      {#each held as { file, fate }, at (at)}
        <label class="row">
          <input type="checkbox" value={file} bind:group={ticked} />
          <span>{file.replace(/\.\w+$/, "")}<br /><span class="muted">{FATES[fate]}</span></span>
        </label>
      {/each}
    </fieldset>
  {/if}
  <button class="primary" disabled={waiting || count === 0} onclick={start}>
    {count ? `导入 ${count} 篇` : "没有新的章可以导入"}
  </button>
{/if}

<style>
  .held {
    flex: none;
    max-height: 24vh;
    margin: 0;
    padding: 0;
    border: none;
  }
</style>
