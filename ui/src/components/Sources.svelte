<!-- What was taken from a project folder and what was left, for the author to correct. -->
<script lang="ts">
  import Dialog from "./Dialog.svelte";
  import Empty from "./Empty.svelte";
  import Loaded from "./Loaded.svelte";
  import Tabs from "./Tabs.svelte";
  import TickList, { type TickRow } from "./TickList.svelte";
  import { api, type SourceFile, type SourceFolder, type SourceNote } from "../lib/bindings";
  import { save } from "../lib/feedback.svelte";
  import { query } from "../lib/query.svelte";

  const { book, onclose }: { book?: string | null; onclose: () => void } = $props();
  type List = "files" | "notes" | "folders";
  const LISTS: [List, string][] = [
    ["files", "这本书的文件"],
    ["notes", "设定和大纲"],
    ["folders", "所有文件夹"],
  ];
  let list = $state<List>("files");
  const filesOf = $derived(list === "files" ? book : null);
  const notesOf = $derived(list === "notes" ? book : null);
  const folders = query(["chapters"], api.sourceFolders, () => (filesOf || notesOf ? undefined : []));
  const notes = query(["chapters"], api.sourceNotes, () => (notesOf ? [notesOf] : undefined));
  const files = query(["chapters"], api.sourceFiles, () => (filesOf ? [filesOf] : undefined));

  function folderRow({ folder, files, book, why }: SourceFolder): TickRow {
    const note = `${files} 个文件，${book === null ? why : `打开为《${book}》`}`;
    return { key: folder, label: folder || "（最外层）", note, on: book !== null };
  }

  function fileRow({ file, why }: SourceFile): TickRow {
    return { key: file, label: file, note: why ?? "正文", on: why === null };
  }

  function noteRow({ file, topic }: SourceNote): TickRow {
    return { key: file, label: file, note: topic ?? "不读", on: topic !== null };
  }

  function remember(change: Promise<null>): void {
    void save(change, ["chapters", "scope", "records"], "记住了");
  }
</script>

<Dialog title="哪些是正文？" cancel="完成" {onclose}>
  <p class="muted">墨线直接读这个文件夹里的稿子。勾选只改变墨线怎么看，不会改动文件。</p>
  {#if book}
    <Tabs label="范围" options={LISTS} value={list} onchange={(choice) => (list = choice)} />
  {/if}
  {#if notesOf}<p class="muted">模型动笔前，会读到勾选的文件里和那一章有关的部分。</p>{/if}
  <div class="card flush list">
    {#if filesOf}
      <Loaded from={files}>
        {#snippet children(all)}
          {#if all.length}
            <TickList
              rows={all.map(fileRow)}
              ontick={(file, on) => remember(api.takeFile(filesOf, file, on))}
            />
          {:else}
            <Empty title="这本书文件夹里的稿子都是正文" text="书库里别处的稿子，在「所有文件夹」里勾选。" />
          {/if}
        {/snippet}
      </Loaded>
    {:else if notesOf}
      <Loaded from={notes} doing="正在查看文件夹">
        {#snippet children(all)}
          {#if all.length}
            <TickList
              rows={all.map(noteRow)}
              ontick={(file, on) => remember(api.takeNote(notesOf, file, on))}
            />
          {:else}
            <Empty title="没有别的文件" text="把人物、大纲或伏笔的笔记放进这个文件夹，墨线就会读到。" />
          {/if}
        {/snippet}
      </Loaded>
    {:else}
      <Loaded from={folders} doing="正在查看文件夹">
        {#snippet children(all)}
          {#if all.length}
            <TickList
              rows={all.map(folderRow)}
              ontick={(folder, on) => remember(api.takeFolder(folder, on))}
            />
          {:else}
            <Empty title="别处没有稿子" text="放进书库的其他文件夹，会列在这里。" />
          {/if}
        {/snippet}
      </Loaded>
    {/if}
  </div>
</Dialog>

<style>
  .list {
    height: 44vh;
  }
</style>
