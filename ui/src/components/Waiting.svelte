<script lang="ts">
  const { doing }: { doing: string } = $props();
</script>

<div class="stack tight waiting">
  <p class="muted">{doing}…</p>
  <progress aria-label={doing}></progress>
</div>

<style>
  /* It appears late, so that quick work does not flash. */
  .waiting {
    width: 200px;
    margin: 0 auto;
    overflow: hidden;
    text-align: center;
    animation: appear 0.25s step-end;
  }

  @keyframes appear {
    from {
      position: absolute;
      visibility: hidden;
    }
  }
</style>
