<script lang="ts">
  import { untrack } from "svelte";
  import Dialog from "../../components/Dialog.svelte";
  import DraftNotes from "../../drafts/DraftNotes.svelte";
  import { useDraft } from "../../drafts/drafts.svelte";
  import { showing } from "../../drafts/showing";
  import type { Table } from "../../lib/bindings";
  import { say } from "../../lib/feedback.svelte";
  import { inWords, type Row, TABLES, typedFields } from "./tables";

  interface Props {
    book: string;
    table: Table;
    /** An empty row is a new one. One that has a draft already needs only its name. */
    row: Row | string;
    onclose: () => void;
  }

  const { book, table, row, onclose }: Props = $props();
  const HOW = { names: "（用顿号或空格隔开）", lines: "（一行一件）", long: "" };
  const { noun, id, fields } = untrack(() => TABLES[table]);
  const opened = untrack(() => (typeof row === "string" ? { [id]: row } : row));
  const name = inWords(opened[id]);
  const draft = useDraft(
    untrack(() => ({ book, kind: "card", table, name })),
    inWords(opened[fields[0].key]) || `新的${noun}`,
  );
  draft.seed(untrack(() => typedFields(table, opened)));

  async function submit(): Promise<void> {
    draft.hasBoth = false;
    if (!(await draft.save())) return;
    say({ text: "已保存" });
    // Two versions of a field stay in sight, for the author to choose between.
    if (!draft.hasBoth) onclose();
  }

  /** Only 取消 gives the typing up. Esc leaves it as a draft. */
  async function decline(): Promise<void> {
    await draft.drop();
    onclose();
  }

  function type(key: string, { value }: { value: string }): void {
    draft.type({ [key]: value });
  }
</script>

<Dialog
  title="{name ? '修改' : '添加'}{noun}"
  confirm="保存"
  onconfirm={submit}
  ondecline={decline}
  {onclose}
>
  <DraftNotes {draft} />
  {#each fields as { key, label, kind, choices, hint }, at (key)}
    {const text = $derived(draft.fields?.[key] ?? "")}
    <label class="field">
      <span class="muted">{label}{kind ? HOW[kind] : ""}</span>
      {#if choices}
        <select value={text} onchange={(event) => type(key, event.currentTarget)}>
          <option value="">未定</option>
          {#each Object.entries(choices) as [value, name] (value)}<option {value}>{name}</option>{/each}
        </select>
      {:else if kind === "long" || kind === "lines"}
        <textarea
          rows="3"
          placeholder={hint}
          required={key === "summary"}
          oninput={(event) => type(key, event.currentTarget)}
          {@attach showing(text)}></textarea>
      {:else}
        <input
          placeholder={hint}
          required={at === 0}
          oninput={(event) => type(key, event.currentTarget)}
          {@attach showing(text)}
        />
      {/if}
    </label>
  {/each}
</Dialog>
