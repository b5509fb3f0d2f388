<script lang="ts">
  import Header from "../components/Header.svelte";
  import Loaded from "../components/Loaded.svelte";
  import { app } from "../lib/app.svelte";
  import { api } from "../lib/bindings";
  import { query } from "../lib/query.svelte";
  import { moment } from "../lib/words";
  import Clients from "./connect/Clients.svelte";

  const sidecar = query(["sidecar"], api.sidecar);
  const calls = query(["calls"], api.recentCalls);
  const switches = query([], api.switches);
</script>

<Header title="连接" about="墨线自己不联网，也不调用任何模型。你用哪个模型，就用哪种办法接上。" />
<section class="card row" aria-label="聊天页面">
  <p class="grow">用豆包、DeepSeek、Kimi 的网页或应用？不用连接，复制粘贴就行。</p>
  <button onclick={() => app.go("writing")}>用聊天页面写</button>
</section>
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

<Clients />

<h2>最近的调用</h2>
<Loaded from={calls}>
  {#snippet children(events)}
    <ul class="card flush">
      {#each events as event, at (at)}
        <li class="line">
          <span>{switches.value?.tools.find((tool) => tool.name === event.tool)?.title ?? "其他功能"}</span>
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
