<script lang="ts">
  import { app } from "../lib/app.svelte";
  import { api } from "../lib/bindings";
  import NameDialog from "./NameDialog.svelte";

  async function create(name: string): Promise<void> {
    app.openBook(await api.createBook(name), "chapters");
    app.changed(["chapters"]);
  }
</script>

<NameDialog title="新建一本书" label="书名" oncreate={create} />
