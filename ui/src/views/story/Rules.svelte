<script lang="ts">
  import { untrack } from "svelte";
  import DraftArea from "../../drafts/DraftArea.svelte";
  import DraftNumber from "../../drafts/DraftNumber.svelte";
  import { useDraft } from "../../drafts/drafts.svelte";

  const { book }: { book: string } = $props();
  const LISTS = [
    ["bannedPhrases", "禁用语", "出现在正文里就会被标出来，模型动笔前也会读到。"],
    ["allowedPhrases", "永不提示的说法", "你就是要这样写，墨线不再把它们当成毛病。"],
  ] as const;
  const target = useDraft(
    { book: untrack(() => book), kind: "number", name: "targetChars" },
    "每章的目标字数",
  );
</script>

<label class="card row">
  <span class="grow">每章的目标字数<br /><span class="muted">相差两成以上会提醒；留空则不检查。</span></span>
  <DraftNumber draft={target} step="100" />
</label>
{#each LISTS as [key, label, about] (key)}
  <label class="card field">
    {label}
    <span class="muted">{about}一行一条。</span>
    <DraftArea rows={2} subject={{ book, kind: "rule", name: key }} {label} />
  </label>
{/each}

<style>
  label :global(input[type="number"]) {
    width: 7em;
  }
</style>
