<script lang="ts">
  import { untrack } from "svelte";
  import { Manuscript, type Marks } from "../lib/manuscript";

  interface Props {
    label: string;
    text: string;
    editable: boolean;
    /** Marks, with the text they were found in. They are shown only while that is the text. */
    marks: (Marks & { text: string }) | undefined;
    current?: string;
    hint?: string;
    found?: string[];
    onchange: (text: string) => void;
    onpick: (id: string) => void;
  }

  const { label, text, editable, marks, current, hint = "", found = [], onchange, onpick }: Props = $props();
  let manuscript: Manuscript | undefined = $state.raw();

  function create(parent: HTMLElement): () => void {
    const created = untrack(() => new Manuscript(parent, { label, hint, text, found, onchange, onpick }));
    manuscript = created;
    return () => created.destroy();
  }

  export function showLine(line: number, column = 0): void {
    manuscript?.show(line, column);
  }

  export function cursorLine(): number | undefined {
    return manuscript?.cursorLine();
  }

  $effect(() => manuscript?.setText(text));
  $effect(() => manuscript?.setEditable(editable));
  $effect(() => {
    if (marks?.text === text) manuscript?.mark(marks, current);
  });
</script>

<div class={["card flush editor", { editable }]} {@attach create}></div>

<style>
  .editor.editable:focus-within {
    border-color: var(--accent);
  }

  .editor :global {
    .cm-editor {
      height: 100%;
      outline: none;
    }

    .cm-scroller {
      font: 17px/1.95 var(--serif);
    }

    .cm-content {
      max-width: 42em;
      margin: 0 auto;
      padding: 22px clamp(18px, 2.4vw, 36px) 60px;
      caret-color: var(--ink);
    }

    .cm-line {
      padding: 0.15em 0;
    }

    .cm-line.blank {
      padding: 0;
      line-height: 0.7;
    }

    .cm-line.heading {
      font-size: 1.2em;
      font-weight: 600;
    }

    .cm-line.stray {
      margin: 0 -12px;
      padding-inline: 12px;
      background: var(--shade);
      box-shadow: inset 3px 0 var(--accent);
    }

    .hashes {
      color: var(--muted);
    }

    [contenteditable="false"] .hashes {
      display: none;
    }

    .cm-placeholder {
      color: var(--muted);
    }

    .fault {
      text-decoration-line: underline;
      text-decoration-color: var(--accent);
      text-decoration-thickness: 1px;
      text-underline-offset: 0.3em;
      text-decoration-skip-ink: none;
      cursor: pointer;
    }

    .fault.current {
      background: var(--wash);
      text-decoration-thickness: 2px;
    }
  }
</style>
