<!-- Where a text leaves its author's voice, and by which habits. These are items of the margin's list. -->
<script lang="ts">
  import type { Drift } from "../lib/bindings";

  const { drift, onshow }: { drift: Drift; onshow: (line: number) => void } = $props();
  let opened: string | undefined = $state();
</script>

{#each drift.passages as passage (passage.line)}
  <li class="card">
    <button class="plain" onclick={() => onshow(passage.line)}>
      <strong>{drift.verdict === "in_style" ? "这几段不像你写的" : "这几段偏得最远"}</strong><br />
      <span class="muted">{passage.quote}</span>
    </button>
  </li>
{/each}
{#each drift.habits as { text, lines, example } (text)}
  {const [habit, figures] = $derived(text.split("："))}
  <li class="card stack tight">
    <button
      class="plain"
      aria-expanded={opened === text}
      onclick={() => {
        opened = text;
        onshow(lines[0] ?? 1);
      }}
    >
      <strong>{habit}</strong><br />
      <span class="muted">{figures}</span>
    </button>
    {#if opened === text && example}
      <p class="muted">你写{example.label === "原文" ? "的" : example.label}是这样的：</p>
      <blockquote class="prose">{example.text}</blockquote>
    {/if}
  </li>
{/each}

<style>
  blockquote.prose {
    font-size: 14px;
    line-height: 1.7;
  }
</style>
