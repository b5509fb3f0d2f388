<script lang="ts">
  import { api } from "../../lib/bindings";
  import { ask, save } from "../../lib/feedback.svelte";
  import { query } from "../../lib/query.svelte";

  const count = query(["records"], api.sensitiveWordCount);

  async function pick(): Promise<void> {
    const file = await api.pickFile("选择敏感词表", ["txt", "TXT", "csv", "CSV", "md"]);
    if (file) await save(api.importSensitiveWords(file), ["records"], "已导入敏感词表");
  }

  async function clear(): Promise<void> {
    if (await ask({ title: "清空敏感词表？", text: "你导入的那个文件不受影响。", yes: "清空" }))
      await save(api.importSensitiveWords(null), ["records"], "已清空敏感词表");
  }
</script>

<div class="row">
  <span class="muted grow">
    {count.value
      ? `敏感词表里有 ${count.value} 个词，书库里的书共用。`
      : "墨线不自带敏感词。可以导入平台的词表，每行一个词。"}
  </span>
  {#if count.value}<button class="quiet" onclick={clear}>清空</button>{/if}
  <button onclick={pick}>{count.value ? "换一份词表" : "导入敏感词表"}</button>
</div>
