<script lang="ts">
  import DraftArea from "../../drafts/DraftArea.svelte";
  import { api, type BookRules } from "../../lib/bindings";
  import { entering } from "../../lib/entering";
  import { save } from "../../lib/feedback.svelte";

  const { book, rules }: { book: string; rules: BookRules } = $props();
  const LISTS = [
    ["bannedPhrases", "禁用语", "出现在正文里就会被标出来，模型动笔前也会读到。"],
    ["allowedPhrases", "永不提示的说法", "你就是要这样写，墨线不再把它们当成毛病。"],
  ] as const;
  // Derived, so that a reload which leaves it as it was does not wipe what is being typed.
  const target = $derived(rules.targetChars);

  function setTarget(typed: number): void {
    void save(api.setRules(book, { targetChars: Math.round(Math.abs(typed)) || null }), ["chapters"]);
  }
</script>

<label class="card row">
  <span class="grow">每章的目标字数<br /><span class="muted">相差两成以上会提醒；留空则不检查。</span></span>
  <input type="number" min="0" step="100" value={target} {@attach entering(setTarget)} />
</label>
{#each LISTS as [key, label, about] (key)}
  <label class="card field">
    {label}
    <span class="muted">{about}一行一条。</span>
    <DraftArea rows={2} subject={{ book, kind: "rule", name: key }} {label} />
  </label>
{/each}

<style>
  input[type="number"] {
    width: 7em;
  }
</style>
