<script lang="ts">
  import { SvelteMap } from "svelte/reactivity";
  import Empty from "../../components/Empty.svelte";
  import Loaded from "../../components/Loaded.svelte";
  import Notes from "../../components/Notes.svelte";
  import TickList, { type TickRow } from "../../components/TickList.svelte";
  import { api, type Consent, type FolderChoices, type FolderPreview } from "../../lib/bindings";
  import { query } from "../../lib/query.svelte";
  import { settled } from "../../lib/typing.svelte";
  import { chars, FATES } from "../../lib/words";
  import Confirm from "./Confirm.svelte";

  const { path }: { path: string } = $props();
  let typedBook = $state("");
  const book = settled(() => typedBook, 300);
  const ticks = new SvelteMap<string, boolean>();
  const sorted = query(
    ["settings"],
    api.importFolder,
    () => [path, choices({ revise: false, overwrite: [] }), false],
    {
      keepsLast: true,
    },
  );
  const rows = $derived(sorted.value ? rowsOf(sorted.value) : []);

  function choices(consent: Consent): FolderChoices {
    const filesTicked = (on: boolean): string[] => [...ticks.keys()].filter((file) => ticks.get(file) === on);
    return { book: book().trim() || null, ticked: filesTicked(true), unticked: filesTicked(false), consent };
  }

  function rowsOf({ groups, left }: FolderPreview): TickRow[] {
    const all: TickRow[] = [];
    for (const { book, files } of groups) {
      for (const { file, chapter, chars: length, placement } of files) {
        const note = `《${book}》${chapter === null ? "不计章号" : `第 ${chapter} 章`}，${chars(length)}`;
        all.push({ key: file, label: file, note, on: true, tag: FATES[placement?.fate ?? "new"] });
      }
    }
    for (const { file, why } of left) all.push({ key: file, label: file, note: `不导入：${why}`, on: false });
    return all.map((row) => ({ ...row, on: ticks.get(row.key) ?? row.on }));
  }

  async function run(consent: Consent): Promise<string | undefined> {
    const { groups } = await api.importFolder(path, choices(consent), true);
    return groups.find((group) => group.from !== "unclassified")?.book;
  }
</script>

<div class="columns">
  <div class="card flush stack">
    <Loaded from={sorted} doing="正在查看文件夹">
      {#if rows.length}
        <TickList {rows} ontick={(file, on) => ticks.set(file, on)} />
      {:else}
        <Empty title="这里没有稿子" text="墨线能读 .txt、.md、.docx、.epub 和 .zip 文件。" />
      {/if}
    </Loaded>
  </div>
  <aside class="stack" aria-label="导入概况">
    <div class="stack scroll grow">
      {#each sorted.value?.groups ?? [] as group (group.book)}
        <div>
          <h2>《{group.book}》{group.files.length} 篇</h2>
          {#if group.maybe.length}<p class="muted">可能和《{group.maybe.join("》《")}》是同一本。</p>{/if}
        </div>
      {/each}
      {#if sorted.value?.left.length}
        <p class="muted">另有 {sorted.value.left.length} 个文件不导入。看错了的，勾上就好。</p>
      {/if}
      <Notes notes={sorted.value?.skipped.slice(0, 100) ?? []} />
    </div>
    <label class="field">
      <span class="muted">全部放进一本书（可不填）</span><input placeholder="书名" bind:value={typedBook} />
    </label>
    <Confirm
      placements={sorted.value?.groups.flatMap((group) => group.files.map((row) => row.placement)) ?? []}
      waiting={sorted.loading || book() !== typedBook}
      {run}
    />
  </aside>
</div>
