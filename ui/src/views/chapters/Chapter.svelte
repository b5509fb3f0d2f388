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

  interface Props {
    book: string;
    place: string;
    opened: OpenChapter;
    chapters: ChapterRow[];
  }

  const { book, place, opened, chapters }: Props = $props();
  const { file, line } = untrack(() => opened);
  const stored = new Resource(["chapters"], () => api.openChapter(book, file));
  const draft = untrack(() => new Draft(book, file, place, (saved) => (stored.value = saved)));
  const at = $derived(chapters.findIndex((row) => row.file === file));
  const row = $derived(chapters[at]);
  let showsHistory = $state(false);

  // Not during the teardown itself, in which state reads as it was before.
  onDestroy(() => setTimeout(() => draft.save()));

  function onkeydown(event: KeyboardEvent): void {
    if (event.key !== "s" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    void draft.save(true);
  }

  function lock(on: boolean): void {
    void save(
      api.setMark(book, "locked", file, on),
      ["chapters"],
      on ? "已锁定，模型不能再改这一章" : "已解锁",
    );
  }
</script>

<svelte:window {onkeydown} />

<Header title={row ? chapterName(row) : file}>
  {#if draft.current}
    <span class="muted">正在编辑</span>
    <button class="primary" title="Ctrl+S 保存并继续编辑" onclick={() => draft.save()}>保存</button>
  {:else}
    {#each [[chapters[at - 1], "上一章"], [chapters[at + 1], "下一章"]] as const as [other, label] (label)}
      <button class="quiet" disabled={!other} onclick={() => other && app.openChapter(other.file)}>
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
{#if draft.current && stored.error}
  <Reviewed {book} text={draft.current.text} editable onchange={(text) => draft.type(text)} />
{:else}
  <Loaded from={stored}>
    {#snippet children({ text, hash })}
      {#if showsHistory}
        <History {book} {file} {hash} />
      {:else}
        <Reviewed
          {book}
          {file}
          {line}
          text={draft.current?.text ?? withNewlines(text)}
          editable={draft.current !== null}
          onchange={(text) => draft.type(text)}
        />
      {/if}
    {/snippet}
  </Loaded>
{/if}
