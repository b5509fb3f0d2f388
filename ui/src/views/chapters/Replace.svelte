<script lang="ts">
  import { SvelteSet } from "svelte/reactivity";
  import Empty from "../../components/Empty.svelte";
  import Header from "../../components/Header.svelte";
  import Loaded from "../../components/Loaded.svelte";
  import TickList, { type TickRow } from "../../components/TickList.svelte";
  import { api, type Area, type ReplacedPlace } from "../../lib/bindings";
  import { firstClick } from "../../lib/clicks";
  import { save } from "../../lib/feedback.svelte";
  import { query } from "../../lib/query.svelte";
  import { settled } from "../../lib/typing.svelte";
  import { asRange } from "../../lib/words";

  const { book }: { book: string } = $props();
  const AREAS: Area[] = ["chapters", "records"];
  const NEAREST_CHARS = 4;
  const typed = $state({ find: "", replace: "", range: "", notes: false });
  const [find, range] = [settled(() => typed.find, 300), settled(() => typed.range, 600)];
  const preview = query(
    AREAS,
    api.previewReplacement,
    () => {
      const request = { find: find(), replace: "", chapters: asRange(range()), unticked: [], seal: null };
      return request.find ? [book, { ...request, notes: typed.notes }] : undefined;
    },
    { keepsLast: true },
  );
  const last = query(AREAS, api.lastStep, () => [book, "replacement" as const]);
  const seal = $derived(preview.value?.seal ?? null);
  /** By where they stand and not by id, so that they hold when the book changes elsewhere. */
  const untickedSpots = $derived((void find(), new SvelteSet<string>()));
  const spots = $derived(spotsOf(preview.value?.places ?? []));
  const unticked = $derived(
    new Set([...spots].filter(([, spot]) => untickedSpots.has(spot)).map(([id]) => id)),
  );
  const total = $derived(preview.value ? preview.value.count + preview.value.recordCount : 0);
  const ticked = $derived(total - unticked.size);
  let isBusy = $state(false);
  const isCurrent = $derived(!isBusy && !preview.loading && find() === typed.find && range() === typed.range);

  /** For each id, its source, the nearest words on both sides, and its turn among places that share those. */
  function spotsOf(places: ReplacedPlace[]): Map<string, string> {
    const turns: Record<string, number> = {};
    return new Map(
      places.map(({ id, chapter, source, before, after }) => {
        const setting = [chapter ?? source, before.slice(-NEAREST_CHARS), after.slice(0, NEAREST_CHARS)].join(
          "\n",
        );
        turns[setting] = (turns[setting] ?? 0) + 1;
        return [id, `${setting}\n${turns[setting]}`];
      }),
    );
  }

  function tick(id: string, on: boolean): void {
    const spot = spots.get(id) ?? "";
    if (on) untickedSpots.delete(spot);
    else untickedSpots.add(spot);
  }

  function rowOf(place: ReplacedPlace): ReplacedPlace & TickRow {
    const { id, source, line } = place;
    return {
      ...place,
      key: id,
      label: source,
      note: line ? `${source} · 第 ${line} 行` : source,
      on: !unticked.has(id),
    };
  }

  async function apply(): Promise<void> {
    const request = {
      find: find(),
      replace: typed.replace,
      chapters: asRange(range()),
      notes: typed.notes,
      unticked: [...unticked],
      seal,
    };
    isBusy = true;
    await save(api.replace(book, request), AREAS, `已替换 ${ticked} 处`, undo);
    isBusy = false;
  }

  function undo(): void {
    void save(api.undoLast(book, "replacement"), AREAS, "已撤销替换");
  }
</script>

<Header
  title="全书替换"
  about="正文、人物卡、伏笔、摘要、大纲和文风说明一起换。锁定的章不动；填了范围就只换那几章。"
>
  <button disabled={!last.value} title={last.value} onclick={firstClick(undo)}>撤销上一次替换</button>
</Header>
<div class="row">
  <input
    class="grow"
    aria-label="查找"
    placeholder="查找"
    bind:value={typed.find}
    {@attach (input) => input.focus()}
  />
  <input class="grow" aria-label="替换为" placeholder="替换为，留空则删去" bind:value={typed.replace} />
  <input class="range" aria-label="只换这几章" placeholder="全书，或 1-20" bind:value={typed.range} />
  <button class="primary" disabled={!isCurrent || !ticked} onclick={firstClick(apply)}>
    {typed.replace || !ticked ? "替换" : "删去"}这 {ticked} 处
  </button>
</div>
{#if find()}
  <Loaded from={preview} doing="正在查找">
    {#snippet children({ places, count, chapterCount, recordCount, noteCount, lockedCount, locked, left })}
      {#if noteCount}
        <label class="row">
          <input type="checkbox" bind:checked={typed.notes} />你自己的设定和大纲里还有 {noteCount} 处，一起换
        </label>
      {/if}
      {#if lockedCount}
        <p class="note">
          另有 {lockedCount} 处在锁定的章里（{locked.length} 章，从 {locked[0]} 起），不会替换。
        </p>
      {/if}
      {#if left.length}<p class="note">这些地方也有，这次不会替换：{left.join("；")}。</p>{/if}
      {#if places.length}
        <p class="muted">
          正文 {count} 处（{chapterCount} 章），资料 {recordCount} 处。不想换的请勾掉。
          {#if places.length < total}只列出了前 {places.length} 处，其余的也会换。{/if}
        </p>
        <div class="card flush grow">
          {#key seal}
            <TickList rows={places.map(rowOf)} ontick={tick}>
              {#snippet shown({ before, after, on })}
                {before}{#if on}<del>{find()}</del><ins>{typed.replace}</ins>{:else}{find()}{/if}{after}
              {/snippet}
            </TickList>
          {/key}
        </div>
      {:else}
        <Empty title="没有可以替换的地方" text="书里没有「{find()}」，或者它只在锁定的章里。" />
      {/if}
    {/snippet}
  </Loaded>
{:else}
  <Empty title="先写上要找的字" text="每一处都会连同上下文列出来，看过再换。" />
{/if}
