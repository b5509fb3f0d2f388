<script lang="ts">
  import Header from "../../components/Header.svelte";
  import Reviewed from "../../components/Reviewed.svelte";

  let { book, text = $bindable() }: { book: string; text: string } = $props();
</script>

<Header title="试一段" about="贴进任何一段文字，看它像不像《{book}》。这里的文字不会被保存。">
  <button disabled={!text} onclick={() => (text = "")}>清空</button>
</Header>
<Reviewed
  {book}
  {text}
  editable
  hint="把文字贴在这里，五百字以上判得比较准。"
  onchange={(typed) => (text = typed)}
/>
