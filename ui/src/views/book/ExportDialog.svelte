<script lang="ts">
  import { untrack } from "svelte";
  import Dialog from "../../components/Dialog.svelte";
  import Tabs from "../../components/Tabs.svelte";
  import { hasDraft } from "../../drafts/drafts.svelte";
  import { app } from "../../lib/app.svelte";
  import { api, type ExportFormat, type Overview } from "../../lib/bindings";
  import type { Book } from "../../lib/book.svelte";
  import { say } from "../../lib/feedback.svelte";
  import { asRange, chapterName } from "../../lib/words";

  const { book, overview, onclose }: { book: Book; overview: Overview; onclose: () => void } = $props();
  const FORMATS: [ExportFormat, string][] = [
    ["txt", "TXT"],
    ["epub", "EPUB"],
    ["docx", "Word"],
  ];
  let format: ExportFormat = $state("txt");
  let range = $state("");
  let author = $state(untrack(() => overview.rules.author ?? ""));
  const unsaved = $derived(overview.chapters.filter((row) => hasDraft(book.name, row.id)));

  async function confirm(): Promise<void> {
    // A mistyped range is refused before a file is asked for.
    if (range.trim()) await api.selectRange(book.name, range);
    const destination = await api.pickDestination("导出到", book.name, format);
    if (!destination) return;
    const request = { format, chapters: asRange(range), author };
    const { path, chapterCount } = await api.exportBook(book.name, request, destination);
    if (author !== (overview.rules.author ?? "")) await api.setRules(book.name, { author });
    say({ text: `已把 ${chapterCount} 篇导出到 ${path}` });
    app.changed(["chapters"]);
    onclose();
  }
</script>

<Dialog title="导出《{book.name}》" confirm="导出" onconfirm={confirm} {onclose}>
  <Tabs label="格式" options={FORMATS} value={format} onchange={(chosen) => (format = chosen)} />
  <label class="field">范围<input bind:value={range} placeholder="全书，或 1-20" /></label>
  <label class="field">作者<input bind:value={author} placeholder="笔名" /></label>
  {#if unsaved.length}
    <p class="note">
      {unsaved.map(chapterName).join("、")} 有没保存的修改，导出的文件里不会有这些修改。打开那一章就能保存。
    </p>
  {/if}
</Dialog>
