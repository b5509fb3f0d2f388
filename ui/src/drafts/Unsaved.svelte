<!-- Typing that cannot be saved where it was meant to go, or that was left in a card. -->
<script lang="ts">
  import { untrack } from "svelte";
  import { app } from "../lib/app.svelte";
  import { api } from "../lib/bindings";
  import { firstClick } from "../lib/clicks";
  import { ask, copy, save } from "../lib/feedback.svelte";
  import RowDialog from "../views/story/RowDialog.svelte";
  import type { Draft } from "./draft.svelte";
  import { unsavedDrafts } from "./drafts.svelte";

  const NEW_TITLE = "找回的文字";

  /** `book` is the one that is open. */
  const { book }: { book: string | null | undefined } = $props();
  const listed = $derived(
    unsavedDrafts()
      .filter(({ subject }) => subject.kind !== "scrap")
      .filter((draft) => draft.isHomeless || (!draft.viewers && (draft.problem || draft.isHeld))),
  );
  let resumed: Draft | undefined = $state.raw();

  $effect(() => {
    void [app.versions.chapters, app.versions.records, app.versions.changes];
    for (const draft of untrack(() => listed)) void draft.refresh();
  });

  function why({ isHomeless, problem }: Draft): string {
    if (isHomeless) return "它已经不在原处，可能被删除或合并了。你写的还在。";
    return problem?.message ?? "";
  }

  function wordsOf({ fields = {} }: Draft): string {
    return Object.values(fields).filter(Boolean).join("\n");
  }

  async function makeChapter(into: string, draft: Draft): Promise<void> {
    const chapter = await api.createChapter(into, NEW_TITLE);
    const { text: heading, hash } = await api.openChapter(into, chapter);
    const text = `${heading.trimEnd()}\n\n${wordsOf(draft).replace(/^#.*\n+/, "")}`;
    await api.saveChapter(into, chapter, { text, hash }, false);
    await draft.drop();
    app.openChapter(chapter, { edits: true });
  }

  async function giveUp(draft: Draft): Promise<void> {
    const text = `「${draft.label}」里没保存的文字会被丢掉。`;
    if (await ask({ title: "不要这些修改了？", text, yes: "丢掉" })) await draft.drop();
  }
</script>

{#each listed as draft (draft.key)}
  <p class="note row" role="status">
    <span class="grow">《{draft.subject.book}》的「{draft.label}」还没有保存。{why(draft)}</span>
    {#if draft.isHomeless && book}
      <button onclick={firstClick(() => save(makeChapter(book, draft), ["chapters"], "已存为新的一章"))}>
        存为新的一章
      </button>
    {:else if draft.isHeld}
      <button onclick={() => (resumed = draft)}>接着改</button>
    {:else}
      <button onclick={() => draft.save()}>再试一次</button>
    {/if}
    <button class="quiet" onclick={() => copy(wordsOf(draft))}>复制文字</button>
    <button class="quiet" onclick={() => giveUp(draft)}>不要了</button>
  </p>
{/each}
{#if resumed?.subject.kind === "card"}
  <RowDialog
    book={resumed.subject.book}
    table={resumed.subject.table}
    row={resumed.subject.name}
    onclose={() => (resumed = undefined)}
  />
{/if}
