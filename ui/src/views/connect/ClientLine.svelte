<script lang="ts">
  import { api, type ClientSetup, type ClientState } from "../../lib/bindings";
  import { asFailure, ask, copy } from "../../lib/feedback.svelte";

  const { setup, onchange }: { setup: ClientSetup; onchange: () => void } = $props();
  const STATES: Record<ClientState, string> = {
    added: "✓ 已添加",
    outdated: "添加过，需要更新",
    absent: "",
    unknown: "",
  };
  const SKILL_STATES: Record<ClientState, string> = {
    added: "✓ 已装技能",
    outdated: "技能需要更新",
    absent: "也可以装技能",
    unknown: "",
  };
  let outcome: { text: string; failed: boolean } | undefined = $state();
  let isBusy = $state(false);
  let showsSnippet = $state(false);
  const isThere = (state: ClientState): boolean => state === "added" || state === "outdated";
  const hasFile = $derived(setup.files.length > 0);
  const canAdd = $derived(setup.state !== "added" && (setup.installed || !hasFile));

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

  const keptAt = (backups: string[]): string =>
    backups.length ? `原来的配置备份在 ${backups.join("、")}` : "";

  async function edit(work: () => Promise<string>): Promise<void> {
    const { name, beforehand } = setup;
    if (!beforehand || (await ask({ title: `先退出 ${name}`, text: beforehand, yes: "已经退出了" })))
      await attempt(work);
  }

  async function add(): Promise<string> {
    const backups = await api.addToClient(setup.name);
    return `${hasFile ? "已添加" : `已请 ${setup.name} 添加墨线`}。${setup.afterwards}${keptAt(backups)}`;
  }

  const remove = async (): Promise<string> => `已移除。${keptAt(await api.removeFromClient(setup.name))}`;

  async function test(): Promise<string> {
    const { tools, isItsOwn } = await api.tryConnection(setup.name);
    return isItsOwn
      ? `✓ 连接正常：它配置里的墨线启动了，提供 ${tools} 项功能。`
      : `墨线看不到 ${setup.name} 的配置，不知道加进去了没有，只能确定交给它的命令能启动。真的连上了，它会出现在上面的「已连接」里。`;
  }

  async function addSkill(): Promise<string> {
    const backups = await api.addSkill(setup.name);
    return `已安装技能。${setup.skill?.afterwards}${keptAt(backups)}`;
  }

  const removeSkill = async (): Promise<string> => `已卸下技能。${keptAt(await api.removeSkill(setup.name))}`;
</script>

<li class="line client" aria-busy={isBusy}>
  <div class="row">
    <span>{setup.name}</span>
    <span class="muted grow">{setup.installed ? STATES[setup.state] : "本机没有找到"}</span>
    {#if isThere(setup.state)}
      <button class="quiet" aria-label="移除：{setup.name}" onclick={() => edit(remove)}>移除</button>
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
      onclick={() => edit(add)}
    >
      一键添加
    </button>
  </div>
  {#if setup.skill && setup.installed}
    {const { state, hasHook } = $derived(setup.skill)}
    <div class="row">
      <span class="muted grow">
        {SKILL_STATES[state]}{hasHook ? "，每写一个章节文件就自动检查" : ""}
      </span>
      {#if isThere(state)}
        <button class="quiet" aria-label="卸下技能：{setup.name}" onclick={() => attempt(removeSkill)}>
          卸下技能
        </button>
      {/if}
      <button
        aria-label="安装技能：{setup.name}"
        disabled={state === "added"}
        onclick={() => attempt(addSkill)}
      >
        安装技能
      </button>
    </div>
  {/if}
  {#if outcome}
    <p class={outcome.failed ? "note" : "muted"} role="status">{outcome.text}</p>
  {/if}
  {#if showsSnippet}
    <div class="row">
      <p class="muted grow">
        {hasFile
          ? `把下面的配置并入 ${setup.files.join(" 和 ")}`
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
