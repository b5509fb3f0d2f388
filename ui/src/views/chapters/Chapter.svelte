<script lang="ts">
  import { tick, untrack } from "svelte";
  import Header from "../../components/Header.svelte";
  import Loaded from "../../components/Loaded.svelte";
  import Reviewed from "../../components/Reviewed.svelte";
  import Tabs from "../../components/Tabs.svelte";
  import { useDraft } from "../../drafts/drafts.svelte";
  import { app, type OpenChapter } from "../../lib/app.svelte";
  import { api, type ChapterRow } from "../../lib/bindings";
  import type { Book } from "../../lib/book.svelte";
  import { firstClick } from "../../lib/clicks";
  import { type Command, offer } from "../../lib/commands.svelte";
  import { editing } from "../../lib/editing.svelte";
  import { save, say } from "../../lib/feedback.svelte";
  import { query } from "../../lib/query.svelte";
  import { isShortcut } from "../../lib/typing.svelte";
  import { WAYS_BACK } from "../../lib/views";
  import { chapterName } from "../../lib/words";
  import History from "./History.svelte";
  import PostingBar from "./PostingBar.svelte";
  import TitleDialog, { type Titling } from "./TitleDialog.svelte";
  import WritingBar from "./WritingBar.svelte";

  const { book, opened, chapters }: { book: Book; opened: OpenChapter; chapters: ChapterRow[] } = $props();
  const { reference, line, found, from, edits } = untrack(() => opened);
  const { name } = untrack(() => book);
  const first = untrack(() => chapters.find(({ id, file }) => [id, file].includes(reference)));
  // By its id it stays open whatever its file is renamed to.
  const chapter = first?.id ?? reference;
  const stored = query(["chapters"], api.openChapter, () => [name, chapter]);
  const draft = useDraft(
    { book: name, kind: "chapter", name: chapter },
    first ? chapterName(first) : "新的一章",
  );
  let wantsToEdit = $state(edits === true || draft.isUnsaved);
  const isEditing = $derived(wantsToEdit && draft.fields !== undefined);
  const at = $derived(chapters.findIndex(({ id }) => id === chapter));
  const row = $derived(chapters[at]);
  const neighbours = $derived([step("上一章", -1), step("下一章", 1)]);
  let reviewed: Reviewed | undefined = $state();
  let titling: Titling | null = $state.raw(null);
  let showsHistory = $state(false);

  offer({ commands: () => [...(isEditing ? [] : [{ label: "编辑这一章", choose: edit }]), ...neighbours] });
  $effect(() => {
    if (!wantsToEdit) editing.isFullWindow = false;
  });

  function edit(): void {
    draft.begin();
    showsHistory = false;
    wantsToEdit = true;
  }

  async function finish(): Promise<void> {
    if (await draft.save()) wantsToEdit = false;
  }

  async function discard(): Promise<void> {
    if (!(await draft.revert())) return;
    wantsToEdit = false;
    say({ text: "已放弃这次的修改；刚才写的留在「历史」里" });
  }

  /** Replacing is part of finding, so it opens the editor. */
  async function findWhileReading(event: KeyboardEvent): Promise<void> {
    if (isEditing || showsHistory || !isShortcut(event, "f") || document.querySelector("dialog")) return;
    event.preventDefault();
    event.stopPropagation();
    edit();
    await tick();
    reviewed?.find();
  }

  function step(label: string, by: number): Command & { other?: ChapterRow } {
    const other = at < 0 ? undefined : chapters[at + by];
    return { label, other, choose: () => other && app.openChapter(other.id, { edits: isEditing }) };
  }

  /** The new chapter starts with the paragraph that the cursor is in. */
  async function split(): Promise<void> {
    const line = reviewed?.cursorLine();
    await finish();
    if (!line || isEditing) return;
    const { hash } = await api.openChapter(name, chapter);
    titling = {
      title: "从光标所在的段落拆开",
      label: "后一章的标题",
      ifEmpty: "留空则接着用这一章的标题",
      action: (title) => ({ kind: "split", chapter, line, title, hash }),
    };
  }

  function lock(on: boolean): void {
    const said = on ? "已锁定，模型不能再改这一章" : "已解锁";
    void save(api.setMark(name, "locked", chapter, on), ["chapters"], said);
  }
</script>

<svelte:window onkeydowncapture={findWhileReading} />

<Header title={row ? chapterName(row) : (first?.file ?? "章节")}>
  {#if from}<button class="quiet" onclick={() => app.go(from)}>‹ {WAYS_BACK[from]}</button>{/if}
  {#each neighbours as { label, other, choose } (label)}
    <button class="quiet" disabled={!other} onclick={choose}>{label}</button>
  {/each}
  {#if isEditing}
    <button class="primary" onclick={firstClick(finish)}>完成</button>
  {:else}
    <Tabs
      label="查看"
      options={[
        [false, "正文"],
        [true, "历史"],
      ]}
      value={showsHistory}
      onchange={(chosen) => (showsHistory = chosen)}
    />
    <button title="锁定后模型不能修改这一章，你自己仍然可以" onclick={() => lock(!row?.locked)}>
      {row?.locked ? "解锁" : "锁定"}
    </button>
    <button
      class="primary"
      disabled={!stored.value || !draft.fields || showsHistory}
      onclick={firstClick(edit)}
    >
      编辑
    </button>
  {/if}
</Header>
{#if isEditing}
  <WritingBar {draft} onfind={() => reviewed?.find()} onsplit={split} ondiscard={discard} />
{:else if row && !showsHistory}
  <PostingBar book={name} {row} />
{/if}
{#if row?.copies && !showsHistory}
  <p class="note">同步软件给这一章留下了冲突副本，可以在「历史」里对比。</p>
{/if}
{#if titling}<TitleDialog book={name} {titling} onclose={() => (titling = null)} />{/if}
{#if isEditing || (stored.value && draft.fields && !showsHistory)}
  <Reviewed
    bind:this={reviewed}
    book={name}
    chapter={stored.error ? undefined : chapter}
    {line}
    {found}
    text={draft.text}
    editable={isEditing}
    onchange={(typed) => draft.type({ text: typed })}
  />
{:else if showsHistory || !stored.value}
  <Loaded from={stored}>
    {#snippet children({ hash })}<History
        book={name}
        {chapter}
        {hash}
        hasCopies={Boolean(row?.copies)}
      />{/snippet}
  </Loaded>
{/if}
