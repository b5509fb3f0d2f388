<script lang="ts">
  import { VList } from "virtua/svelte";
  import Dialog from "../../components/Dialog.svelte";
  import Loaded from "../../components/Loaded.svelte";
  import { api, type SplitOptions } from "../../lib/bindings";
  import { query } from "../../lib/query.svelte";

  interface Props {
    path: string;
    options: SplitOptions;
    start: number;
    oncut: (start: number) => void;
    /** Told the line that every heading looks like. */
    onsample: (line: string) => void;
    onclose: () => void;
  }

  const { path, options, start, oncut, onsample, onclose }: Props = $props();
  let isSample = $state(false);
  const lines = query([], api.pieceLines, () => [path, options, start]);
</script>

<Dialog title="新的一章从哪一段开始？" {onclose}>
  <label class="row">
    <input type="checkbox" bind:checked={isSample} />全书的标题都像我点的这一行
  </label>
  <div class="card flush lines">
    <Loaded from={lines}>
      {#snippet children(all)}
        <VList data={all} getKey={(line) => line.start}>
          {#snippet children(line, at)}
            <button
              type="button"
              class="plain line"
              disabled={at === 0 && !isSample}
              onclick={() => (isSample ? onsample(line.text) : oncut(line.start))}
            >
              {line.text}
            </button>
          {/snippet}
        </VList>
      {/snippet}
    </Loaded>
  </div>
</Dialog>

<style>
  .lines {
    height: 56vh;
    font-family: var(--serif);
  }
</style>
