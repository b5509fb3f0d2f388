<script lang="ts">
  import type { Snippet } from "svelte";
  import { asFailure } from "../lib/feedback.svelte";
  import Waiting from "./Waiting.svelte";

  interface Props {
    title: string;
    confirm?: string;
    cancel?: string;
    /** If it throws, the dialog stays open with what was typed and shows why. */
    onconfirm?: () => unknown;
    /** For a cancel button that is a choice of its own. Esc only ever closes. */
    ondecline?: () => void;
    onclose: () => void;
    children: Snippet;
  }

  const { title, confirm, cancel = "取消", onconfirm, ondecline, onclose, children }: Props = $props();
  let problem = $state("");
  let isBusy = $state(false);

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
    {#if isBusy}<Waiting doing="请稍等" />{/if}
    <div class="row actions">
      <button type="button" onclick={ondecline ?? onclose}>{cancel}</button>
      {#if confirm}<button class="primary">{confirm}</button>{/if}
    </div>
  </form>
</dialog>

<style>
  dialog {
    width: 520px;
    padding: 20px 24px;
    text-align: start;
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
