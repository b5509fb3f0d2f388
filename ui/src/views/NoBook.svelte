<script lang="ts">
  import Empty from "../components/Empty.svelte";
  import Header from "../components/Header.svelte";
  import NewBook from "../components/NewBook.svelte";
  import RestoreButton from "../components/RestoreButton.svelte";
  import { app } from "../lib/app.svelte";
  import { backupOffer } from "../lib/backup";
  import { api } from "../lib/bindings";
  import { query } from "../lib/query.svelte";
  import Trash from "./story/Trash.svelte";

  const START = "把写好的稿子导入进来，墨线就能认出你的文风；也可以从一本新书写起。";
  const backup = query(["backup", "settings"], api.backupState);
  const offer = $derived(backupOffer(backup.value));
</script>

{#if app.view === "story"}
  <Header title="回收站" />
  <Trash />
{:else}
  <Empty title="书库里还没有书" text="{offer || START}删掉的书在「资料」里。">
    <RestoreButton isPrimary={offer !== ""} />
    <button class={{ primary: !offer }} onclick={() => app.go("import")}>导入稿子</button>
    <NewBook />
  </Empty>
{/if}
