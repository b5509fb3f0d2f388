<script lang="ts">
  import Header from "../../components/Header.svelte";
  import Loaded from "../../components/Loaded.svelte";
  import Tabs from "../../components/Tabs.svelte";
  import { api, type BookRules } from "../../lib/bindings";
  import { query } from "../../lib/query.svelte";
  import Brief from "./Brief.svelte";
  import Charts from "./Charts.svelte";
  import { type Desk, PARTS } from "./desk.svelte";
  import GoneChapters from "./GoneChapters.svelte";
  import Lessons from "./Lessons.svelte";
  import Rows from "./Rows.svelte";
  import Search from "./Search.svelte";
  import Sheets from "./Sheets.svelte";
  import Stale from "./Stale.svelte";
  import Trash from "./Trash.svelte";
  import Rules from "./Rules.svelte";

  const { book, rules, desk }: { book: string; rules: BookRules; desk: Desk } = $props();
  const part = $derived(desk.part);
  const stale = query(["records", "chapters"], api.staleRecords, () => [book]);
  const staleCount = $derived(stale.value?.length);
</script>

<Header title="资料" about="书里的事实。模型每次动笔前，都会读到其中用得上的部分。" />
<Tabs
  label="资料的种类"
  options={PARTS.map((name) => [name, name === "过时的" && staleCount ? `${name} ${staleCount}` : name])}
  value={part}
  onchange={(chosen) => (desk.part = chosen)}
/>
{#if part === "人物与设定"}
  <Rows {book} tables={["characters", "locations", "items", "timeline", "worldview"]} />
{:else if part === "伏笔"}
  <Rows {book} tables={["threads"]} />
{:else if part === "摘要"}
  <Rows {book} tables={["summaries"]} />
{:else if part === "过时的"}
  <Loaded from={stale}>
    {#snippet children(records)}<Stale {book} {records} {desk} />{/snippet}
  </Loaded>
{:else if part === "大纲"}
  <Sheets {book} {desk} />
{:else if part === "图表"}
  <Charts {book} />
{:else if part === "搜索"}
  <Search {book} query={desk.query} />
{:else if part === "用语"}
  <Rules {book} />
  <Lessons {book} />
  <Rows {book} tables={["terms", "sharedTerms"]} />
{:else if part === "模型会读到什么"}
  <Brief {book} {rules} />
{:else}
  <Trash />
  <GoneChapters {book} />
{/if}
