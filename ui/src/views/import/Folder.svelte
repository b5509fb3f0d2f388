<script lang="ts">
  import { VList } from "virtua/svelte";
  import Empty from "../../components/Empty.svelte";
  import Loaded from "../../components/Loaded.svelte";
  import Notes from "../../components/Notes.svelte";
  import { api } from "../../lib/bindings";
  import { Resource, settled } from "../../lib/resource.svelte";
  import { chars, FATES } from "../../lib/words";
  import Confirm from "./Confirm.svelte";

  const { path }: { path: string } = $props();
  let typedBook = $state("");
  const book = settled(() => typedBook, 300);
  const sorted = new Resource([], () => api.importFolder(path, book().trim() || null, false));
  const files = $derived(
    sorted.value?.groups.flatMap((group) => group.files.map((file) => ({ ...file, book: group.book }))) ?? [],
  );

  async function run(): Promise<string | undefined> {
    const { groups } = await api.importFolder(path, book().trim() || null, true);
    return groups.find((group) => group.from !== "unclassified")?.book;
  }
</script>

<div class="columns">
  <div class="card flush stack">
    <Loaded from={sorted} doing="正在查看文件夹">
      {#if files.length}
        <VList data={files} getKey={(row) => row.file}>
          {#snippet children({ file, book, chapter, chars: length, placement })}
            <div class="line">
              <div class="grow">
                <p class="clip">{file}</p>
                <p class="muted clip">
                  《{book}》{chapter === null ? "不计章号" : `第 ${chapter} 章`}，{chars(length)}
                </p>
              </div>
              {#if placement && FATES[placement.fate]}<span class="tag accent">
                  {FATES[placement.fate]}
                </span>{/if}
            </div>
          {/snippet}
        </VList>
      {:else}
        <Empty title="这里没有稿子" text="墨线能读 .txt、.md 和 .docx 文件。" />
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
      <Notes notes={sorted.value?.skipped.slice(0, 100) ?? []} />
    </div>
    <label class="field">
      <span class="muted">全部放进一本书（可不填）</span><input placeholder="书名" bind:value={typedBook} />
    </label>
    <Confirm
      placements={files.map((row) => row.placement)}
      waiting={sorted.loading || book() !== typedBook}
      {run}
    />
  </aside>
</div>
