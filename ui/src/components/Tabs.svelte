<script lang="ts" generics="T">
  interface Props {
    label: string;
    options: [T, string][];
    value: T;
    onchange: (value: T) => unknown;
  }

  const { label, options, value, onchange }: Props = $props();
</script>

<div class="tabs" role="group" aria-label={label}>
  {#each options as [option, name] (name)}
    <button type="button" aria-pressed={option === value} onclick={() => onchange(option)}>{name}</button>
  {/each}
</div>

<style>
  .tabs {
    display: flex;
    flex: none;
    flex-wrap: wrap;
    width: fit-content;
    max-width: 100%;
    padding: 2px;
    border: 1px solid var(--line);
    border-radius: 8px;
    background: var(--side);
  }

  button {
    padding: 3px 10px;
    border-color: transparent;
    background: none;
    color: var(--muted);
  }

  button[aria-pressed="true"] {
    border-color: var(--edge);
    background: var(--card);
    color: var(--ink);
    font-weight: 600;
  }
</style>
