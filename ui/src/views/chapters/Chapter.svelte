<script lang="ts">
  import { onDestroy, untrack } from "svelte";
  import Header from "../../components/Header.svelte";
  import Loaded from "../../components/Loaded.svelte";
  import Reviewed from "../../components/Reviewed.svelte";
  import Tabs from "../../components/Tabs.svelte";
  import { app, type OpenChapter } from "../../lib/app.svelte";
  import { api, type ChapterRow } from "../../lib/bindings";
  import type { Book } from "../../lib/book.svelte";
  import { firstClick } from "../../lib/clicks";
  import { type Command, offer } from "../../lib/commands.svelte";
  import { editing } from "../../lib/editing.svelte";
  import { save } from "../../lib/feedback.svelte";
  import { withNewlines } from "../../lib/manuscript";
  import { query } from "../../lib/query.svelte";
  import { WAYS_BACK } from "../../lib/views";
  import { chapterName } from "../../lib/words";
  import { Draft } from "./draft.svelte";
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
  const draft = untrack(
    () => new Draft(book, first ?? { id: chapter, file: chapter }, (saved) => (stored.value = saved)),
  );
  const isEditing = $derived(draft.current !== null);
  const text = $derived(draft.current?.text ?? withNewlines(stored.value?.text ?? ""));
  const at = $derived(chapters.findIndex(({ id }) => id === chapter));
  const row = $derived(chapters[at]);
  const neighbours = $derived([step("上一章", -1), step("下一章", 1)]);
  let reviewed: Reviewed | undefined = $state();
  let titling: Titling | null = $state.raw(null);
  let showsHistory = $state(false);
  let isToBegin = edits;

  $effect(() => {
    const latest = stored.value;
    if (!latest) return;
    void isEditing;
    untrack(() => (isToBegin ? edit() : draft.follow(latest)));
  });
  offer({ commands: () => [...(isEditing ? [] : [{ label: "编辑这一章", choose: edit }]), ...neighbours] });
  $effect(() => {
    if (!isEditing && !isToBegin) editing.isFullWindow = false;
  });
  // Not during the teardown itself, in which state reads as it was before.
  onDestroy(() => setTimeout(() => draft.save()));

  function edit(): void {
    [isToBegin, showsHistory] = [false, false];
    if (stored.value) draft.begin(stored.value);
  }

  function step(label: string, by: number): Command & { other?: ChapterRow } {
    const other = at < 0 ? undefined : chapters[at + by];
    return { label, other, choose: () => other && app.openChapter(other.id, { edits: isEditing }) };
  }

  /** The new chapter starts with the paragraph that the cursor is in. */
  async function split(): Promise<void> {
    const line = reviewed?.cursorLine();
    await draft.finish();
    if (!line || isEditing) return;
    const hash = stored.value?.hash ?? null;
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

<Header title={row ? chapterName(row) : (first?.file ?? "章节")}>
  {#if from}<button class="quiet" onclick={() => app.go(from)}>‹ {WAYS_BACK[from]}</button>{/if}
  {#each neighbours as { label, other, choose } (label)}
    <button class="quiet" disabled={!other} onclick={choose}>{label}</button>
  {/each}
  {#if isEditing}
    <button class="primary" onclick={firstClick(() => draft.finish())}>完成</button>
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
    <button class="primary" disabled={!stored.value || showsHistory} onclick={firstClick(edit)}>编辑</button>
  {/if}
</Header>
{#if isEditing}
  <WritingBar {draft} onfind={() => reviewed?.find()} onsplit={split} />
{:else if row && !showsHistory}
  <PostingBar book={name} {row} />
{/if}
{#if row?.copies && !showsHistory}
  <p class="note">同步软件给这一章留下了冲突副本，可以在「历史」里对比。</p>
{/if}
{#if titling}<TitleDialog book={name} {titling} onclose={() => (titling = null)} />{/if}
{#if isEditing || (stored.value && !showsHistory)}
  <Reviewed
    bind:this={reviewed}
    book={name}
    chapter={stored.error ? undefined : chapter}
    {line}
    {found}
    {text}
    editable={isEditing}
    onchange={(typed) => draft.type(typed)}
  />
{:else}
  <Loaded from={stored}>
    {#snippet children({ hash })}<History book={name} {chapter} {hash} />{/snippet}
  </Loaded>
{/if}
