<script lang="ts">
  import { untrack } from "svelte";
  import Dialog from "../../components/Dialog.svelte";
  import { app } from "../../lib/app.svelte";
  import { api, type Table } from "../../lib/bindings";
  import { say } from "../../lib/feedback.svelte";
  import { inWords, type Row, storedForm, TABLES, typedForm } from "./tables";

  const { book, table, row, onclose }: { book: string; table: Table; row: Row; onclose: () => void } =
    $props();
  const { noun, id, fields } = untrack(() => TABLES[table]);
  const opened = Object.fromEntries(
    fields.map((field) => [field.key, untrack(() => typedForm(field, row[field.key]))]),
  );
  const typed = $state({ ...opened });
  const HOW = { names: "（用顿号或空格隔开）", lines: "（一行一件）", long: "" };

  /** Only what was changed is sent, so that a model's change to another field survives. */
  async function submit(): Promise<void> {
    const changed = fields.filter(({ key }) => typed[key] !== opened[key]);
    const values = Object.fromEntries(
      changed.map((field) => [field.key, storedForm(field, typed[field.key] ?? "")]),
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
  {#each fields as { key, label, kind, choices, hint }, at (key)}
    <label class="field">
      <span class="muted">{label}{kind ? HOW[kind] : ""}</span>
      {#if choices}
        <select bind:value={typed[key]}>
          <option value="">未定</option>
          {#each Object.entries(choices) as [value, name] (value)}<option {value}>{name}</option>{/each}
        </select>
      {:else if kind === "long" || kind === "lines"}
        <textarea rows="3" placeholder={hint} required={key === "summary"} bind:value={typed[key]}></textarea>
      {:else}
        <input placeholder={hint} required={at === 0} bind:value={typed[key]} />
      {/if}
    </label>
  {/each}
</Dialog>
