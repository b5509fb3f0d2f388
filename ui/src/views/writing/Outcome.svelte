<!-- What the last answer did, and how things stand now. -->
<script lang="ts">
  import Empty from "../../components/Empty.svelte";
  import Loaded from "../../components/Loaded.svelte";
  import Tabs from "../../components/Tabs.svelte";
  import Verdict from "../../components/Verdict.svelte";
  import { app } from "../../lib/app.svelte";
  import { api, type Errand, type Taken } from "../../lib/bindings";
  import { copy, say } from "../../lib/feedback.svelte";
  import { query } from "../../lib/query.svelte";
  import ChangeDetail from "../changes/ChangeDetail.svelte";
  import type { Leftovers } from "./leftovers";

  interface Props {
    book: string;
    kind: Errand["kind"];
    chapter: string;
    taken: Taken | undefined;
    leftovers: Leftovers;
  }

  const { book, kind, chapter, taken, leftovers }: Props = $props();
  const review = query(
    ["chapters", "scope", "records", "settings"],
    async (book: string, chapter: string) =>
      api.reviewText(book, (await api.openChapter(book, chapter)).text, chapter),
    () => (chapter ? [book, chapter] : undefined),
  );
  const unrecorded = query(["chapters", "records"], api.unrecorded, () =>
    kind === "record" ? [book] : undefined,
  );
  let showsChange = $derived(Boolean(taken?.change));

  function letGo(): void {
    const kept = leftovers.all;
    leftovers.all = [];
    say({ text: "已收起", undo: () => (leftovers.all = kept) });
  }
</script>

{#if taken?.deeds.length}<p role="status">✓ {taken.deeds.join("；")}。</p>{/if}
{#if taken?.unfulfilled}<p class="muted">{taken.unfulfilled}</p>{/if}
{#if leftovers.all.length}
  <details class="note leftovers">
    <summary>模型的回答里有 {leftovers.all.length} 处没用上</summary>
    <div class="stack tight">
      {#each leftovers.all as { text, why, isRecord }, at (at)}
        <p>{text}</p>
        <p class="muted">{why}{isRecord ? "下一次修改时会请模型重记。" : ""}</p>
      {/each}
      <div class="row">
        <button onclick={() => copy(leftovers.all.map(({ text }) => text).join("\n"))}>复制文字</button>
        <button class="quiet" onclick={letGo}>不要了</button>
      </div>
    </div>
  </details>
{/if}
{#if kind === "write"}
  <Empty
    title="豆包、DeepSeek、Kimi，哪个都行"
    text="写下打算，点「复制给模型」，贴进聊天页面；再把它的回答贴回来。你的文风、前情和人物，墨线都替你写在那段话里了。"
  />
{:else if kind === "record"}
  <Loaded from={unrecorded}>
    {#snippet children(numbers)}
      {#if numbers.length}
        <Empty title="还有 {numbers.length} 章没有记" text="下一批从第 {numbers[0]} 章起。" />
      {:else}
        <Empty title="每一章都记过了" text="记下的人物、伏笔和摘要在「资料」里。" />
      {/if}
    {/snippet}
  </Loaded>
{:else}
  <Loaded from={review} doing="正在检查">
    {#snippet children({ check: { drift, findings }, warnings })}
      <Verdict {drift} {warnings} />
      <div class="row">
        {#if taken?.change}
          <Tabs
            label="看什么"
            options={[
              [true, "改了什么"],
              [false, "还有什么问题"],
            ]}
            value={showsChange}
            onchange={(chosen) => (showsChange = chosen)}
          />
        {/if}
        <span class="grow"></span>
        <button class="quiet" onclick={() => app.openChapter(chapter, { from: "writing" })}>
          打开这一章
        </button>
      </div>
      {#if showsChange && taken?.change}
        {#key taken.change}<ChangeDetail {book} id={taken.change} {chapter} onleave={() => {}} />{/key}
      {:else if findings.length || drift.passages.length}
        <!-- svelte-ignore a11y_no_noninteractive_tabindex (it scrolls, so the keyboard must reach it) -->
        <ul class="stack scroll grow findings" tabindex="0" aria-label="问题">
          {#each drift.passages as { quote }, at (at)}
            <li class="card">
              <strong>这几段不像你写的</strong>
              <p class="prose">{quote}</p>
            </li>
          {/each}
          {#each findings as { title, detail, quote, severity }, at (at)}
            <li class="card">
              <div class="row">
                <strong class="grow">{title}</strong>
                <span class={["tag", { accent: severity >= 3 }]}>{severity >= 3 ? "值得改" : "留意"}</span>
              </div>
              <p class="muted">{detail}</p>
              {#if quote}<p class="prose">{quote}</p>{/if}
            </li>
          {/each}
        </ul>
      {:else}
        <Empty title="没有发现问题" text="可以请另一个对话「审读」，或者到「写新章」接着写。" />
      {/if}
    {/snippet}
  </Loaded>
{/if}

<style>
  .leftovers {
    flex: none;
    max-height: 45%;
    overflow-y: auto;
    white-space: pre-wrap;
  }

  summary {
    cursor: pointer;
  }

  .findings {
    gap: 6px;
    padding-bottom: 10px;
  }

  li.card {
    padding: 8px 14px;
  }
</style>
