<script lang="ts">
  import type { Snippet } from "svelte";
  import { asFailure } from "../lib/feedback.svelte";

  interface Props {
    title: string;
    confirm?: string;
    cancel?: string;
    /** If it throws, the dialog stays open with what was typed and shows why. */
    onconfirm?: () => unknown;
    onclose: () => void;
    children: Snippet;
  }

  const { title, confirm, cancel = "取消", onconfirm, onclose, children }: Props = $props();
  let problem = $state("");
  let isBusy = false;

  async function submit(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    if (isBusy) return;
    isBusy = true;
    try {
      await onconfirm?.();
    } catch (error) {
      problem = asFailure(error).message;
    }
    isBusy = false;
  }
</script>

<dialog class="card" aria-label={title} oncancel={onclose} {@attach (dialog) => dialog.showModal()}>
  <form class="stack" onsubmit={submit}>
    <h2>{title}</h2>
    <div class="stack scroll body">{@render children()}</div>
    {#if problem}<p class="note" role="alert">{problem}</p>{/if}
    <div class="row actions">
      <button type="button" onclick={onclose}>{cancel}</button>
      {#if confirm}<button class="primary">{confirm}</button>{/if}
    </div>
  </form>
</dialog>

<style>
  dialog {
    width: 520px;
    padding: 20px 24px;
    box-shadow: 0 12px 48px #0005;
    color: inherit;
  }

  dialog::backdrop {
    background: #0006;
  }

  .body {
    max-height: calc(100vh - 220px);
    margin: -3px -16px;
    padding: 3px 16px;
  }

  .actions {
    justify-content: flex-end;
  }
</style>
