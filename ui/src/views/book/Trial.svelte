<script lang="ts">
  import { untrack } from "svelte";
  import Header from "../../components/Header.svelte";
  import Reviewed from "../../components/Reviewed.svelte";
  import { useDraft } from "../../drafts/drafts.svelte";
  import { say } from "../../lib/feedback.svelte";

  const { book }: { book: string } = $props();
  const draft = useDraft({ book: untrack(() => book), kind: "scrap", name: "试一段" }, "试一段");

  async function clear(): Promise<void> {
    const { text } = draft;
    await draft.drop();
    say({ text: "已清空", undo: () => draft.type({ text }) });
  }
</script>

<Header title="试一段" about="贴进任何一段文字，看它像不像《{book}》。这里的文字不会写进书里。">
  <button disabled={!draft.text} onclick={clear}>清空</button>
</Header>
<Reviewed
  {book}
  text={draft.text}
  editable
  hint="把文字贴在这里，五百字以上判得比较准。"
  onchange={(text) => draft.type({ text })}
/>
