<!-- The count, the state of the save and the tools, above a chapter that is being edited. -->
<script lang="ts">
  import type { Draft } from "../../drafts/draft.svelte";
  import DraftNotes from "../../drafts/DraftNotes.svelte";
  import { api } from "../../lib/bindings";
  import { firstClick } from "../../lib/clicks";
  import { type Command, offer } from "../../lib/commands.svelte";
  import { editing } from "../../lib/editing.svelte";
  import { query } from "../../lib/query.svelte";
  import { isShortcut, settled } from "../../lib/typing.svelte";
  import { exactChars } from "../../lib/words";

  interface Props {
    draft: Draft;
    onfind: () => void;
    onsplit: () => unknown;
    ondiscard: () => unknown;
  }

  const { draft, onfind, onsplit, ondiscard }: Props = $props();
  const text = settled(() => draft.text, 100);
  const count = query([], api.wordCount, () => [text()], { keepsLast: true });
  const tools: Command[] = $derived([
    { label: "查找替换", keys: "Ctrl+F", choose: onfind },
    { label: editing.isFullWindow ? "退出全屏" : "全屏", keys: "F11", choose: toggleFullWindow },
    { label: "字小", keys: "Ctrl+-", choose: () => editing.resize(-1) },
    { label: "字大", keys: "Ctrl+=", choose: () => editing.resize(1) },
    { label: "从这里拆开", choose: onsplit },
    { label: "放弃修改", choose: ondiscard },
  ]);
  offer({ commands: () => tools });

  function toggleFullWindow(): void {
    editing.isFullWindow = !editing.isFullWindow;
  }

  function meaningOf(event: KeyboardEvent): (() => unknown) | undefined {
    if (isShortcut(event, "s")) return () => draft.save();
    if (isShortcut(event, "f") || isShortcut(event, "h")) return onfind;
    if (isShortcut(event, "-")) return () => editing.resize(-1);
    if (isShortcut(event, "=") || isShortcut(event, "+")) return () => editing.resize(1);
    if (event.key === "F11" || (event.key === "Escape" && editing.isFullWindow)) return toggleFullWindow;
    return undefined;
  }

  function onkeydown(event: KeyboardEvent): void {
    const act = meaningOf(event);
    if (!act || event.defaultPrevented || event.isComposing || document.querySelector("dialog")) return;
    event.preventDefault();
    act();
  }
</script>

<svelte:window {onkeydown} />

<div class="row bar">
  <span class="muted figure grow">
    正在编辑 · {exactChars(count.value ?? 0)} · {draft.isUnsaved ? "还没保存" : "已保存"}
  </span>
  {#each tools as { label, keys, choose }, at (at)}
    <!-- The caret stays in the text. -->
    <button
      class="quiet"
      title={keys}
      onmousedown={(event) => event.preventDefault()}
      onclick={keys ? choose : firstClick(choose)}
    >
      {label}
    </button>
  {/each}
</div>
<DraftNotes {draft} />
