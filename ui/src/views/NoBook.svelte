<script lang="ts">
  import Empty from "../components/Empty.svelte";
  import Header from "../components/Header.svelte";
  import NewBook from "../components/NewBook.svelte";
  import { app } from "../lib/app.svelte";
  import Trash from "./story/Trash.svelte";
</script>

{#if app.view === "story"}
  <Header title="回收站" />
  <Trash />
{:else}
  <Empty
    title="书库里还没有书"
    text="把写好的稿子导入进来，墨线就能认出你的文风；也可以从一本新书写起。删掉的书在「资料」里。"
  >
    <button class="primary" onclick={() => app.go("import")}>导入稿子</button>
    <NewBook />
  </Empty>
{/if}
