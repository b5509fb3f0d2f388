<script lang="ts">
  import { untrack } from "svelte";
  import { editing } from "../lib/editing.svelte";
  import { Manuscript, type Marks } from "../lib/manuscript";
  import { typing } from "../lib/typing.svelte";
  import "../styles/manuscript.css";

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

  export function find(): void {
    manuscript?.find();
  }

  const isEditable = $derived(editable);
  $effect(() => manuscript?.setText(text));
  $effect(() => manuscript?.setEditable(isEditable));
  $effect(() => {
    // Redrawing the line would break off the word that is being composed.
    if (marks?.text === text && !typing.isComposing) manuscript?.mark(marks, current);
  });
</script>

<div class={["card flush editor", { editable }]} style:--size="{editing.fontSize}px" {@attach create}></div>
