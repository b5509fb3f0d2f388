<!-- A number field of a draft. It is saved at a pause in typing, or when it is left. -->
<script lang="ts">
  import type { HTMLInputAttributes } from "svelte/elements";
  import { say, sayFailure } from "../lib/feedback.svelte";
  import type { Draft } from "./draft.svelte";
  import type { Fields } from "./stores";

  interface Props extends HTMLInputAttributes {
    draft: Draft;
    field?: string;
    /** What the fields read while nothing is stored. */
    usual?: Fields;
  }

  const { draft, field = "text", usual = {}, ...attributes }: Props = $props();
  const fields = $derived({ ...usual, ...draft.fields });

  function show(input: HTMLInputElement): void {
    const text = fields[field] ?? "";
    if (input.value !== text) input.value = text;
  }

  function oninput(event: Event & { currentTarget: HTMLInputElement }): void {
    const typed = { ...fields, [field]: event.currentTarget.value };
    if (event instanceof InputEvent && event.inputType.startsWith("delete")) draft.erase(typed);
    else draft.type(typed);
  }

  async function settle(): Promise<void> {
    const wasUnsaved = draft.isUnsaved;
    await draft.settle();
    if (wasUnsaved && draft.problem) sayFailure({ ...draft.problem, remedy: null });
    else if (wasUnsaved) say({ text: "已保存" });
  }
</script>

<input
  {...attributes}
  type="number"
  min="0"
  disabled={!draft.fields}
  {@attach show}
  {oninput}
  onblur={settle}
  onkeydown={(event) => event.key === "Enter" && settle()}
/>
