<!-- Asks for one line. What is typed is there again the next time, unless the author confirms or says 取消. -->
<script lang="ts">
  import { type Snippet, untrack } from "svelte";
  import { useDraft } from "../drafts/drafts.svelte";
  import { showing } from "../drafts/showing";
  import Dialog from "./Dialog.svelte";

  interface Props {
    title: string;
    label: string;
    confirm: string;
    /** Empty where the question is about no book. */
    book: string;
    /** What tells it from other questions of that title. */
    about?: string;
    initial?: string;
    /** What leaving it empty means, where that is allowed. */
    ifEmpty?: string;
    /** It gives false if nothing was done. */
    onconfirm: (typed: string) => Promise<unknown>;
    onclose: () => void;
    /** More fields, below the line. */
    children?: Snippet;
  }

  const {
    title,
    label,
    confirm,
    book,
    about = "",
    initial = "",
    ifEmpty,
    onconfirm,
    onclose,
    children,
  }: Props = $props();
  const line = useDraft(...untrack(() => [{ book, kind: "scrap", name: title + about }, label] as const));
  line.seed({ text: untrack(() => initial) });

  async function submit(): Promise<void> {
    if ((await onconfirm(line.text)) !== false) close();
  }

  function close(): void {
    void line.drop();
    onclose();
  }
</script>

<Dialog {title} {confirm} onconfirm={submit} ondecline={close} {onclose}>
  <label class="field">
    {label}
    <input
      required={!ifEmpty}
      placeholder={ifEmpty}
      oninput={(event) => line.type({ text: event.currentTarget.value })}
      {@attach showing(line.text)}
    />
  </label>
  {@render children?.()}
</Dialog>
