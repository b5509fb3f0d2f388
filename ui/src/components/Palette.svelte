<!-- Ctrl+K: any view, any chapter, and whatever the present view can do. -->
<script lang="ts">
  import { app } from "../lib/app.svelte";
  import { type Command, offers } from "../lib/commands.svelte";
  import { ChapterFilter } from "../lib/filter.svelte";
  import { isShortcut } from "../lib/typing.svelte";
  import { GROUPS } from "../lib/views";
  import { chapterName } from "../lib/words";

  const LISTED_CHAPTERS = 30;
  const filter = new ChapterFilter();
  let dialog: HTMLDialogElement | undefined = $state();
  let isOpen = $state(false);
  const listed = $derived(isOpen ? [...commands(), ...chapters()] : []);
  let at = $derived((void filter.typed, 0));

  function commands(): Command[] {
    const own = [...offers].flatMap((offer) => offer.commands?.() ?? []);
    const views = GROUPS.flat().map(([view, label]) => ({ label, choose: () => app.go(view) }));
    return [...own, ...views].filter(({ label }) => label.includes(filter.typed.trim()));
  }

  function chapters(): Command[] {
    const rows = filter.apply([...offers].flatMap((offer) => offer.chapters?.() ?? []));
    const ranked = rows.toSorted(
      (a, b) => Number(b.number === filter.number) - Number(a.number === filter.number),
    );
    return (filter.typed ? ranked : rows.toReversed())
      .slice(0, LISTED_CHAPTERS)
      .map((row) => ({ label: chapterName(row), choose: () => app.openChapter(row.id) }));
  }

  function open(event: KeyboardEvent): void {
    if (!isShortcut(event, "k") || document.querySelector("dialog")) return;
    event.preventDefault();
    event.stopPropagation();
    [filter.typed, at, isOpen] = ["", 0, true];
  }

  function choose(command: Command | undefined): void {
    if (!command) return;
    // Closing gives the focus back first, so that the command can take it.
    dialog?.close();
    isOpen = false;
    command.choose();
  }

  function onkeydown(event: KeyboardEvent): void {
    const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.isComposing || !(by || event.key === "Enter")) return;
    event.preventDefault();
    if (by) at = Math.min(Math.max(at + by, 0), listed.length - 1);
    else choose(listed[at]);
  }
</script>

<svelte:window onkeydowncapture={open} />

{#if isOpen}
  <dialog
    class="card stack"
    aria-label="去哪里，做什么"
    bind:this={dialog}
    onclose={() => (isOpen = false)}
    onclick={(event) => event.target === dialog && dialog.close()}
    {@attach (dialog) => dialog.showModal()}
  >
    <input aria-label="命令或章节" placeholder="命令、章号或标题" bind:value={filter.typed} {onkeydown} />
    <ul class="scroll">
      {#each listed as command, nth (nth)}
        <li {@attach (item) => void (nth === at && item.scrollIntoView({ block: "nearest" }))}>
          <button class="plain line" aria-current={nth === at} onclick={() => choose(command)}>
            <span class="grow clip">{command.label}</span>
            {#if command.keys}<span class="muted">{command.keys}</span>{/if}
          </button>
        </li>
      {:else}
        <li class="muted">没有这样的命令或章。</li>
      {/each}
    </ul>
  </dialog>
{/if}

<style>
  dialog {
    width: 480px;
    margin-top: 12vh;
  }

  ul {
    max-height: 56vh;
  }

  button.line {
    min-height: 34px;
    border-bottom: 0;
  }
</style>
