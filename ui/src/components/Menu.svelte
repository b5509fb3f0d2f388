<!-- A menu at a point of the window. Arrow keys move through it; Esc or a click elsewhere closes it. -->
<script lang="ts" module>
  import type { Command } from "../lib/commands.svelte";

  export interface MenuItem extends Command {
    disabled?: boolean;
  }
</script>

<script lang="ts">
  import { firstClick } from "../lib/clicks";

  interface Props {
    label: string;
    x: number;
    y: number;
    items: MenuItem[];
    onclose: () => void;
  }

  const { label, x, y, items, onclose }: Props = $props();
  const MARGIN = 8;
  let menu: HTMLElement | undefined = $state();
  const enabled = (): HTMLElement[] => [...(menu?.querySelectorAll<HTMLElement>("button:enabled") ?? [])];

  $effect(() => {
    if (!menu) return;
    const opener = document.activeElement as HTMLElement | null;
    menu.style.left = `${Math.max(MARGIN, x - menu.offsetWidth)}px`;
    menu.style.top = `${Math.min(y, innerHeight - menu.offsetHeight - MARGIN)}px`;
    enabled()[0]?.focus();
    return () => opener?.focus();
  });

  function onkeydown(event: KeyboardEvent): void {
    if (event.key === "Escape" || event.key === "Tab") return onclose();
    const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!by) return;
    event.preventDefault();
    const buttons = enabled();
    buttons.at((buttons.indexOf(event.target as HTMLElement) + by) % buttons.length)?.focus();
  }

  function pick(item: MenuItem): void {
    item.choose();
    onclose();
  }
</script>

<svelte:window onpointerdown={(event) => menu?.contains(event.target as Node) || onclose()} />

<div class="card flush" role="menu" aria-label={label} tabindex="-1" bind:this={menu} {onkeydown}>
  {#each items as item (item.label)}
    <button
      class="plain line"
      role="menuitem"
      disabled={item.disabled}
      onclick={firstClick(() => pick(item))}
    >
      <span class="grow">{item.label}</span>
      {#if item.keys}<span class="muted">{item.keys}</span>{/if}
    </button>
  {/each}
</div>

<style>
  div {
    position: fixed;
    z-index: 2;
    width: 220px;
    box-shadow: 0 6px 24px #0003;
  }

  button.line {
    min-height: 34px;
    border-bottom: 0;
  }
</style>
