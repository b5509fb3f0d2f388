<script lang="ts">
  import { onDestroy, untrack } from "svelte";
  import Header from "../../components/Header.svelte";
  import Loaded from "../../components/Loaded.svelte";
  import Reviewed from "../../components/Reviewed.svelte";
  import Tabs from "../../components/Tabs.svelte";
  import { app, type OpenChapter } from "../../lib/app.svelte";
  import { api, type ChapterRow } from "../../lib/bindings";
  import { save } from "../../lib/feedback.svelte";
  import { withNewlines } from "../../lib/manuscript";
  import { Resource } from "../../lib/resource.svelte";
  import { chapterName } from "../../lib/words";
  import { Draft } from "./draft.svelte";
  import History from "./History.svelte";
  import TitleDialog, { type Titling } from "./TitleDialog.svelte";

  interface Props {
    book: string;
    place: string;
    opened: OpenChapter;
    chapters: ChapterRow[];
  }

  const { book, place, opened, chapters }: Props = $props();
  const { reference, line, found } = untrack(() => opened);
  const first = untrack(() => chapters.find(({ id, file }) => [id, file].includes(reference)));
  // By its id it stays open whatever its file is renamed to.
  const chapter = first?.id ?? reference;
  const stored = new Resource(["chapters"], () => api.openChapter(book, chapter));
  const draft = untrack(
    () => new Draft(book, chapter, place, (saved) => (stored.value = saved), first?.file),
  );
  const at = $derived(chapters.findIndex(({ id }) => id === chapter));
  let reviewed: Reviewed | undefined = $state();
  let titling: Titling | null = $state.raw(null);
  const row = $derived(chapters[at]);
  let showsHistory = $state(false);

  // Not during the teardown itself, in which state reads as it was before.
  onDestroy(() => setTimeout(() => draft.save()));

  function onkeydown(event: KeyboardEvent): void {
    if (event.key !== "s" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    void draft.save(true);
  }

  /** The new chapter starts with the paragraph that the cursor is in. */
  async function split(): Promise<void> {
    const line = reviewed?.cursorLine();
    await draft.save(true);
    if (!line || draft.isUnsaved) return;
    const hash = stored.value?.hash ?? null;
    await draft.save();
    titling = {
      title: "从光标所在的段落拆开",
      label: "后一章的标题",
      ifEmpty: "留空则接着用这一章的标题",
      action: (title) => ({ kind: "split", chapter, line, title, hash }),
    };
  }

  function lock(on: boolean): void {
    void save(
      api.setMark(book, "locked", chapter, on),
      ["chapters"],
      on ? "已锁定，模型不能再改这一章" : "已解锁",
    );
  }
</script>

<svelte:window {onkeydown} />

<Header title={row ? chapterName(row) : (first?.file ?? "章节")}>
  {#if draft.current}
    <span class="muted">正在编辑</span>
    <button title="光标所在的段落和后面的文字成为新的一章" onclick={split}>从这里拆开</button>
    <button class="primary" title="Ctrl+S 保存并继续编辑" onclick={() => draft.save()}>保存</button>
  {:else}
    {#if found}<button class="quiet" onclick={() => app.go("story")}>‹ 返回搜索</button>{/if}
    {#each [[chapters[at - 1], "上一章"], [chapters[at + 1], "下一章"]] as const as [other, label] (label)}
      <button class="quiet" disabled={!other} onclick={() => other && app.openChapter(other.id)}>
        {label}
      </button>
    {/each}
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
      disabled={!stored.value || showsHistory}
      onclick={() => stored.value && draft.begin(stored.value)}
    >
      编辑
    </button>
  {/if}
</Header>
{#if draft.current && !stored.loading && stored.value?.hash !== draft.current.hash}
  <p class="note">这一章刚在别处被改动了。你可以接着写，保存时两个版本都会留下。</p>
{/if}
{#if row?.copies && !showsHistory}
  <p class="note">同步软件给这一章留下了冲突副本，可以在「历史」里对比。</p>
{/if}
{#if titling}<TitleDialog {book} {titling} onclose={() => (titling = null)} />{/if}
{#if draft.current && stored.error}
  <Reviewed {book} text={draft.current.text} editable onchange={(text) => draft.type(text)} />
{:else}
  <Loaded from={stored}>
    {#snippet children({ text, hash })}
      {#if showsHistory}
        <History {book} {chapter} {hash} />
      {:else}
        <Reviewed
          bind:this={reviewed}
          {book}
          {chapter}
          {line}
          {found}
          text={draft.current?.text ?? withNewlines(text)}
          editable={draft.current !== null}
          onchange={(text) => draft.type(text)}
        />
      {/if}
    {/snippet}
  </Loaded>
{/if}
