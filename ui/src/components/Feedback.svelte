<script lang="ts">
  import { app } from "../lib/app.svelte";
  import { firstClick } from "../lib/clicks";
  import { feedback } from "../lib/feedback.svelte";
  import Dialog from "./Dialog.svelte";
</script>

<!-- It has a line of the window to itself, so it covers nothing. -->
<div class="status row" role="status">
  {#if feedback.message}
    {const { text, failed, undo, go } = $derived(feedback.message)}
    <p class="row grow">
      <span aria-hidden="true" class={{ accent: failed }}>{failed ? "⚠" : "✓"}</span>
      <span class={{ accent: failed }}>{text}</span>
      {#if undo}<button onclick={firstClick(undo)}>撤销</button>{/if}
      {#if go}<button
          onclick={() => {
            app.go(go.view);
            feedback.message = null;
          }}
        >
          {go.label}
        </button>{/if}
      {#if failed}<button onclick={() => (feedback.message = null)}>知道了</button>{/if}
    </p>
  {/if}
  {#if feedback.awaited}<progress aria-label="正在处理"></progress>{/if}
</div>

{#if feedback.question}
  {const { title, text, yes, no, answer } = $derived(feedback.question)}
  <Dialog
    {title}
    confirm={yes}
    cancel={no}
    onconfirm={() => answer(true)}
    ondecline={() => answer(false)}
    onclose={() => answer()}
  >
    <p>{text}</p>
  </Dialog>
{/if}

<style>
  .status {
    min-height: 34px;
    padding: 0 var(--margin) 4px;
    font-size: 14px;
  }

  button {
    padding-block: 1px;
  }

  /* It appears late, so that quick work does not flash. */
  progress {
    width: 120px;
    margin-left: auto;
    animation: appear 0.5s step-end;
  }

  @keyframes appear {
    from {
      visibility: hidden;
    }
  }
</style>
