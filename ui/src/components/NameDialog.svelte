<script lang="ts">
  import type { Snippet } from "svelte";
  import { offer } from "../lib/commands.svelte";
  import LineDialog from "./LineDialog.svelte";

  interface Props {
    title: string;
    label: string;
    /** The book that it is made in. */
    book?: string;
    primary?: boolean;
    /** It is opened from the palette, and has no button. */
    isCommand?: boolean;
    oncreate: (name: string) => Promise<void>;
    /** More fields, below the name. */
    children?: Snippet;
  }

  const { title, label, book = "", primary = false, isCommand = false, oncreate, children }: Props = $props();
  let isOpen = $state(false);

  offer({ commands: () => (isCommand ? [{ label: title, choose: () => (isOpen = true) }] : []) });
</script>

{#if !isCommand}<button class={{ primary }} onclick={() => (isOpen = true)}>{title}</button>{/if}
{#if isOpen}
  <LineDialog
    {title}
    {label}
    {book}
    {children}
    confirm="新建"
    onconfirm={oncreate}
    onclose={() => (isOpen = false)}
  />
{/if}
