<script lang="ts">
  import { untrack } from "svelte";
  import Dialog from "../../components/Dialog.svelte";
  import { app } from "../../lib/app.svelte";
  import { api, type Table } from "../../lib/bindings";
  import { say } from "../../lib/feedback.svelte";
  import { splitList } from "../../lib/words";
  import { inWords, type Row, TABLES } from "./tables";

  const { book, table, row, onclose }: { book: string; table: Table; row: Row; onclose: () => void } =
    $props();
  const { noun, id, fields } = untrack(() => TABLES[table]);
  const typed = $state(Object.fromEntries(fields.map(({ key }) => [key, untrack(() => inWords(row[key]))])));

  /** Only what was changed is sent, so that a model's change to another field survives. */
  async function submit(): Promise<void> {
    const changed = fields.filter(({ key }) => typed[key] !== inWords(row[key]));
    const values = Object.fromEntries(
      changed.map(({ key, kind }) => [
        key,
        kind === "list" ? splitList(typed[key] ?? "") : (typed[key]?.trim() ?? ""),
      ]),
    );
    await (id in row
      ? api.updateRow(book, table, inWords(row[id]), values)
      : api.addRow(book, table, values));
    say({ text: "已保存" });
    app.changed(["records"]);
    onclose();
  }
</script>

<Dialog title="{id in row ? '修改' : '添加'}{noun}" confirm="保存" onconfirm={submit} {onclose}>
  {#each fields as { key, label, kind, choices }, at (key)}
    <label class="field">
      <span class="muted">{label}{kind === "list" ? "（用顿号隔开）" : ""}</span>
      {#if choices}
        <select bind:value={typed[key]}>
          <option value="">未定</option>
          {#each Object.entries(choices) as [value, name] (value)}<option {value}>{name}</option>{/each}
        </select>
      {:else if kind === "long"}
        <textarea rows="3" required={key === "summary"} bind:value={typed[key]}></textarea>
      {:else}
        <input required={at === 0} bind:value={typed[key]} />
      {/if}
    </label>
  {/each}
</Dialog>
