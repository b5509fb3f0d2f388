<script lang="ts">
  import { untrack } from "svelte";
  import Loaded from "../components/Loaded.svelte";
  import { app } from "../lib/app.svelte";
  import { Book } from "../lib/book.svelte";
  import Bands from "./book/Bands.svelte";
  import Home from "./book/Home.svelte";
  import Scope from "./book/Scope.svelte";
  import Trial from "./book/Trial.svelte";
  import Chapter from "./chapters/Chapter.svelte";
  import ChapterList from "./chapters/ChapterList.svelte";
  import { Desk } from "./story/desk.svelte";
  import Story from "./story/Story.svelte";

  const { name, place }: { name: string; place: string } = $props();
  const book = new Book(untrack(() => name));
  const desk = new Desk();
  let trialText = $state("");
</script>

<Loaded from={book.overview} doing="正在通读全书">
  {#snippet children(overview)}
    {#if app.view === "scope"}
      <Scope {book} chapters={overview.chapters} />
    {:else if app.view === "bands"}
      <Bands {book} {overview} />
    {:else if app.view === "trial"}
      <Trial book={book.name} bind:text={trialText} />
    {:else if app.view === "story"}
      <Story book={book.name} rules={overview.rules} {desk} />
    {:else if app.view === "chapters" && app.chapter}
      {#key app.chapter}<Chapter
          book={book.name}
          {place}
          opened={app.chapter}
          chapters={overview.chapters}
        />{/key}
    {:else if app.view === "chapters"}
      <ChapterList book={book.name} {overview} />
    {:else}
      <Home {book} chapters={overview.chapters} chapterCount={overview.chapterCount} />
    {/if}
  {/snippet}
</Loaded>
