<script lang="ts">
  import Loaded from "../../components/Loaded.svelte";
  import { api } from "../../lib/bindings";
  import { copy } from "../../lib/feedback.svelte";
  import { query } from "../../lib/query.svelte";
  import ClientLine from "./ClientLine.svelte";

  const setups = query([], api.clientSetups);
  let showsAll = $state(false);
</script>

<!-- A client may be installed, or its file edited, while the author is in another window. -->
<svelte:window onfocus={setups.retry} />

<h2>添加到你用的程序</h2>
<p class="muted">「一键添加」把墨线的功能交给它；能运行命令的智能体，也可以只装技能。两样都有也不冲突。</p>
<Loaded from={setups}>
  {#snippet children(all)}
    {const installed = $derived(all.filter((setup) => setup.installed))}
    {const shown = $derived(showsAll || installed.length === 0 ? all : installed)}
    {#if installed.length === 0}
      <p class="muted">这台电脑上还没有找到下面的程序。装好其中一个并打开一次，再回到这里。</p>
    {/if}
    <ul class="card flush" aria-label="程序">
      {#each shown as setup (setup.name)}
        <ClientLine {setup} onchange={setups.retry} />
      {/each}
      {#if shown.length < all.length}
        <li class="line">
          <button class="quiet" onclick={() => (showsAll = true)}>
            其他程序（{all.length - shown.length}）
          </button>
        </li>
      {/if}
    </ul>
  {/snippet}
</Loaded>
<div class="row">
  <p class="muted grow">
    别的智能体也能用技能：在它的 skills 文件夹里新建 inkline 文件夹，把技能存成 SKILL.md。
  </p>
  <button onclick={() => copy(api.skillText())}>复制技能</button>
</div>
