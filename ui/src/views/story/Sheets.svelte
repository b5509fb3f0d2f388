<script lang="ts">
  import { onDestroy } from "svelte";
  import Loaded from "../../components/Loaded.svelte";
  import { api, type Opened, type Sheet } from "../../lib/bindings";
  import { ask, save } from "../../lib/feedback.svelte";
  import { query } from "../../lib/query.svelte";
  import { Pause } from "../../lib/typing.svelte";
  import type { Desk } from "./desk.svelte";

  const { book, desk }: { book: string; desk: Desk } = $props();
  const SHEETS: Record<Sheet, string> = {
    outline: "剧情大纲",
    hooks: "钩子记录",
    bible: "创作设定",
    "characters-main": "主要人物",
    "characters-minor": "次要人物",
    status: "创作状态卡",
  };
  const PAUSE_MS = 1500;
  const stored = query(["records"], api.openSheet, () => [book, desk.sheet]);
  const draft = $derived(desk.drafts[desk.sheet]);
  const pause = new Pause(PAUSE_MS, flush);
  /** Saves go one after another, so that each starts from what the last one wrote. */
  let saving = Promise.resolve();

  function type(text: string, hash: string): void {
    desk.drafts[desk.sheet] = { hash, ...draft, text };
    pause.restart();
  }

  /** Unless the author `insists`, one who has chosen not to save is not asked again. */
  function flush(insists = false): void {
    const [of, sheet] = [book, desk.sheet];
    saving = saving.then(() => store(of, sheet, insists));
  }

  async function store(book: string, sheet: Sheet, insists: boolean): Promise<void> {
    const typed = desk.drafts[sheet];
    if (!typed) return;
    const { text, isKeptAside } = typed;
    const { hash } = await api.openSheet(book, sheet).catch(() => typed);
    if (hash !== typed.hash && !((insists || !isKeptAside) && (await prefersOwn(sheet)))) {
      const copy = await save(api.keepSheetDraft(book, sheet, text), [], "你写的已另存一份");
      desk.drafts[sheet] &&= { ...desk.drafts[sheet], isKeptAside: copy !== undefined };
      return;
    }
    const saved = await save(api.saveSheet(book, sheet, { text, hash }), ["records"]);
    if (saved) adopt(sheet, saved, text);
  }

  function prefersOwn(sheet: Sheet): Promise<boolean | undefined> {
    const text = "你编辑的时候，模型或别的程序也改了它。不论选哪个，另一个版本都会另存一份。";
    return ask({ title: `${SHEETS[sheet]}有两个版本`, text, yes: "用我的", no: "先不保存" });
  }

  /** What was typed during the save goes on from the saved version. */
  function adopt(sheet: Sheet, saved: Opened, sent: string): void {
    if (sheet === desk.sheet) stored.value = saved;
    const text = desk.drafts[sheet]?.text ?? sent;
    desk.drafts[sheet] = text === sent ? undefined : { text, hash: saved.hash };
  }

  async function useTheirs(): Promise<void> {
    const sheet = desk.sheet;
    flush();
    await saving;
    if (desk.drafts[sheet]?.isKeptAside) desk.drafts[sheet] = undefined;
  }

  function show(sheet: Sheet): void {
    flush();
    stored.value = undefined;
    desk.sheet = sheet;
  }

  onDestroy(() => flush());
</script>

<div class="row">
  <select
    aria-label="哪一份资料"
    value={desk.sheet}
    onchange={(event) => show(event.currentTarget.value as Sheet)}
  >
    {#each Object.entries(SHEETS) as [value, name] (value)}<option {value}>{name}</option>{/each}
  </select>
  <p class="muted grow">直接在下面写，停笔片刻就会保存。</p>
  <button disabled={!draft} onclick={() => flush(true)}>保存</button>
</div>
{#if draft?.isKeptAside}
  <p class="note row">
    <span class="grow">它在别处被改过，下面是你还没保存的版本。这个版本在书库里另存了一份，不会丢。</span>
    <button onclick={useTheirs}>改看别处的版本</button>
  </p>
{/if}
<Loaded from={stored}>
  {#snippet children({ text, hash })}
    <textarea
      class="grow prose"
      aria-label={SHEETS[desk.sheet]}
      value={draft?.text ?? text}
      oninput={(event) => type(event.currentTarget.value, hash)}
      onblur={() => flush()}></textarea>
  {/snippet}
</Loaded>

<style>
  textarea {
    padding: 16px 22px;
    border-color: var(--line);
    border-radius: 10px;
  }
</style>
