<script lang="ts">
  import Header from "../../components/Header.svelte";
  import Reviewed from "../../components/Reviewed.svelte";
  import { say } from "../../lib/feedback.svelte";

  let { book, text = $bindable() }: { book: string; text: string } = $props();

  function clear(): void {
    const cleared = text;
    text = "";
    say({ text: "已清空", undo: () => (text = cleared) });
  }
</script>

<Header title="试一段" about="贴进任何一段文字，看它像不像《{book}》。这里的文字不会被保存。">
  <button disabled={!text} onclick={clear}>清空</button>
</Header>
<Reviewed
  {book}
  {text}
  editable
  hint="把文字贴在这里，五百字以上判得比较准。"
  onchange={(typed) => (text = typed)}
/>
