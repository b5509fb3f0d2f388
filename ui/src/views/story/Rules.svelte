<script lang="ts">
  import { api, type BookRules } from "../../lib/bindings";
  import { save } from "../../lib/feedback.svelte";
  import { splitLines } from "../../lib/words";

  const { book, rules }: { book: string; rules: BookRules } = $props();
  const LISTS = [
    ["bannedPhrases", "禁用语", "出现在正文里就会被标出来，模型动笔前也会读到。"],
    ["allowedPhrases", "永不提示的说法", "你就是要这样写，墨线不再把它们当成毛病。"],
  ] as const;
  // Runs ahead of what is stored, so that a second change made during a save does not undo the first.
  let current = $derived(rules);

  function change(changed: Partial<BookRules>): void {
    current = { ...current, ...changed };
    void save(api.setRules(book, current), ["chapters"]);
  }
</script>

<label class="card row">
  <span class="grow">每章的目标字数<br /><span class="muted">相差两成以上会提醒；留空则不检查。</span></span>
  <input
    type="number"
    min="0"
    step="100"
    value={current.targetChars}
    onchange={(event) =>
      change({ targetChars: Math.round(Math.abs(event.currentTarget.valueAsNumber)) || null })}
  />
</label>
{#each LISTS as [key, label, about] (key)}
  <label class="card field">
    {label}
    <span class="muted">{about}一行一条。</span>
    <textarea
      rows="2"
      value={current[key].join("\n")}
      onchange={(event) => change({ [key]: splitLines(event.currentTarget.value) })}></textarea>
  </label>
{/each}

<style>
  input[type="number"] {
    width: 7em;
  }
</style>
