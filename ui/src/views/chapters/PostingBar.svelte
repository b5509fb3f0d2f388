<!-- What an author needs to post a chapter on a platform. -->
<script lang="ts">
  import { api, type ChapterRow, type Pasteable } from "../../lib/bindings";
  import { firstClick } from "../../lib/clicks";
  import { type Command, offer } from "../../lib/commands.svelte";
  import { editing } from "../../lib/editing.svelte";
  import { copy } from "../../lib/feedback.svelte";
  import { query } from "../../lib/query.svelte";
  import { exactChars } from "../../lib/words";
  import { tryToArrange } from "./arranging";

  const { book, row }: { book: string; row: ChapterRow } = $props();
  const id = $derived(row.id);
  const load = (): Promise<Pasteable> => api.pasteable(book, id, editing.indents);
  const pasteable = query(["chapters"], api.pasteable, () => [book, id, editing.indents]);
  const tools: Command[] = $derived.by(() => {
    const publish = {
      label: "标记发布到这一章",
      choose: () => tryToArrange(book, { kind: "publish", chapter: id }),
    };
    return [
      { label: "复制标题", choose: () => copy(current("title"), "已复制标题") },
      { label: "只复制章名", choose: () => copy(current("name"), "已复制标题，不带章号") },
      { label: "复制正文", choose: () => copy(current("body"), "已复制正文") },
      ...(row.published ? [] : [publish]),
    ];
  });
  offer({ commands: () => tools });

  async function current(part: "title" | "name" | "body"): Promise<string> {
    return (await load())[part];
  }
</script>

<div class="row bar">
  <span class="muted figure grow">{row.published ? "已发布" : "存稿"} · {exactChars(row.wordCount)}</span>
  <label class="row muted"><input type="checkbox" bind:checked={editing.indents} />复制时段首空两格</label>
  {#each tools as { label, choose } (label)}
    <button class="quiet" onclick={firstClick(choose)}>{label}</button>
  {/each}
</div>
{#if pasteable.value?.namesake}
  <p class="note">这一章和「{pasteable.value.namesake}」同名，有的平台不收重复的标题。</p>
{/if}

<style>
  label {
    margin-right: 8px;
  }
</style>
