<script lang="ts">
  import { app } from "../../lib/app.svelte";
  import type { ChapterRow } from "../../lib/bindings";
  import { chapterName, chars } from "../../lib/words";
  import type { Drag } from "./drag.svelte";

  interface Props {
    row: ChapterRow;
    hasDrifted: boolean;
    hasDraft: boolean;
    /** Until a chapter is published, calling all of them 存稿 says nothing. */
    isSerial: boolean;
    drag: Drag;
    onmenu: (x: number, y: number) => void;
    onstep: (by: number) => void;
  }

  const { row, hasDrifted, hasDraft, isSerial, drag, onmenu, onstep }: Props = $props();

  function onkeydown(event: KeyboardEvent): void {
    const by = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (!by || !event.altKey) return;
    event.preventDefault();
    onstep(by);
  }

  function oncontextmenu(event: MouseEvent): void {
    event.preventDefault();
    onmenu(event.clientX, event.clientY);
  }

  function openMenu({ currentTarget }: { currentTarget: HTMLElement }): void {
    const { right, bottom } = currentTarget.getBoundingClientRect();
    onmenu(right, bottom);
  }
</script>

<div
  class={["entry", drag.target?.id === row.id && drag.target.side, { lifted: drag.id === row.id }]}
  data-chapter={row.id}
>
  <button
    class="plain line"
    onclick={() => app.openChapter(row.id)}
    onpointerdown={(event) => drag.press(row.id, event)}
    {onkeydown}
    {oncontextmenu}
  >
    <span class="clip grow prose">{chapterName(row)}</span>
    {#if row.problem}<span class="tag accent">读不了</span>{/if}
    {#if row.copies}<span class="tag accent">有冲突副本</span>{/if}
    {#if hasDraft}<span class="tag accent">有没保存的修改</span>{/if}
    {#if hasDrifted}<span class="tag accent">偏离</span>{/if}
    {#if row.modelWritten}<span class="tag">模型写</span>{/if}
    {#if row.locked && !row.published}<span class="tag">已锁定</span>{/if}
    {#if isSerial}<span class="tag">{row.published ? "已发布" : "存稿"}</span>{/if}
    <span class="muted figure">{chars(row.wordCount)}</span>
  </button>
  <button
    class="plain line more"
    aria-label="调整：{chapterName(row)}"
    aria-haspopup="menu"
    onclick={openMenu}
  >
    ⋯
  </button>
</div>

<style>
  .entry {
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto;
    user-select: none;
    -webkit-user-select: none;
  }

  .lifted {
    opacity: 0.45;
  }

  .before {
    box-shadow: inset 0 2px var(--accent);
  }

  .after {
    box-shadow: inset 0 -3px var(--accent);
  }

  .more {
    color: var(--muted);
  }
</style>
