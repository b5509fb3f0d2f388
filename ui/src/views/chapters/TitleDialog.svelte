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
  import { untrack } from "svelte";
  import Dialog from "../../components/Dialog.svelte";
  import { arrange } from "./arranging";

  const { book, titling, onclose }: { book: string; titling: Titling; onclose: () => void } = $props();
  let typed = $state(untrack(() => titling.initial ?? ""));

  async function confirm(): Promise<void> {
    if (await arrange(book, titling.action(typed))) onclose();
  }
</script>

<Dialog title={titling.title} confirm="确定" onconfirm={confirm} {onclose}>
  <label class="field">
    {titling.label}<input bind:value={typed} required={!titling.ifEmpty} placeholder={titling.ifEmpty} />
  </label>
</Dialog>
