<script lang="ts">
  import { onDestroy } from "svelte";
  import Loaded from "../../components/Loaded.svelte";
  import { api, type Opened, type Sheet } from "../../lib/bindings";
  import { ask, save } from "../../lib/feedback.svelte";
  import { Resource } from "../../lib/resource.svelte";

  const { book }: { book: string } = $props();
  const SHEETS: Record<Sheet, string> = {
    outline: "剧情大纲",
    hooks: "钩子记录",
    bible: "创作设定",
    "characters-main": "主要人物",
    "characters-minor": "次要人物",
    status: "创作状态卡",
  };
  let sheet: Sheet = $state("outline");
  const stored = new Resource(["records"], () => api.openSheet(book, sheet));
  let unsaved: { book: string; sheet: Sheet; draft: Opened } | undefined;
  let pause: ReturnType<typeof setTimeout> | undefined;
  let typed: string | undefined = $state();

  function type(text: string, hash: string): void {
    typed = text;
    clearTimeout(pause);
    pause = setTimeout(flush, 1500);
    unsaved = { book, sheet, draft: { text, hash: unsaved?.draft.hash ?? hash } };
  }

  async function flush(): Promise<void> {
    if (!unsaved) return;
    const { book, sheet, draft } = unsaved;
    unsaved = undefined;
    const { hash } = await api.openSheet(book, sheet).catch(() => draft);
    const text = "你编辑的时候，模型或别的程序也改了它。用你的版本，别处改的会另存一份备份。";
    const agreed =
      hash === draft.hash ||
      (await ask({ title: `${SHEETS[sheet]}有两个版本`, text, yes: "用我的", no: "先不保存" }));
    const saved = agreed && (await save(api.saveSheet(book, sheet, { ...draft, hash }), ["records"]));
    if (saved) adopt(saved);
    else unsaved ??= { book, sheet, draft };
  }

  /** What was typed during the save goes on from the saved version. */
  function adopt(saved: Opened): void {
    stored.value = saved;
    if (unsaved) unsaved.draft.hash = saved.hash;
    else typed = undefined;
  }

  async function show(select: HTMLSelectElement): Promise<void> {
    await flush();
    if (unsaved) select.value = sheet;
    else sheet = select.value as Sheet;
  }

  onDestroy(flush);
</script>

<div class="row">
  <select aria-label="哪一份资料" value={sheet} onchange={(event) => show(event.currentTarget)}>
    {#each Object.entries(SHEETS) as [value, name] (value)}<option {value}>{name}</option>{/each}
  </select>
  <p class="muted grow">直接在下面写，停笔片刻就会保存。</p>
  <button disabled={typed === undefined} onclick={flush}>保存</button>
</div>
<Loaded from={stored}>
  {#snippet children({ text, hash })}
    <textarea
      class="grow prose"
      aria-label={SHEETS[sheet]}
      value={typed ?? text}
      oninput={(event) => type(event.currentTarget.value, hash)}
      onblur={flush}></textarea>
  {/snippet}
</Loaded>

<style>
  textarea {
    padding: 16px 22px;
    border-color: var(--line);
    border-radius: 10px;
  }
</style>
