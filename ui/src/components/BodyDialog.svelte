<!-- Where a chapter's body begins and ends, for the author to correct. -->
<script lang="ts">
  import { untrack } from "svelte";
  import { api, type Review } from "../lib/bindings";
  import { save } from "../lib/feedback.svelte";
  import Dialog from "./Dialog.svelte";

  interface Props {
    book: string;
    chapter: string;
    text: string;
    review: Review;
    onclose: () => void;
  }

  const SHOWN_CHARS = 28;

  const { book, chapter, text, review, onclose }: Props = $props();
  const opened = untrack(() => ({ text, notes: new Set(review.noteLines) }));
  const lines = opened.text
    .split("\n")
    .map((line, at) => ({ number: at + 1, words: [...line.trim()].slice(0, SHOWN_CHARS).join("") }))
    .filter(({ words }) => words);
  const body = lines.filter(({ number, words }) => !opened.notes.has(number) && !words.startsWith("#"));
  let first = $state(body.at(0)?.number ?? 1);
  let last = $state(body.at(-1)?.number ?? 1);

  async function remember(span: [number, number] | null): Promise<void> {
    const done = await save(api.setBody(book, chapter, opened.text, span), ["chapters"], "记住了");
    if (done !== undefined) onclose();
  }
</script>

{#snippet options()}
  {#each lines as { number, words } (number)}<option value={number}>{words}</option>{/each}
{/snippet}

<Dialog title="正文从哪里到哪里？" confirm="确定" onconfirm={() => remember([first, last])} {onclose}>
  <p class="muted">在这之前和之后的算备注：留在文件里，不计字数，不参与判定，也不导出。文件不会被改动。</p>
  <label class="field">正文的第一行<select bind:value={first}>{@render options()}</select></label>
  <label class="field">正文的最后一行<select bind:value={last}>{@render options()}</select></label>
  {#if review.isMarkedOut}
    <button type="button" class="quiet" onclick={() => remember(null)}>改回让墨线判断</button>
  {/if}
</Dialog>
