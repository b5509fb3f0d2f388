<!-- What an answer would do to the book, with all of it that would be left out. -->
<script lang="ts">
  import type { AnswerPreview } from "../../lib/bindings";
  import { firstClick } from "../../lib/clicks";
  import { exactChars } from "../../lib/words";

  interface Props {
    preview: AnswerPreview;
    restored: number[];
    /** It is of what the boxes hold now. */
    isCurrent: boolean;
    onsave: () => unknown;
    onmore: (continuation: string) => void;
  }

  let { preview, restored = $bindable(), isCurrent, onsave, onmore }: Props = $props();
  const { deed, notice, continuation, title, prose, wordCount, rewrites, lines, leftOut, unread } =
    $derived(preview);

  function restore(n: number, on: boolean): void {
    restored = on ? [...restored, n] : restored.filter((other) => other !== n);
  }
</script>

<div class="row">
  <h2 class="grow clip">{title ?? "模型的回答"}</h2>
  {#if prose}<span class="muted figure">{exactChars(wordCount)}</span>{/if}
  {#if deed}<button class="primary" disabled={!isCurrent} onclick={firstClick(onsave)}>{deed}</button>{/if}
</div>
{#if notice}
  <p class="note row" role="status">
    <span class="grow">{notice}</span>
    {#if continuation}<button onclick={() => onmore(continuation)}>请它接着写</button>{/if}
  </p>
{/if}
<!-- svelte-ignore a11y_no_noninteractive_tabindex (it scrolls, so the keyboard must reach it) -->
<div class="stack scroll grow parts" tabindex="0" role="group" aria-label="回答的各部分">
  {#if unread.length}
    <section class="card stack tight" aria-label="用不上的">
      <h3 class="accent">用不上的（保存后也留在这一页）</h3>
      {#each unread as { text, why }, at (at)}
        <p class="words">{text}</p>
        <p class="muted">{why}</p>
      {/each}
    </section>
  {/if}
  {#if leftOut.length}
    <section class="card stack tight" aria-label="不会存进书里的">
      <h3>不会存进书里的</h3>
      {#each leftOut as { n, text, why, mayBeProse } (n)}
        <div class="row">
          <details class="grow">
            <summary class="clip"><span class="tag">{why}</span> {text}</summary>
            <p class="words muted">{text}</p>
          </details>
          {#if mayBeProse}
            <label class="row muted figure">
              <input
                type="checkbox"
                checked={restored.includes(n)}
                onchange={(event) => restore(n, event.currentTarget.checked)}
              />这是正文
            </label>
          {/if}
        </div>
      {/each}
    </section>
  {/if}
  {#each rewrites as [old, rewritten], at (at)}
    <p class="card prose words"><del>{old}</del><ins>{rewritten}</ins></p>
  {/each}
  {#if prose}
    <article class="card prose" aria-label="正文">
      {#each prose.split("\n") as paragraph, at (at)}<p>{paragraph}</p>{/each}
    </article>
  {/if}
  {#if lines.length}
    <section class="card stack tight" aria-label="要记下的">
      <h3>要记下的</h3>
      {#each lines as line, at (at)}<p class="words">{line}</p>{/each}
    </section>
  {/if}
</div>

<style>
  .parts {
    gap: 8px;
    padding-bottom: 10px;
  }

  .card {
    padding: 10px 16px;
  }

  .words {
    white-space: pre-wrap;
  }

  .words:not(.prose),
  summary {
    font-size: 14px;
  }

  summary {
    cursor: pointer;
  }

  label {
    align-self: flex-start;
  }

  article p {
    text-indent: 2em;
  }
</style>
