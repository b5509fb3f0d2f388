<script lang="ts">
  import { api, type ClientSetup, type ClientState } from "../../lib/bindings";
  import { asFailure, copy } from "../../lib/feedback.svelte";

  const { setup, onchange }: { setup: ClientSetup; onchange: () => void } = $props();
  const STATES: Record<ClientState, string> = {
    added: "✓ 已添加",
    outdated: "添加过，需要更新",
    absent: "",
    unknown: "",
  };
  let outcome: { text: string; failed: boolean } | undefined = $state();
  let isBusy = $state(false);
  let showsSnippet = $state(false);
  const hasEntry = $derived(setup.state === "added" || setup.state === "outdated");
  const canAdd = $derived(setup.state !== "added" && (setup.installed || !setup.file));

  async function attempt(work: () => Promise<string>): Promise<void> {
    if (isBusy) return;
    isBusy = true;
    outcome = { text: "请稍候…", failed: false };
    try {
      outcome = { text: await work(), failed: false };
    } catch (error) {
      outcome = { text: asFailure(error).message, failed: true };
    }
    isBusy = false;
    onchange();
  }

  const keptAt = (backup: string | null): string => (backup ? `原来的配置备份在 ${backup}` : "");

  async function add(): Promise<string> {
    const backup = await api.addToClient(setup.name);
    return `${setup.file ? "已添加" : `已请 ${setup.name} 添加墨线`}。${setup.afterwards}${keptAt(backup)}`;
  }

  const remove = async (): Promise<string> => `已移除。${keptAt(await api.removeFromClient(setup.name))}`;

  const test = async (): Promise<string> =>
    `✓ 连接正常：墨线启动了，提供 ${await api.tryConnection(setup.name)} 项功能。`;
</script>

<li class="line client" aria-busy={isBusy}>
  <div class="row">
    <span>{setup.name}</span>
    <span class="muted grow">{setup.installed ? STATES[setup.state] : "本机没有找到"}</span>
    {#if hasEntry}
      <button class="quiet" aria-label="移除：{setup.name}" onclick={() => attempt(remove)}>移除</button>
    {/if}
    <button
      class="quiet"
      aria-label="手动配置：{setup.name}"
      aria-expanded={showsSnippet}
      onclick={() => (showsSnippet = !showsSnippet)}
    >
      手动配置
    </button>
    <button aria-label="测试连接：{setup.name}" onclick={() => attempt(test)}>测试连接</button>
    <button
      class={{ primary: setup.installed }}
      aria-label="一键添加：{setup.name}"
      disabled={!canAdd}
      onclick={() => attempt(add)}
    >
      一键添加
    </button>
  </div>
  {#if outcome}
    <p class={outcome.failed ? "note" : "muted"} role="status">{outcome.text}</p>
  {/if}
  {#if showsSnippet}
    <div class="row">
      <p class="muted grow">
        {setup.file
          ? `把下面的配置并入 ${setup.file}`
          : `把下面的配置粘贴到 ${setup.name} 的 MCP 设置里；不用了，也在那里移除。`}
      </p>
      <button onclick={() => copy(setup.snippet)}>复制配置</button>
    </div>
    <pre>{setup.snippet}</pre>
  {/if}
</li>

<style>
  .client {
    flex-direction: column;
    align-items: stretch;
    gap: 8px;
    overflow-wrap: anywhere;
  }

  pre {
    padding: 10px 14px;
    border-radius: 6px;
    background: var(--side);
    font-size: 12.5px;
    line-height: 1.45;
    white-space: pre-wrap;
  }
</style>
