<script lang="ts">
  import DraftArea from "../../drafts/DraftArea.svelte";
  import type { BookRules } from "../../lib/bindings";

  interface Props {
    book: string;
    rules: BookRules;
    /** What the model reads now: the author's note, or what serves until there is one. */
    inUse: string | null;
  }

  const { book, rules, inUse }: Props = $props();
  const EXAMPLE = "例如：句子短，少用形容词；人物不把心事说出口；一章停在动作上。";
</script>

<label class="card field">
  文风说明
  <span class="muted">用你自己的话说说这本书该怎么写，模型每次动笔前都会读到。</span>
  <DraftArea
    rows={3}
    subject={{ book, kind: "rule", name: "voiceNote" }}
    label="文风说明"
    placeholder={inUse && !rules.voiceNote ? `你写之前，暂用这一段：${inUse}` : EXAMPLE}
  />
</label>
