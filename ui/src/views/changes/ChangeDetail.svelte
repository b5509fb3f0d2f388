<!-- One change, hunk by hunk, with the keys that go through them. -->
<script lang="ts">
  import { onDestroy } from "svelte";
  import Loaded from "../../components/Loaded.svelte";
  import { app } from "../../lib/app.svelte";
  import { api, type Arranged, type MarkedHunk } from "../../lib/bindings";
  import { firstClick } from "../../lib/clicks";
  import { ask, copy, save } from "../../lib/feedback.svelte";
  import { query } from "../../lib/query.svelte";
  import { moment } from "../../lib/words";
  import Hunk from "./Hunk.svelte";
  import Pager from "./Pager.svelte";
  import { makerOf, shortMoment } from "./sittings";

  interface Props {
    book: string;
    id: string;
    /** Only this chapter's hunks are shown. */
    chapter: string | null;
    /** The keys have gone past its first or last hunk. */
    onleave: (by: number) => void;
  }

  const { book, id, chapter, onleave }: Props = $props();
  const PAGE = 30;
  let cursor = $state(0);
  let isBusy = false;
  let pressed = Promise.resolve();
  let isGone = false;
  const page = $derived(Math.floor(cursor / PAGE));
  const shown = query(["changes"], api.showChange, () => [book, id, chapter, page * PAGE, PAGE]);

  const canKeep = (hunk: MarkedHunk): boolean => Boolean(shown.value?.unseen && !hunk.decision);
  const canUndo = (hunk: MarkedHunk): boolean => Boolean(shown.value?.canUndo && hunk.decision !== "undone");

  onDestroy(() => (isGone = true));

  /** One at a time, so that a second press cannot act on what the first has yet to change. */
  async function act(step: () => Promise<unknown>): Promise<boolean> {
    if (isBusy) return false;
    isBusy = true;
    const outcome = await step();
    isBusy = false;
    return outcome !== undefined;
  }

  function keep(hunks: number[]): Promise<boolean> {
    return act(() => save(api.keepChange(book, id, hunks), ["changes"], "已保留"));
  }

  function takeBack(step: () => Promise<Arranged>, said: string): Promise<boolean> {
    const from = book;
    return act(async () => {
      const done = await save(step(), ["chapters", "scope", "records", "changes"], said);
      if (done && done.book !== from) app.openBook(done.book);
      return done;
    });
  }

  function undo(hunks: number[] | null): Promise<boolean> {
    return takeBack(() => api.undoChange(book, id, hunks), "已撤回。这一步记在改动的最上面，也可以撤回");
  }

  async function returnHere(summary: string): Promise<void> {
    const text = `整本书的正文、目录和资料都会回到「${summary}」刚做完时的样子。之后的改动仍有记录，这一步本身也可以撤回。`;
    if (await ask({ title: "回到这个时刻", text, yes: "让整本书回去" }))
      await takeBack(() => api.returnTo(book, id), "整本书已回到那个时刻");
  }

  function move(by: number): void {
    const next = cursor + by;
    if (next >= 0 && next < (shown.value?.total ?? 0)) cursor = next;
    else onleave(by);
  }

  /** Keys wait their turn, so that quick ones act on the hunks that they were meant for. */
  function onkeydown(event: KeyboardEvent): void {
    const isInField = (event.target as Element).matches("input:not([type=checkbox]), select, textarea");
    const isHeld = event.ctrlKey || event.altKey || event.metaKey;
    if (isInField || isHeld || !shown.hasArrived || document.querySelector("dialog")) return;
    pressed = pressed.then(() => (isGone ? undefined : press(event.key.toLowerCase(), event.repeat)));
  }

  async function press(key: string, isRepeat: boolean): Promise<void> {
    const hunk = shown.value?.hunks[cursor % PAGE];
    if (key === "j" || key === "k") return move(key === "j" ? 1 : -1);
    if (!hunk || isRepeat) return;
    if (key === "y" && (!canKeep(hunk) || (await keep([hunk.n])))) move(1);
    if (key === "u" && canUndo(hunk) && (await undo([hunk.n]))) move(1);
  }
</script>

<svelte:window {onkeydown} />

<Loaded from={shown} doing="正在比较">
  {#snippet children(change)}
    {const { summary, at, total, outside, hunks, draft } = $derived(change)}
    <div class="stack tight">
      <h2>{summary}</h2>
      <div class="row wrap tools">
        <span class="muted grow clip" title={moment(at)}>{makerOf(change)} · {shortMoment(at)}</span>
        {#if draft !== null}<button class="quiet" onclick={() => copy(draft)}>复制全文</button>{/if}
        {#if change.unseen && hunks.length !== 1 && !outside}
          <button class="quiet" onclick={firstClick(() => keep([]))}>都保留</button>
        {/if}
        {#if change.canUndo && hunks.length !== 1 && !outside}
          <button class="quiet" onclick={firstClick(() => undo(null))}>都撤回</button>
        {/if}
        <button class="quiet" onclick={firstClick(() => returnHere(summary))}>回到这个时刻</button>
      </div>
      {#if draft !== null}<p class="note">这份文字只是留着，没有写进书里。</p>{/if}
      {#if outside}<p class="muted">这次改动另有 {outside} 处不在这一章里。</p>{/if}
    </div>
    <!-- svelte-ignore a11y_no_noninteractive_tabindex (it scrolls, so the keyboard must reach it) -->
    <ul class="stack scroll grow changes" tabindex="0" aria-label="改了什么">
      {#each hunks as hunk, nth (hunk.n)}
        <Hunk
          {hunk}
          isCurrent={page * PAGE + nth === cursor}
          onpoint={() => (cursor = page * PAGE + nth)}
          leadsToChapter={app.view === "changes"}
          onkeep={canKeep(hunk) ? () => keep([hunk.n]) : undefined}
          onundo={canUndo(hunk) ? () => undo([hunk.n]) : undefined}
        />
      {/each}
    </ul>
    <Pager label="改动内容" {page} pages={Math.ceil(total / PAGE)} onturn={(to) => (cursor = to * PAGE)} />
    <p class="row muted">
      <span class="grow"><kbd>J</kbd> 下一处 <kbd>K</kbd> 上一处 <kbd>Y</kbd> 保留 <kbd>U</kbd> 撤回</span>
      {#if total > 1}<span class="figure">第 {cursor + 1} / {total} 处</span>{/if}
    </p>
  {/snippet}
</Loaded>

<style>
  .tools {
    gap: 0;
  }

  .changes {
    gap: 8px;
    margin-right: -12px;
    padding-right: 12px;
  }

  kbd {
    padding: 0 5px;
    border: 1px solid var(--edge);
    border-radius: 4px;
    font: inherit;
    font-size: 12px;
  }

  kbd + kbd {
    margin-left: 10px;
  }
</style>
