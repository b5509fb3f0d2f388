<script lang="ts">
  import { app } from "../lib/app.svelte";
  import { api } from "../lib/bindings";
  import NameDialog from "./NameDialog.svelte";
  import VoiceSource from "./VoiceSource.svelte";

  let lender: string | null = $state(null);

  async function create(name: string): Promise<void> {
    app.openBook(await api.createBook(name, lender), "chapters");
  }
</script>

<NameDialog title="新建一本书" label="书名" oncreate={create}>
  <VoiceSource {lender} onchange={(chosen) => (lender = chosen)} />
</NameDialog>
