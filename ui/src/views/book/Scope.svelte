<script lang="ts">
  import { VList } from "virtua/svelte";
  import Empty from "../../components/Empty.svelte";
  import Header from "../../components/Header.svelte";
  import Loaded from "../../components/Loaded.svelte";
  import Notes from "../../components/Notes.svelte";
  import Tabs from "../../components/Tabs.svelte";
  import VoiceSource from "../../components/VoiceSource.svelte";
  import { api, type ChapterRow, type Mode } from "../../lib/bindings";
  import type { Book } from "../../lib/book.svelte";
  import { ask, save, sayFailure } from "../../lib/feedback.svelte";
  import { ChapterFilter } from "../../lib/filter.svelte";
  import { chapterName, chars } from "../../lib/words";

  const { book, chapters }: { book: Book; chapters: ChapterRow[] } = $props();
  const MODES: [Mode | null, string][] = [
    [null, "按开头"],
    ["all", "按全书"],
    ["custom", "按部分"],
  ];
  const filter = new ChapterFilter();
  let range = $state("");
  let lastClicked: string | undefined;
  const shown = $derived(filter.apply(chapters));
  const ticked = $derived.by(() => {
    if (book.scope.fromBook) return new Set<string>();
    if (book.scope.mode === "all") return new Set(chapters.map((row) => row.file));
    return new Set(book.scope.mode ? book.scope.chapters : book.baseline.value?.referenceFiles);
  });

  /** Sets `rows` by `test`, and leaves every other chapter as it is. */
  async function tick(
    rows: ChapterRow[],
    test: (row: ChapterRow) => boolean,
    undoable?: string,
  ): Promise<void> {
    if (book.scope.fromBook && !(await givesUpVoiceOf(book.scope.fromBook))) return;
    const touched = new Set(rows);
    const files = chapters
      .filter((row) => (touched.has(row) ? test(row) : ticked.has(row.file)))
      .map((row) => row.file);
    void book.choose(files, undoable);
  }

  function givesUpVoiceOf(lender: string): Promise<boolean | undefined> {
    const text = `这本书现在沿用《${lender}》的文风。勾选本书的章之后，就不再沿用。`;
    return ask({ title: "改用本书的章做基线？", text, yes: "改用本书的" });
  }

  function click(event: MouseEvent, row: ChapterRow): void {
    // The box is ticked only once the author has agreed.
    if (book.scope.fromBook) event.preventDefault();
    const here = shown.indexOf(row);
    const there = event.shiftKey ? shown.findIndex(({ file }) => file === lastClicked) : -1;
    const on = !ticked.has(row.file);
    void tick(there < 0 ? [row] : shown.slice(Math.min(here, there), Math.max(here, there) + 1), () => on);
    lastClicked = row.file;
  }

  async function applyRange(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    try {
      const files = await api.selectRange(book.name, range);
      await book.choose(files, `已选中 ${files.length} 章`);
    } catch (error) {
      sayFailure(error);
    }
  }

  function markAuthor({ file, modelWritten }: ChapterRow): void {
    void save(
      api.setMark(book.name, "modelWritten", file, !modelWritten),
      ["chapters"],
      modelWritten ? "已改为亲笔" : "已改为模型写的",
    );
  }
</script>

