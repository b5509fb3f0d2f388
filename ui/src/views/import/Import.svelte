<script lang="ts">
  import Empty from "../../components/Empty.svelte";
  import Header from "../../components/Header.svelte";
  import Loaded from "../../components/Loaded.svelte";
  import { app } from "../../lib/app.svelte";
  import { api } from "../../lib/bindings";
  import { query } from "../../lib/query.svelte";
  import Folder from "./Folder.svelte";
  import Novel from "./Novel.svelte";

  let typed = $state("");
  const source = query(
    [],
    async (path: string) => ({ path, ...(await api.inspect(path)) }),
    () => (app.dropped ? [app.dropped] : undefined),
  );

  async function pick(directory: boolean): Promise<void> {
    const title = "选择要导入的稿子";
    app.dropped = await (directory
      ? api.pickFolder(title)
      : api.pickFile(title, ["txt", "TXT", "md", "docx", "epub", "zip"]));
  }

  function onsubmit(event: SubmitEvent): void {
    event.preventDefault();
    // Windows puts quotes round a copied path.
    app.dropped = typed.trim().replace(/^"|"$/g, "");
  }
</script>

<Header title="导入" about={app.dropped ?? "原来的文件不会被改动，书里已有的章也不会被覆盖。"}>
  {#if app.dropped}<button onclick={() => (app.dropped = null)}>换一个</button>{/if}
</Header>
{#if app.dropped}
  <Loaded from={source}>
    {#snippet children(found)}
      {#key found}
        {#if found?.isFolder}
          <Folder path={found.path} />
        {:else if found}
          <Novel path={found.path} name={found.name} />
        {/if}
      {/key}
    {/snippet}
  </Loaded>
{:else}
  <div class="stack grow zone">
    <Empty
      title="把稿子拖到这里"
      text="整本的 TXT、Word 或 EPUB 会自动拆成章节；也可以是放着各章的文件夹或 ZIP。"
    >
      <button class="primary" onclick={() => pick(false)}>选择文件</button>
      <button onclick={() => pick(true)}>选择文件夹</button>
    </Empty>
  </div>
  <form class="row" {onsubmit}>
    <input
      class="grow"
      aria-label="文件或文件夹的路径"
      placeholder="也可以贴上文件或文件夹的路径"
      required
      bind:value={typed}
    />
    <button>打开</button>
  </form>
{/if}

<style>
  .zone {
    border: 2px dashed var(--edge);
    border-radius: 14px;
  }
</style>
