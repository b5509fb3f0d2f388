<script lang="ts">
  import { app } from "../lib/app.svelte";
  import { feedback } from "../lib/feedback.svelte";
  import Dialog from "./Dialog.svelte";
</script>

<div class="status" role="status">
  {#if feedback.message}
    {const { text, failed, undo, go } = $derived(feedback.message)}
    <p class={["row card", { failed }]}>
      <span aria-hidden="true" class={{ accent: failed }}>{failed ? "⚠" : "✓"}</span>
      <span class="grow">{text}</span>
      {#if undo}<button onclick={undo}>撤销</button>{/if}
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
</div>

{#if feedback.question}
  {const { title, text, yes, no, answer } = $derived(feedback.question)}
  <Dialog {title} confirm={yes} cancel={no} onconfirm={() => answer(true)} onclose={() => answer(false)}>
    <p>{text}</p>
  </Dialog>
{/if}

<style>
  .status {
    position: fixed;
    z-index: 200;
    right: 20px;
    bottom: 16px;
    max-width: 540px;
    pointer-events: none;
  }

  p.card {
    padding: 8px 16px;
    box-shadow: 0 4px 18px #0003;
    font-size: 14px;
  }

  button {
    pointer-events: auto;
  }

  .failed {
    border-color: var(--accent);
  }
</style>
