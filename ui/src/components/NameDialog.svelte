<script lang="ts">
  import type { Snippet } from "svelte";
  import Dialog from "./Dialog.svelte";

  interface Props {
    title: string;
    label: string;
    primary?: boolean;
    oncreate: (name: string) => Promise<void>;
    /** More fields, below the name. */
    children?: Snippet;
  }

  const { title, label, primary = false, oncreate, children }: Props = $props();
  let name: string | null = $state(null);

  async function create(): Promise<void> {
    await oncreate(name ?? "");
    name = null;
  }
</script>

<button class={{ primary }} onclick={() => (name = "")}>{title}</button>
{#if name !== null}
  <Dialog {title} confirm="新建" onconfirm={create} onclose={() => (name = null)}>
    <label class="field">{label}<input bind:value={name} required /></label>
    {@render children?.()}
  </Dialog>
{/if}
