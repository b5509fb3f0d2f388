<script lang="ts">
  import { api, type BookRules } from "../../lib/bindings";
  import { save } from "../../lib/feedback.svelte";

  interface Props {
    book: string;
    rules: BookRules;
    /** What the model reads now: the author's note, or what serves until there is one. */
    inUse: string | null;
  }

  const { book, rules, inUse }: Props = $props();
  const MOST_CHARS = 500;
  const EXAMPLE = "例如：句子短，少用形容词；人物不把心事说出口；一章停在动作上。";
  // Derived, so that a reload which leaves the note as it was does not wipe what is being typed.
  const stored = $derived(rules.voiceNote);
</script>

<label class="card field">
  文风说明
  <span class="muted">用你自己的话说说这本书该怎么写，模型每次动笔前都会读到。</span>
  <textarea
    rows="3"
    maxlength={MOST_CHARS}
    placeholder={inUse && !stored ? `你写之前，暂用这一段：${inUse}` : EXAMPLE}
    value={stored}
    onchange={(event) =>
      save(api.setRules(book, { ...rules, voiceNote: event.currentTarget.value.trim() }), ["chapters"])}
  ></textarea>
</label>
