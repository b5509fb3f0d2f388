<!-- A text with its verdict above and its findings in the margin. -->
<script lang="ts">
  import { api, type Underline } from "../lib/bindings";
  import { editing } from "../lib/editing.svelte";
  import { copy, save } from "../lib/feedback.svelte";
  import { query } from "../lib/query.svelte";
  import { settled } from "../lib/typing.svelte";
  import BodyDialog from "./BodyDialog.svelte";
  import Editor from "./Editor.svelte";
  import Empty from "./Empty.svelte";
  import Loaded from "./Loaded.svelte";
  import Strays from "./Strays.svelte";
  import Verdict from "./Verdict.svelte";

  interface Props {
    book: string;
    /** The chapter that the text is, or stands in for. */
    chapter?: string;
    text: string;
    editable: boolean;
    hint?: string;
    line?: number;
    found?: string[];
    onchange: (text: string) => void;
  }

  const { book, chapter, text, editable, hint, line, found, onchange }: Props = $props();
  const paused = settled(() => text, 500);
  const result = query(
    ["chapters", "scope", "records", "settings"],
    async (book: string, text: string, chapter: string | null) => ({
      text,
      review: await api.reviewText(book, text, chapter),
    }),
    () => [book, paused(), chapter ?? null],
    { keepsLast: true },
  );
  const review = $derived(result.value?.review);
  const marks = $derived(
    result.value && {
      text: result.value.text,
      underlines: result.value.review.marks,
      passages: result.value.review.check.drift.passages,
      modelsLines: editing.shadesModels ? result.value.review.modelsLines : [],
      noteLines: result.value.review.noteLines,
    },
  );
  let editor: Editor | undefined = $state();
  let isMarkingBody = $state(false);
  /** It is kept after the place is dismissed or mended, so that stepping goes on from there. */
  let current: Underline | undefined = $state.raw();

  $effect(() => {
    if (line) editor?.showLine(line);
  });

  export function cursorLine(): number | undefined {
    return editor?.cursorLine();
  }

  export function find(): void {
    editor?.find();
  }

  function pick(mark: Underline | undefined): void {
    current = mark;
    if (mark) editor?.showLine(mark.line, mark.from);
  }

  function step(by: number): void {
    const all = review?.marks ?? [];
    const at = all.findIndex((mark) => mark.id === current?.id);
    const { line, from } = current ?? { line: 0, from: 0 };
    const before = all.filter((mark) => (mark.line - line || mark.from - from) < 0).length;
    const next = at < 0 ? before + Math.min(by, 0) : at + by;
    pick(all.at(next % all.length));
  }

  function onkeydown(event: KeyboardEvent): void {
    const by =
      event.key === "F8" ? (event.shiftKey ? -1 : 1) : editable ? undefined : { j: 1, k: -1 }[event.key];
    const isElsewhere =
      event.ctrlKey || event.target instanceof HTMLInputElement || document.querySelector("dialog");
    if (by && !isElsewhere) step(by);
  }

  function keepKeyboard(event: MouseEvent): void {
    if (editable && (event.target as Element).closest("button")) event.preventDefault();
  }

  function dismiss(of: string, ids: string[], on = true): void {
    const undo = on ? () => dismiss(of, ids, false) : undefined;
    void save(api.setDismissed(book, of, ids, on), ["chapters"], on ? "以后不再提示" : "已恢复提示", undo);
  }
</script>

<svelte:window {onkeydown} />

