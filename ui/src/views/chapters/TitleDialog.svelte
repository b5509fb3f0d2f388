<script lang="ts" module>
  import type { Arrangement } from "../../lib/bindings";

  /** An action that needs a title first. */
  export interface Titling {
    title: string;
    label: string;
    initial?: string;
    /** What leaving it empty means, where that is allowed. */
    ifEmpty?: string;
    action: (title: string) => Arrangement;
  }
</script>

<script lang="ts">
  import LineDialog from "../../components/LineDialog.svelte";
  import { arrange } from "./arranging";

  const { book, titling, onclose }: { book: string; titling: Titling; onclose: () => void } = $props();
  const { action, ...question } = $derived(titling);
</script>

<LineDialog
  {...question}
  {book}
  about={JSON.stringify(action(""))}
  confirm="确定"
  onconfirm={async (typed) => Boolean(await arrange(book, action(typed)))}
  {onclose}
/>
