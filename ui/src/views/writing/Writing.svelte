<!-- Writing with a model in a chat page, by copy and paste. -->
<script lang="ts">
  import { untrack } from "svelte";
  import Empty from "../../components/Empty.svelte";
  import Header from "../../components/Header.svelte";
  import Tabs from "../../components/Tabs.svelte";
  import { useDraft } from "../../drafts/drafts.svelte";
  import type { ChapterRow, Errand } from "../../lib/bindings";
  import type { Conversation } from "./conversation.svelte";
  import { Leftovers } from "./leftovers";
  import Round from "./Round.svelte";

  interface Props {
    book: string;
    chapters: ChapterRow[];
    conversation: Conversation;
  }

  const { book, chapters, conversation }: Props = $props();
  const KINDS: [Errand["kind"], string][] = [
    ["write", "写新章"],
    ["revise", "修改"],
    ["review", "审读"],
    ["record", "建档"],
  ];
  const leftovers = new Leftovers(
    useDraft({ book: untrack(() => book), kind: "scrap", name: "没用上的回答" }, "没用上的回答"),
  );
  const isAboutAChapter = $derived(conversation.kind === "revise" || conversation.kind === "review");
  // One that was just saved is not listed yet.
  const chapter = $derived(
    isAboutAChapter ? (conversation.chapter ?? chapters.findLast((row) => row.wordCount)?.id) : "",
  );
</script>

<Header title="写下一章">
  <Tabs
    label="请模型做什么"
    options={KINDS}
    value={conversation.kind}
    onchange={(kind) => conversation.turnTo(kind)}
  />
</Header>
{#if chapter === undefined}
  <Empty title="还没有写好的章" text="先到「写新章」里写一章。" />
{:else}
  {#key `${conversation.kind}/${chapter}`}
    <Round {book} {chapters} {conversation} {leftovers} kind={conversation.kind} {chapter} />
  {/key}
{/if}