{#if review?.check.wordCount && !editing.isFullWindow}<Verdict
    drift={review.check.drift}
    warnings={review.warnings}
  />{/if}
<div class={["columns", { alone: editing.isFullWindow }]}>
  <Editor
    bind:this={editor}
    label="正文"
    {text}
    {editable}
    {hint}
    {found}
    {marks}
    current={current?.id}
    {onchange}
    onpick={(id) => (current = review?.marks.find((mark) => mark.id === id))}
  />
  <aside class="stack" aria-label="问题" onmousedowncapture={keepKeyboard}>
    <Loaded from={result} doing="正在检查">
      {#snippet children({ review })}
        {#if review.marks.length || review.check.drift.passages.length}
          {#if review.marks.length}
            <div class="row">
              <h2 class="grow">{review.marks.length} 处可以改</h2>
              <button class="quiet" title="Shift+F8" onclick={() => step(-1)}>上一处</button>
              <button class="quiet" title="F8" onclick={() => step(1)}>下一处</button>
            </div>
          {/if}
          <ul class="stack scroll grow findings">
            <Strays drift={review.check.drift} onshow={(line) => editor?.showLine(line)} />
            {#each review.check.findings as finding (finding.key)}
              {const places = $derived(review.marks.filter((mark) => mark.key === finding.key))}
              {const here = $derived(places.find((mark) => mark.id === current?.id))}
              <li
                class={["card stack tight", { here }]}
                {@attach (card) => here && card.scrollIntoView({ block: "nearest" })}
              >
                <button
                  class="plain"
                  onclick={() => pick(places[here ? (places.indexOf(here) + 1) % places.length : 0])}
                >
                  <span class="row">
                    <strong class="grow">{finding.title}</strong>
                    <span class={["tag", { accent: finding.severity >= 3 }]}>
                      {finding.severity >= 3 ? "值得改" : "留意"}
                    </span>
                  </span>
                  <span class="muted">{here?.detail ?? finding.detail}</span>
                </button>
                {#if here}
                  <p class="advice">{here.advice}。</p>
                  {#if chapter}
                    <div class="row">
                      <button onclick={() => dismiss(chapter, [here.id])}>忽略这一处</button>
                      {#if places.length > 1}
                        <button
                          class="quiet"
                          onclick={() =>
                            dismiss(
                              chapter,
                              places.map((mark) => mark.id),
                            )}
                        >
                          都忽略
                        </button>
                      {/if}
                    </div>
                  {/if}
                {/if}
              </li>
            {/each}
          </ul>
          <button onclick={() => copy(review.request)}>复制修改清单给模型</button>
        {:else if review.check.wordCount}
          <Empty title="没有发现问题" text="你平时就有的写法，不会被当成毛病。" />
        {:else}
          <Empty title="还没有文字" text="停笔片刻，判定和问题就会出现在这里。" />
        {/if}
        {#if review.modelsLines.length}
          <label class="row muted">
            <input type="checkbox" bind:checked={editing.shadesModels} />标出模型写的段落
          </label>
        {/if}
        {#if chapter && text.trim()}
          <button class="quiet" onclick={() => (isMarkingBody = true)}>
            {review.noteLines.length ? "调整正文和备注的分界" : "把开头或结尾标为备注"}
          </button>
        {/if}
        {#if chapter && review.dismissed}
          <button class="quiet" onclick={() => dismiss(chapter, [], false)}>
            恢复已忽略的 {review.dismissed} 处
          </button>
        {/if}
      {/snippet}
    </Loaded>
  </aside>
</div>
{#if isMarkingBody && chapter && result.value}<BodyDialog
    {book}
    {chapter}
    {...result.value}
    onclose={() => (isMarkingBody = false)}
  />{/if}

<style>
  .alone {
    grid-template-columns: minmax(0, 1fr);
  }

  .alone aside {
    display: none;
  }

  aside,
  aside .row,
  .findings {
    gap: 6px;
  }

  .findings {
    margin-right: -12px;
    padding-right: 12px;
  }

  .findings :global(li.card) {
    padding: 8px 12px;
  }

  li.here {
    border-color: var(--accent);
    box-shadow: inset 3px 0 var(--accent);
  }

  .findings :global(li .plain),
  .findings :global(li .plain:hover:enabled) {
    padding: 0;
    background: none;
    line-height: 1.5;
  }

  .advice {
    font-size: 14px;
  }
</style>
