<!-- A text area that saves itself. It stays with the subject that it was made for. -->
<script lang="ts">
  import { untrack } from "svelte";
  import type { HTMLTextareaAttributes } from "svelte/elements";
  import { isShortcut } from "../lib/typing.svelte";
  import DraftNotes from "./DraftNotes.svelte";
  import { useDraft } from "./drafts.svelte";
  import { showing } from "./showing";
  import type { Subject } from "./stores";

  const { subject, label, ...attributes }: { subject: Subject; label: string } & HTMLTextareaAttributes =
    $props();
  const draft = useDraft(...untrack(() => [subject, label] as const));
</script>

<textarea
  {...attributes}
  aria-label={label}
  disabled={!draft.fields}
  oninput={(event) => draft.type({ text: event.currentTarget.value })}
  onblur={() => draft.flush()}
  onkeydown={(event) => isShortcut(event, "s") && draft.flush()}
  {@attach showing(draft.text)}></textarea>
<DraftNotes {draft} />
