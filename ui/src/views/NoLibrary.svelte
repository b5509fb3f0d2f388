<script lang="ts">
  import Empty from "../components/Empty.svelte";
  import RestoreButton from "../components/RestoreButton.svelte";
  import { app } from "../lib/app.svelte";
  import { backupOffer } from "../lib/backup";
  import { api, type Failure } from "../lib/bindings";
  import { ask, save } from "../lib/feedback.svelte";
  import { chooseLibrary } from "../lib/library";
  import { query } from "../lib/query.svelte";

  const { error }: { error: Failure } = $props();
  const isSettings = $derived(error.code === "damaged" || error.code === "unreadable");
  const backup = query(["backup", "settings"], api.backupState);

  async function reset(): Promise<void> {
    const text = "所有工具会重新打开，容差回到推荐值，书库要重新选择。损坏的文件会改名留着，稿子不受影响。";
    if (await ask({ title: "重置设置？", text, yes: "重置" }))
      await save(api.resetSettings(), ["settings"], "已重置");
  }
</script>

<Empty title={isSettings ? "设置文件损坏了" : "打不开书库"} text={error.message + backupOffer(backup.value)}>
  {#if !isSettings}<RestoreButton isPrimary={false} />{/if}
  <button onclick={() => app.changed(["settings"])}>再试一次</button>
  {#if isSettings}
    <button onclick={reset}>重置设置</button>
    <button class="primary" onclick={() => app.go("diagnose")}>到诊断里恢复</button>
  {:else}
    <button onclick={() => save(api.openSample(), ["settings"], "已打开示例书库")}>打开示例书库</button>
    <button class="primary" onclick={chooseLibrary}>选择书库</button>
  {/if}
</Empty>
