<script lang="ts">
  import { untrack } from "svelte";
  import Dialog from "../../components/Dialog.svelte";
  import { app } from "../../lib/app.svelte";
  import { api, type Stale } from "../../lib/bindings";
  import { say } from "../../lib/feedback.svelte";

  const { book, fact, onclose }: { book: string; fact: Stale; onclose: () => void } = $props();
  let chapter = $state(untrack(() => (fact.number === null ? "" : fact.chapter)));
  let quote = $state("");

  async function submit(): Promise<void> {
    await api.requote(book, fact.id, chapter, quote);
    app.changed(["records"]);
    say({ text: "已保存" });
    onclose();
  }
</script>

<Dialog title="重选原文" confirm="保存" onconfirm={submit} {onclose}>
  <p>如果「{fact.text}」仍然成立，请把现在写明它的那一句贴在下面。</p>
  <label class="field"><span class="muted">在第几章</span><input required bind:value={chapter} /></label>
  <label class="field">
    <span class="muted">那一句</span>
    <textarea class="prose" rows="3" required bind:value={quote}></textarea>
  </label>
</Dialog>
