<script lang="ts">
  import { untrack } from "svelte";
  import Feedback from "./components/Feedback.svelte";
  import Palette from "./components/Palette.svelte";
  import Sidebar from "./components/Sidebar.svelte";
  import Warnings from "./components/Warnings.svelte";
  import { openDrafts } from "./drafts/drafts.svelte";
  import Unsaved from "./drafts/Unsaved.svelte";
  import { app } from "./lib/app.svelte";
  import { api } from "./lib/bindings";
  import { dropClicksThroughDialogs } from "./lib/clicks";
  import { editing } from "./lib/editing.svelte";
  import { query } from "./lib/query.svelte";
  import { forgetOldName, nameInView, shelfFollowingRenames } from "./lib/renaming.svelte";
  import BookViews from "./views/BookViews.svelte";
  import Connect from "./views/Connect.svelte";
  import Diagnose from "./views/Diagnose.svelte";
  import Import from "./views/import/Import.svelte";
  import NoBook from "./views/NoBook.svelte";
  import NoLibrary from "./views/NoLibrary.svelte";
  import Tools from "./views/Tools.svelte";

  app.listen();
  dropClicksThroughDialogs();
  const shelf = query(["chapters", "settings"], shelfFollowingRenames);
  const book = $derived(
    [app.book, shelf.value?.lastBook, shelf.value?.books[0]].find(
      (name) => name && shelf.value?.books.includes(name),
    ),
  );
  const viewed = $derived(book && nameInView(book));
  // A book that was just made is not on the shelf yet, and another must not stand in for it meanwhile.
  const isAwaited = $derived(shelf.loading && app.book !== null && nameInView(app.book) !== viewed);
  const place = $derived(`${shelf.value?.root}/${viewed}`);

  function scrollToTopOnNewView(main: HTMLElement): void {
    void [app.view, app.chapter, viewed];
    main.scrollTop = 0;
  }

  // Before any view of the library asks for a draft.
  $effect.pre(() => {
    const root = shelf.value?.root;
    if (root) untrack(() => openDrafts(root));
  });
  $effect.pre(() => {
    void [app.view, app.chapter];
    forgetOldName();
  });
  $effect(() => {
    if (!app.chapter) editing.isFullWindow = false;
  });
  $effect(() => {
    // Pinned, so that a book which appears from outside does not take its place,
    // and let go with the last book, which would otherwise be awaited at every reload.
    if (shelf.value && !shelf.loading) app.book = book ?? null;
    if (book && book !== shelf.value?.lastBook) api.rememberBook(book).catch(console.error);
  });
</script>

<div class={["window", { whole: editing.isFullWindow }]}>
  {#if !editing.isFullWindow}<Sidebar shelf={shelf.value} {book} />{/if}
  <main class="stack" {@attach scrollToTopOnNewView}>
    <Warnings root={shelf.value?.root} {book} />
    <Unsaved {book} />
    {#if app.view === "diagnose"}
      <Diagnose />
    {:else if shelf.error}
      <NoLibrary error={shelf.error} />
    {:else if !shelf.value || isAwaited}
      <p class="muted" role="status">正在打开书库…</p>
    {:else if app.view === "import"}
      <Import />
    {:else if app.view === "tools"}
      <Tools />
    {:else if app.view === "connect"}
      <Connect />
    {:else if viewed}
      {#key place}<BookViews name={viewed} />{/key}
    {:else}
      <NoBook />
    {/if}
  </main>
  <Feedback />
</div>
<Palette />

<style>
  .window {
    --margin: max(clamp(20px, 2.6vw, 40px), calc(42vw - 620px));
    display: grid;
    grid-template: minmax(0, 1fr) auto / clamp(184px, 16vw, 228px) minmax(0, 1fr);
    height: 100vh;
  }

  .window.whole {
    grid-template-columns: minmax(0, 1fr);
  }

  main {
    padding: clamp(16px, 3vh, 28px) var(--margin) 6px;
    overflow-y: auto;
  }

  main > :global(*) {
    flex-shrink: 0;
  }
</style>
