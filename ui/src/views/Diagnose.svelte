<script lang="ts">
  import Header from "../components/Header.svelte";
  import Loaded from "../components/Loaded.svelte";
  import { backupInWords } from "../lib/backup";
  import { api, type Area, type Level } from "../lib/bindings";
  import { firstClick } from "../lib/clicks";
  import { copy, save } from "../lib/feedback.svelte";
  import { query } from "../lib/query.svelte";
  import { chars, moment } from "../lib/words";

  const AREAS: Area[] = ["chapters", "records", "scope", "settings", "backup"];
  const diagnosis = query(AREAS, api.diagnose);
  const LEVELS: Record<Level, string> = { error: "要处理", warn: "请留意", info: "供参考" };

  function repair(file: string, label: string): void {
    void save(api.repair(file), AREAS, `已${label}`);
  }
</script>

<Header title="诊断" about="检查书库、资料和设置。报告里有书名和文件名，没有正文，可以发给别人求助。">
  <button onclick={diagnosis.retry}>重新检查</button>
  <button class="primary" disabled={!diagnosis.value} onclick={() => copy(diagnosis.value?.report ?? "")}>
    复制报告
  </button>
</Header>
<Loaded from={diagnosis} doing="正在检查">
  {#snippet children({ issues, checklist, root, backup, calls, days })}
    {#each issues as issue (issue.title + issue.detail)}
      <section class="card stack tight">
        <div class="row">
          <h2 class="grow">{issue.title}</h2>
          <span class={["tag", { accent: issue.level !== "info" }]}>{LEVELS[issue.level]}</span>
        </div>
        <p>{issue.detail}</p>
        <div class="row">
          <p class="muted grow">{issue.suggestion}</p>
          {#if issue.repair}
            {const { file, label, goodAt } = $derived(issue.repair)}
            <button class="primary" onclick={firstClick(() => repair(file, label))}>
              {goodAt ? `${label}到 ${moment(goodAt)}` : label}
            </button>
          {/if}
        </div>
      </section>
    {/each}
    <p class="muted">{backupInWords(backup)}</p>
    <ul class="card flush">
      {#each checklist as { item, state, note } (item)}
        <li class="line">
          <span aria-hidden="true" class={{ accent: state === "warn" }}>{state === "warn" ? "⚠" : "✓"}</span>
          <span class="grow">{item}</span>
          <span class="muted">{note}</span>
        </li>
      {/each}
    </ul>
    <p class="muted">
      书库在 {root.path}，有 {root.bookCount} 本书、{root.chapterCount} 章、{chars(root.chars)}。最近 {days} 天模型调用了
      {calls.total} 次。
    </p>
  {/snippet}
</Loaded>