{#snippet voiceSource()}
  <VoiceSource
    book={book.name}
    lender={book.scope.fromBook}
    onchange={(fromBook) => book.setScope({ ...book.scope, fromBook })}
  />
{/snippet}

<Header title="基线范围" about="基线是代表你文风的那几章，模型照着它写，新章拿它来比。最好只选你亲笔写的。">
  <Tabs
    label="范围"
    options={MODES}
    value={book.scope.fromBook ? undefined : book.scope.mode}
    onchange={(mode) => book.setScope({ ...book.scope, mode: mode ?? null, fromBook: null })}
  />
</Header>
{#if chapters.length}
  <div class="columns">
    <div class="stack">
      <div class="row">
        <input
          class="grow"
          type="search"
          aria-label="筛选章节"
          placeholder="筛选章节"
          bind:value={filter.typed}
        />
        <form class="row grow" onsubmit={applyRange}>
          <input class="grow" aria-label="章号范围" placeholder="如 1-20、25" required bind:value={range} />
          <button>选这些</button>
        </form>
      </div>
      <div class="row">
        <button onclick={() => tick(shown, () => true, "已全选")}>全选</button>
        <button onclick={() => tick(shown, () => false, "已全不选")}>全不选</button>
        <button onclick={() => tick(shown, (row) => !ticked.has(row.file), "已反选")}>反选</button>
        <span class="grow"></span>
        <button
          disabled={!chapters.some((row) => row.modelWritten)}
          onclick={() =>
            tick(
              chapters,
              (row) => !row.modelWritten && (ticked.size === 0 || ticked.has(row.file)),
              "已排除模型写的章",
            )}
        >
          排除模型写的章
        </button>
      </div>
      <div class="card flush grow">
        {#if shown.length}
          <VList data={shown} getKey={(row) => row.file} itemSize={41}>
            {#snippet children(row)}
              <div class="line">
                <label class="row grow">
                  <input
                    type="checkbox"
                    checked={ticked.has(row.file)}
                    onclick={(event) => click(event, row)}
                  />
                  <span class="clip grow">{chapterName(row)}</span>
                  <span class="muted figure" title={row.problem}>
                    {row.problem ? "读不了" : chars(row.wordCount)}
                  </span>
                </label>
                <button
                  class={["quiet author", { accent: row.modelWritten }]}
                  title="标错了？点一下更正"
                  onclick={() => markAuthor(row)}
                >
                  {row.modelWritten ? "△ 模型写" : "○ 亲笔"}
                </button>
              </div>
            {/snippet}
          </VList>
        {:else}
          <Empty title="没有这样的章" text="换个章号或标题试试。" />
        {/if}
      </div>
    </div>
    <aside class="stack scroll" aria-label="当前的基线">
      <Loaded from={book.baseline}>
        {#snippet children({ reference, info, bands, warnings })}
          <div class="card stack tight">
            <h2>{reference}</h2>
            <p class="muted">六维：{info.baselineScope}</p>
            <table>
              <thead class="muted"><tr><th>维度</th><th>平均 μ</th><th>起伏 σ</th></tr></thead>
              <tbody>
                {#each bands as { label, meaning, band } (label)}
                  <tr title={meaning}>
                    <th>{label}</th><td>{band?.mu.toFixed(2) ?? "—"}</td><td>
                      {band?.sigma.toFixed(2) ?? "—"}
                    </td>
                  </tr>
                {/each}
              </tbody>
            </table>
          </div>
          <Notes
            notes={info.baselineModelChapters && book.scope.mode
              ? [`其中 ${info.baselineModelChapters} 章是模型写的，会把基线带偏。`, ...warnings]
              : warnings}
          />
          {@render voiceSource()}
          <p class="muted">按住 Shift 再点，可以连选一段。</p>
        {/snippet}
      </Loaded>
    </aside>
  </div>
{:else}
  <Empty title="这本书还没有章节" text="写下或导入几章之后，再来选基线；也可以先沿用另一本书的文风。">
    {@render voiceSource()}
  </Empty>
{/if}

<style>
  label {
    gap: 10px;
    -webkit-user-select: none;
    user-select: none;
  }

  .author {
    width: 5.8em;
    font-size: 13px;
    text-align: left;
  }

  .author.accent {
    color: var(--accent);
  }

  h2 {
    font-size: 15px;
  }

  table {
    border-collapse: collapse;
    font-size: 14px;
    font-variant-numeric: tabular-nums;
    line-height: 2;
    text-align: right;
    white-space: nowrap;
  }

  th {
    font-weight: normal;
  }

  th:first-child {
    text-align: left;
  }
</style>
