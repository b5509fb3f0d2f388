<script lang="ts">
  import { untrack } from "svelte";
  import { VList } from "virtua/svelte";
  import Loaded from "../../components/Loaded.svelte";
  import Notes from "../../components/Notes.svelte";
  import Tabs from "../../components/Tabs.svelte";
  import { api, type PieceRow, type RemovalPlace, type SplitOptions } from "../../lib/bindings";
  import { query } from "../../lib/query.svelte";
  import { settled } from "../../lib/typing.svelte";
  import { chars, FATES } from "../../lib/words";
  import Confirm from "./Confirm.svelte";
  import CutDialog from "./CutDialog.svelte";
  import RemovalsDialog from "./RemovalsDialog.svelte";

  const LISTED_REMOVALS = 30;

  const { path, name }: { path: string; name: string } = $props();
  let typedBook = $state(untrack(() => name));
  const book = settled(() => typedBook, 300);
  let options: SplitOptions = $state.raw({
    byLength: false,
    minChars: 600,
    maxChars: 1000,
    joins: [],
    cuts: [],
    like: null,
    keep: [],
  });
  const preview = query(["settings"], api.previewNovel, () => [path, options, book()], { keepsLast: true });
  let cutting: PieceRow | undefined = $state.raw();
  let isReviewing = $state(false);

  const countRemoved = (places: RemovalPlace[]): number => places.filter((place) => !place.kept).length;

  function outcome(places: RemovalPlace[]): string {
    const removed = countRemoved(places);
    return `会去掉 ${removed} 处${removed < places.length ? `，留下 ${places.length - removed} 处` : ""}`;
  }

  /** Corrections belong to one way of splitting, and go when it changes. */
  function resplit(changed: Partial<SplitOptions>): void {
    options = { ...options, joins: [], cuts: [], ...changed };
    cutting = undefined;
  }

  function setLength(side: "minChars" | "maxChars", typed: number): void {
    const length = Math.max(100, Math.round(typed) || 0);
    resplit({
      minChars: Math.min(options.minChars, length),
      maxChars: Math.max(options.maxChars, length),
      [side]: length,
    });
  }

  function correct(start: number, kind: "joins" | "cuts"): void {
    const [joins, cuts] = [options.joins, options.cuts].map((starts) =>
      starts.filter((other) => other !== start),
    );
    options = { ...options, joins: joins ?? [], cuts: cuts ?? [], [kind]: [...options[kind], start] };
    cutting = undefined;
  }
</script>

<div class="row">
  <Tabs
    label="拆分方式"
    options={[
      [false, "按标题"],
      [true, "按字数"],
    ]}
    value={preview.value?.byLength ?? options.byLength}
    onchange={(byLength) => resplit({ byLength })}
  />
  {#if options.byLength || preview.value?.byLength || preview.error?.code === "too_large"}
    {#each [["minChars", "每章最少"], ["maxChars", "最多"]] as const as [side, label] (side)}
      <label class="row">
        {label}<input
          type="number"
          step="100"
          value={options[side]}
          onchange={(event) => setLength(side, event.currentTarget.valueAsNumber)}
        />
      </label>
    {/each}
  {/if}
  <span class="grow"></span>
  {#if options.joins.length + options.cuts.length || options.like}<button
      class="quiet"
      onclick={() => resplit({ like: null })}
    >
      撤销手动调整
    </button>{/if}
</div>
<Loaded from={preview} doing="正在找章节">
  {#snippet children({ pieces, chapterCount, encoding, hardWrapped, byLength, notes, removals })}
    <div class="columns">
      <div class="card flush">
        <VList data={pieces} getKey={(piece) => piece.start}>
          {#snippet children(piece, at)}
            <div class="line piece">
              <div class="grow">
                <p class="row">
                  <span class="clip">{piece.heading || `第 ${piece.number} 章`}</span>
                  {#if piece.number === null}<span class="tag">不计章号</span>{/if}
                  {#if piece.isOverlong}<span class="tag accent">太长了，可能漏了标题</span>{/if}
                  {#if piece.placement && FATES[piece.placement.fate]}<span class="tag accent">
                      {FATES[piece.placement.fate]}
                    </span>{/if}
                </p>
                <p class="muted clip">{chars(piece.chars)} · {piece.opening}</p>
              </div>
              <button class="quiet" disabled={at === 0} onclick={() => correct(piece.start, "joins")}>
                并入上章
              </button>
              <button class="quiet" onclick={() => (cutting = piece)}>拆开</button>
            </div>
          {/snippet}
        </VList>
      </div>
      <aside class="stack" aria-label="导入概况">
        <!-- svelte-ignore a11y_no_noninteractive_tabindex (it scrolls, so the keyboard must reach it) -->
        <div class="stack scroll grow" tabindex="0">
          <div>
            <h2>找到 {chapterCount} 章，{chars(pieces.reduce((sum, piece) => sum + piece.chars, 0))}</h2>
            <p class="muted">
              文件编码是 {encoding}。{byLength && !options.byLength
                ? "没有找到章节标题，所以按字数拆。"
                : ""}{hardWrapped ? "被硬换行切断的段落已接回。" : ""}
            </p>
          </div>
          <Notes {notes} />
          {#if removals.length}
            <h3>{outcome(removals.flatMap((removal) => removal.places))}</h3>
            <button onclick={() => (isReviewing = true)}>逐处核对</button>
          {/if}
          {#each removals.slice(0, LISTED_REMOVALS) as { reason, text, places }, at (at)}
            {#if countRemoved(places)}
              <p class="muted removal"><span class="tag">{reason} × {countRemoved(places)}</span> {text}</p>
            {/if}
          {/each}
          {#if removals.length > LISTED_REMOVALS}<p class="muted">其余的在「逐处核对」里。</p>{/if}
        </div>
        <label class="field"><span class="muted">书名</span><input bind:value={typedBook} /></label>
        <Confirm
          placements={pieces.map((piece) => piece.placement)}
          waiting={preview.loading || book() !== typedBook}
          run={async (consent) => (await api.importNovel(path, options, typedBook, consent))[0]}
        />
      </aside>
    </div>
  {/snippet}
</Loaded>
{#if isReviewing && preview.value}<RemovalsDialog
    removals={preview.value.removals}
    keep={options.keep}
    onchange={(keep) => (options = { ...options, keep })}
    onclose={() => (isReviewing = false)}
  />{/if}
{#if cutting}<CutDialog
    {path}
    {options}
    start={cutting.start}
    oncut={(start) => correct(start, "cuts")}
    onsample={(like) => resplit({ like, byLength: false })}
    onclose={() => (cutting = undefined)}
  />{/if}

<style>
  .piece {
    gap: 0;
    padding: 6px 6px 6px 14px;
  }

  .removal {
    overflow-wrap: anywhere;
  }

  input[type="number"] {
    width: 6em;
  }
</style>
