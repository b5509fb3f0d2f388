<script lang="ts">
  import { SvelteSet } from "svelte/reactivity";
  import { VList } from "virtua/svelte";
  import Empty from "../../components/Empty.svelte";
  import Header from "../../components/Header.svelte";
  import Menu, { type MenuItem } from "../../components/Menu.svelte";
  import NameDialog from "../../components/NameDialog.svelte";
  import { hasDraft } from "../../drafts/drafts.svelte";
  import { app } from "../../lib/app.svelte";
  import { api, type ChapterRow, type Overview } from "../../lib/bindings";
  import { firstClick } from "../../lib/clicks";
  import { ChapterFilter } from "../../lib/filter.svelte";
  import { query } from "../../lib/query.svelte";
  import { chapterName } from "../../lib/words";
  import { createChapter, tryToArrange, undoArrangement } from "./arranging";
  import ChapterLine from "./ChapterLine.svelte";
  import { Drag } from "./drag.svelte";
  import { listLines } from "./listLines";
  import TitleDialog, { type Titling } from "./TitleDialog.svelte";

  const { book, overview }: { book: string; overview: Overview } = $props();
  const { chapters, lastAction } = $derived(overview);
  const drift = query(["chapters", "scope"], api.timeline, () => [book]);
  const drifted = $derived(
    new Set(drift.value?.timeline.filter((row) => row.verdict === "drifted").map((row) => row.file)),
  );
  const folded = new SvelteSet<string>();
  const drag = new Drag((chapter, to) => void tryToArrange(book, { kind: "move", chapter, to }));
  const filter = new ChapterFilter();
  const lines = $derived(listLines(filter.apply(chapters), filter.typed ? new Set() : folded));
  const isSerial = $derived(chapters.some((row) => row.published));
  let menu: { row: ChapterRow; x: number; y: number } | null = $state.raw(null);
  let titling: Titling | null = $state.raw(null);
  /** Moving a row takes the focus off it, and the next key is meant for it too. */
  let stepped: string | undefined;

  $effect(() => {
    void lines;
    if (stepped && document.activeElement === document.body)
      document.querySelector<HTMLElement>(`[data-chapter="${stepped}"] button`)?.focus();
  });

  const beside = (row: ChapterRow, by: number): ChapterRow | undefined =>
    chapters[chapters.findIndex(({ id }) => id === row.id) + by];

  function step(row: ChapterRow, by: number): void {
    const other = beside(row, by);
    if (!other) return;
    stepped = row.id;
    void tryToArrange(book, {
      kind: "move",
      chapter: row.id,
      to: by < 0 ? { before: other.id } : { after: other.id },
    });
  }

  function itemsFor(row: ChapterRow): MenuItem[] {
    const chapter = row.id;
    const opensVolume = row.volume !== null && beside(row, -1)?.volume !== row.volume;
    const asking = (asked: Titling): MenuItem => ({ label: asked.title, choose: () => (titling = asked) });
    const inserting = (title: string, at: { before: string } | { after: string }): MenuItem =>
      asking({ title, label: "标题", action: (title) => ({ kind: "insert", at, title, content: "" }) });
    return [
      asking({
        title: "改标题",
        label: "标题",
        initial: row.title,
        action: (title) => ({ kind: "retitle", chapter, title }),
      }),
      inserting("在前面插入一章", { before: chapter }),
      inserting("在后面插入一章", { after: chapter }),
      { label: "上移", keys: "Alt+↑", disabled: !beside(row, -1), choose: () => step(row, -1) },
      { label: "下移", keys: "Alt+↓", disabled: !beside(row, 1), choose: () => step(row, 1) },
      {
        label: "与下一章合并",
        disabled: !beside(row, 1),
        choose: () => tryToArrange(book, { kind: "merge", chapter }),
      },
      asking({
        title: opensVolume ? "改卷名" : "从这一章起分卷",
        label: "卷名",
        initial: opensVolume ? (row.volume ?? "") : "",
        ifEmpty: opensVolume ? "留空则取消这一卷" : undefined,
        action: (title) => ({ kind: "volume", chapter, title }),
      }),
      row.published
        ? { label: "从这一章起改回存稿", choose: () => tryToArrange(book, { kind: "unpublish", chapter }) }
        : { label: "标记发布到这一章", choose: () => tryToArrange(book, { kind: "publish", chapter }) },
      { label: "移到回收站", choose: () => tryToArrange(book, { kind: "delete", chapter }) },
    ];
  }

  function renameBook(): void {
    titling = {
      title: "改书名",
      label: "书名",
      initial: book,
      action: (title) => ({ kind: "renameBook", title }),
    };
  }
</script>

<svelte:window
  onpointermove={drag.move}
  onpointerup={drag.release}
  onpointercancel={drag.cancel}
  onkeydown={(event) => event.key === "Escape" && drag.cancel()}
/>

<Header title="章节">
  <input class="range" type="search" aria-label="筛选章节" placeholder="筛选章节" bind:value={filter.typed} />
  <button class="quiet" onclick={() => app.go("proofread")}>发布前检查</button>
  <button class="quiet" onclick={() => app.go("replace")}>全书替换</button>
  <button class="quiet" onclick={renameBook}>改书名</button>
  <button
    disabled={!lastAction}
    title={lastAction ? `撤销：${lastAction}` : undefined}
    onclick={firstClick(() => undoArrangement(book))}
  >
    撤销
  </button>
  <NameDialog title="新建一章" label="标题" {book} primary oncreate={(title) => createChapter(book, title)} />
</Header>
{#if lines.length}
  <div class="card flush grow">
    <VList data={lines} getKey={(line) => line.key} itemSize={41}>
      {#snippet children(line)}
        {#if "volume" in line}
          {const { title, count } = $derived(line.volume)}
          <button
            class="plain line volume"
            aria-expanded={!folded.has(title)}
            onclick={() => folded.delete(title) || folded.add(title)}
          >
            <span class="muted" aria-hidden="true">{folded.has(title) ? "▸" : "▾"}</span>
            <strong class="clip grow prose">{title}</strong>
            <span class="muted figure">{count} 章</span>
          </button>
        {:else}
          <ChapterLine
            row={line.row}
            hasDrifted={drifted.has(line.row.file)}
            hasDraft={hasDraft(book, line.row.id)}
            {isSerial}
            {drag}
            onmenu={(x, y) => (menu = { row: line.row, x, y })}
            onstep={(by) => step(line.row, by)}
          />
        {/if}
      {/snippet}
    </VList>
  </div>
{:else if chapters.length}
  <Empty title="没有这样的章" text="换个章号或标题试试；要找正文里的字，请用「资料」里的搜索。" />
{:else}
  <Empty title="还没有章节" text="新建一章自己写，或者导入已有的稿子。模型写的章也会出现在这里。" />
{/if}
{#if menu}
  <Menu
    label={chapterName(menu.row)}
    x={menu.x}
    y={menu.y}
    items={itemsFor(menu.row)}
    onclose={() => (menu = null)}
  />
{/if}
{#if titling}<TitleDialog {book} {titling} onclose={() => (titling = null)} />{/if}

<style>
  button.volume {
    background: var(--shade);
  }
</style>
