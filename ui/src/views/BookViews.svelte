<script lang="ts">
  import { untrack } from "svelte";
  import Loaded from "../components/Loaded.svelte";
  import NameDialog from "../components/NameDialog.svelte";
  import { app } from "../lib/app.svelte";
  import { Book } from "../lib/book.svelte";
  import { offer } from "../lib/commands.svelte";
  import Bands from "./book/Bands.svelte";
  import ExportDialog from "./book/ExportDialog.svelte";
  import Home from "./book/Home.svelte";
  import Scope from "./book/Scope.svelte";
  import Trial from "./book/Trial.svelte";
  import Changes from "./changes/Changes.svelte";
  import { createChapter } from "./chapters/arranging";
  import Chapter from "./chapters/Chapter.svelte";
  import ChapterList from "./chapters/ChapterList.svelte";
  import Proofread from "./chapters/Proofread.svelte";
  import Replace from "./chapters/Replace.svelte";
  import { Desk } from "./story/desk.svelte";
  import Story from "./story/Story.svelte";
  import { Conversation } from "./writing/conversation.svelte";
  import Writing from "./writing/Writing.svelte";

  const { name }: { name: string } = $props();
  const book = new Book(untrack(() => name));
  const desk = new Desk();
  const conversation = new Conversation();
  let proofreadRange: string | undefined = $state();
  let isExporting = $state(false);

  offer({
    commands: () => [
      { label: "发布前检查", choose: () => app.go("proofread") },
      { label: "全书替换", choose: () => app.go("replace") },
      { label: "导出", choose: () => (isExporting = true) },
    ],
    chapters: () => book.overview.value?.chapters ?? [],
  });
</script>

<Loaded from={book.overview} doing="正在通读全书">
  {#snippet children(overview)}
    {#if app.view === "scope"}
      <Scope {book} chapters={overview.chapters} />
    {:else if app.view === "writing"}
      <Writing book={book.name} chapters={overview.chapters} {conversation} />
    {:else if app.view === "bands"}
      <Bands {book} {overview} />
    {:else if app.view === "changes"}
      <Changes book={book.name} />
    {:else if app.view === "trial"}
      <Trial book={book.name} />
    {:else if app.view === "story"}
      <Story book={book.name} rules={overview.rules} {desk} />
    {:else if app.view === "chapters" && app.chapter}
      {#key app.chapter}<Chapter {book} opened={app.chapter} chapters={overview.chapters} />{/key}
    {:else if app.view === "chapters"}
      <ChapterList book={book.name} {overview} />
    {:else if app.view === "replace"}
      <Replace book={book.name} />
    {:else if app.view === "proofread"}
      <Proofread book={book.name} chapters={overview.chapters} bind:typed={proofreadRange} />
    {:else}
      <Home {book} {overview} onexport={() => (isExporting = true)} />
    {/if}
    {#if isExporting}<ExportDialog {book} {overview} onclose={() => (isExporting = false)} />{/if}
  {/snippet}
</Loaded>
<NameDialog
  title="新建一章"
  label="标题"
  book={name}
  isCommand
  oncreate={(title) => createChapter(name, title)}
/>
