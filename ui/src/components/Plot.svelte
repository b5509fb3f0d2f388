<script lang="ts">
  import uPlot from "uplot";
  import "uplot/dist/uPlot.min.css";
  import { MediaQuery } from "svelte/reactivity";
  import { type Drawing, inks, type Inks } from "../lib/plot";

  const { label, height, draw }: { label: string; height: number; draw: (inks: Inks) => Drawing } = $props();
  const dark = new MediaQuery("prefers-color-scheme: dark");
  let width = $state(0);

  function plot(element: HTMLElement): () => void {
    void dark.current;
    const { data, ...options } = draw(inks());
    const chart = new uPlot({ width, height, legend: { show: false }, ...options }, data, element);
    return () => chart.destroy();
  }
</script>

<div
  role="img"
  aria-label={label}
  style:height="{height}px"
  bind:clientWidth={width}
  {@attach width > 0 && plot}
></div>

<style>
  div {
    overflow: hidden;
    contain: inline-size;
  }

  div :global(.u-select) {
    background: color-mix(in srgb, var(--accent) 18%, transparent);
  }

  div :global(.u-cursor-x) {
    border-color: var(--edge);
  }
</style>
