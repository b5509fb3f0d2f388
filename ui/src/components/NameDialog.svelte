<script lang="ts">
  import type { Snippet } from "svelte";
  import { offer } from "../lib/commands.svelte";
  import Dialog from "./Dialog.svelte";

  interface Props {
    title: string;
    label: string;
    primary?: boolean;
    /** It is opened from the palette, and has no button. */
    isCommand?: boolean;
    oncreate: (name: string) => Promise<void>;
    /** More fields, below the name. */
    children?: Snippet;
  }

  const { title, label, primary = false, isCommand = false, oncreate, children }: Props = $props();
  let name: string | null = $state(null);

  offer({ commands: () => (isCommand ? [{ label: title, choose: () => (name = "") }] : []) });

  async function create(): Promise<void> {
    await oncreate(name ?? "");
    name = null;
  }
</script>

{#if !isCommand}<button class={{ primary }} onclick={() => (name = "")}>{title}</button>{/if}
{#if name !== null}
  <Dialog {title} confirm="新建" onconfirm={create} onclose={() => (name = null)}>
    <label class="field">{label}<input bind:value={name} required /></label>
    {@render children?.()}
  </Dialog>
{/if}
