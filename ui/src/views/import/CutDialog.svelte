<script lang="ts">
  import { VList } from "virtua/svelte";
  import Dialog from "../../components/Dialog.svelte";
  import Loaded from "../../components/Loaded.svelte";
  import { api, type SplitOptions } from "../../lib/bindings";
  import { Resource } from "../../lib/resource.svelte";

  interface Props {
    path: string;
    options: SplitOptions;
    start: number;
    oncut: (start: number) => void;
    onclose: () => void;
  }

  const { path, options, start, oncut, onclose }: Props = $props();
  const lines = new Resource([], () => api.pieceLines(path, options, start));
</script>

<Dialog title="新的一章从哪一段开始？" {onclose}>
  <div class="card flush lines">
    <Loaded from={lines}>
      {#snippet children(all)}
        <VList data={all} getKey={(line) => line.start}>
          {#snippet children(line, at)}
            <button type="button" class="plain line" disabled={at === 0} onclick={() => oncut(line.start)}>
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
