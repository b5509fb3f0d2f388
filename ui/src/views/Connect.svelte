<script lang="ts">
  import Header from "../components/Header.svelte";
  import Loaded from "../components/Loaded.svelte";
  import Tabs from "../components/Tabs.svelte";
  import { api, type Client, type ClientSetup } from "../lib/bindings";
  import { copy, save } from "../lib/feedback.svelte";
  import { Resource } from "../lib/resource.svelte";
  import { moment } from "../lib/words";

  const sidecar = new Resource(["sidecar"], api.sidecar);
  const calls = new Resource(["calls"], api.recentCalls);
  const switches = new Resource([], api.switches);
  const setups = new Resource([], api.clientSetups);
  let client: Client = $state("claude-desktop");
  let backup: string | null | undefined = $state();

  async function add(setup: ClientSetup): Promise<void> {
    backup = await save(api.addToClient(setup.client), [], `已添加，重启 ${setup.name} 后生效`);
    setups.retry();
  }
</script>

<Header title="连接" about="模型通过墨线的后台服务读写你的书。墨线自己不联网，也不调用任何模型。" />
<section class="card stack tight" aria-label="后台服务">
  {#if sidecar.value}
    <div class="row">
      <h2 class="grow">✓ 后台服务运行中</h2>
      <span class="muted figure">进程 {sidecar.value.pid}</span>
    </div>
    <p>
      {sidecar.value.clients.length
        ? `已连接：${sidecar.value.clients.join("、")}`
        : "还没有程序连进来。照下面的办法添加，再重启那个程序。"}
    </p>
    {#if !sidecar.value.attachable}<p class="note">
        别的程序接不进这个服务，它们会各自运行：功能不变，只是不显示在这里。
      </p>{/if}
  {:else}
    <h2>… 后台服务正在启动</h2>
    <p>它意外退出时，墨线会自动重启它。</p>
  {/if}
</section>

<h2>添加到你用的程序</h2>
<Loaded from={setups}>
  {#snippet children(all)}
    {#each all.filter((setup) => setup.client === client) as setup (setup.client)}
      <div class="card stack">
        <div class="row wrap">
          <Tabs
            label="程序"
            options={all.map((each) => [each.client, each.name])}
            value={client}
            onchange={(chosen) => (client = chosen)}
          />
          <span class="grow"></span>
          <button onclick={() => copy(setup.snippet)}>复制配置</button>
          <button class="primary" disabled={!setup.installed || setup.added} onclick={() => add(setup)}>
            {setup.added ? "已添加" : setup.installed ? "一键添加" : "本机没有安装"}
          </button>
        </div>
        <p class="muted">一键添加会先备份，并保留其他条目。也可以把下面的配置并入 {setup.file}</p>
        <pre>{setup.snippet}</pre>
        {#if backup}<p class="muted">原来的配置备份在 {backup}</p>{/if}
      </div>
    {/each}
  {/snippet}
</Loaded>

<h2>最近的调用</h2>
<Loaded from={calls}>
  {#snippet children(events)}
    <ul class="card flush">
      {#each events as event, at (at)}
        <li class="line">
          <span>{switches.value?.tools.find((tool) => tool.name === event.tool)?.title ?? event.tool}</span>
          <span class="muted clip grow">
            {[event.book && `《${event.book}》`, event.chapter, event.source].filter(Boolean).join(" · ")}
          </span>
          {#if event.status === "failed"}<span class="tag accent">没有完成</span>{/if}
          <span class="muted figure">{moment(event.ts)}</span>
        </li>
      {:else}
        <li class="line muted">模型还没有用过墨线。</li>
      {/each}
    </ul>
  {/snippet}
</Loaded>

<style>
  pre {
    padding: 10px 14px;
    border-radius: 6px;
    background: var(--side);
    font-size: 12.5px;
    line-height: 1.45;
    white-space: pre-wrap;
  }
</style>
