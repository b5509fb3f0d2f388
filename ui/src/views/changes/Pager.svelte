<script lang="ts">
  interface Props {
    label: string;
    /** From 0. */
    page: number;
    pages: number;
    onturn: (page: number) => void;
  }

  const { label, page, pages, onturn }: Props = $props();

  function jump(field: HTMLInputElement): void {
    const wanted = Math.min(Math.max(Math.trunc(field.valueAsNumber || page + 1), 1), pages);
    field.valueAsNumber = wanted;
    onturn(wanted - 1);
  }
</script>

{#if pages > 1}
  <div class="row pager muted figure" role="group" aria-label={label}>
    <button class="quiet" aria-label="上一页{label}" disabled={page === 0} onclick={() => onturn(page - 1)}>
      ‹
    </button>
    <input
      type="number"
      aria-label="第几页{label}"
      min="1"
      max={pages}
      value={page + 1}
      onchange={(event) => jump(event.currentTarget)}
    />
    / {pages} 页
    <button
      class="quiet"
      aria-label="下一页{label}"
      disabled={page + 1 >= pages}
      onclick={() => onturn(page + 1)}
    >
      ›
    </button>
  </div>
{/if}

<style>
  .pager {
    justify-content: center;
    gap: 4px;
  }

  .pager input {
    padding-block: 1px;
  }
</style>
