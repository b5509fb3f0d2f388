<!-- What the text has said of one card, in story order. Each leads to its line. -->
<script lang="ts">
  import Dialog from "../../components/Dialog.svelte";
  import Loaded from "../../components/Loaded.svelte";
  import { app } from "../../lib/app.svelte";
  import { api, type ShownFact } from "../../lib/bindings";
  import { firstClick } from "../../lib/clicks";
  import { save } from "../../lib/feedback.svelte";
  import { query } from "../../lib/query.svelte";

  const { book, name, onclose }: { book: string; name: string; onclose: () => void } = $props();
  const facts = query(["records", "chapters"], api.cardFacts, () => [book, name]);

  function open({ chapter, line, quote }: ShownFact): void {
    app.openChapter(chapter, { line, found: [quote], from: "story" });
  }

  function remove({ id }: ShownFact): void {
    void save(api.deleteRow(book, "facts", id), ["records"], "已删除，可在「改动」里撤销");
  }
</script>

<Dialog title="{name}的事实" cancel="关闭" {onclose}>
  <Loaded from={facts}>
    {#snippet children(all)}
      <ol class="card flush">
        {#each all as fact (fact.id)}
          <li class="line">
            <button type="button" class="plain grow fact" onclick={() => open(fact)}>
              <span>{fact.text}</span>
              <span class="muted prose">{fact.quote}</span>
              <span class="muted figure">
                {fact.number === null ? fact.chapter : `第 ${fact.number} 章`} · 第 {fact.line} 行
              </span>
            </button>
            <button type="button" class="quiet" onclick={firstClick(() => remove(fact))}>删除</button>
          </li>
        {:else}
          <li class="line muted">没有事实了。</li>
        {/each}
      </ol>
    {/snippet}
  </Loaded>
</Dialog>

<style>
  li {
    padding-left: 4px;
  }

  .fact {
    display: grid;
    justify-content: start;
    height: auto;
    padding-block: 6px;
  }

  .fact .muted {
    font-size: 13px;
  }
</style>
