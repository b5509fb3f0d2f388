<!-- One message out and its answer back. It stays with the errand and the chapter that it was made for. -->
<script lang="ts">
  import { untrack } from "svelte";
  import Loaded from "../../components/Loaded.svelte";
  import Tabs from "../../components/Tabs.svelte";
  import type { Draft } from "../../drafts/draft.svelte";
  import { useDraft } from "../../drafts/drafts.svelte";
  import { showing } from "../../drafts/showing";
  import { api, type ChapterRow, type Errand, type Taken } from "../../lib/bindings";
  import { asFailure, ask, copy, save, say } from "../../lib/feedback.svelte";
  import { query } from "../../lib/query.svelte";
  import { settled } from "../../lib/typing.svelte";
  import { chapterName } from "../../lib/words";
  import AnswerPreview from "./AnswerPreview.svelte";
  import type { Conversation } from "./conversation.svelte";
  import type { Leftovers } from "./leftovers";
  import Outcome from "./Outcome.svelte";

  interface Props {
    book: string;
    chapters: ChapterRow[];
    conversation: Conversation;
    leftovers: Leftovers;
    kind: Errand["kind"];
    chapter: string;
  }

  const props: Props = $props();
  const { book, conversation, leftovers, kind, chapter } = untrack(() => ({ ...props }));
  const WORDS = {
    write: { copy: "复制给模型", ask: "这一章想写什么", hint: "每行一件事。留空就按大纲写。" },
    revise: { copy: "复制修改要求", ask: "你还想怎么改", hint: "可以不写：墨线查出的问题会一起交给模型。" },
    review: {
      copy: "复制审读包",
      ask: "",
      hint: "请贴进一个新的对话：写这一章的模型挑不出自己的错，包里也有还不能揭晓的秘密。",
    },
    record: {
      copy: "复制建档要求",
      ask: "",
      hint: "模型每次读几章，记下摘要、事实和伏笔。可以随时停，下次接着做。",
    },
  }[kind];
  const scrap = (name: string): Draft =>
    useDraft({ book, kind: "scrap", name: `${name}/${kind}/${chapter}` }, name);
  const typed = scrap("给模型的话");
  const pasted = scrap("贴回来的回答");
  /** The first paste is the draft's text, and each that goes on from it a field after that. */
  const pastes = $derived(Object.entries({ text: "", ...pasted.fields }));
  const joined = $derived(JSON.stringify(pastes.map(([, text]) => text)));
  const paused = settled(() => joined, 250);
  const texts = $derived(JSON.parse(paused()) as string[]);
  const hasAnswer = $derived(pastes.some(([, text]) => text.trim()));
  let restored: number[] = $derived((void texts, []));
  let isSaving = false;

  function errand(said = typed.text): Errand {
    if (kind === "write") return { kind, plan: said };
    if (kind === "revise") return { kind, chapter, wishes: said, rejected: leftovers.recordsOf(chapter) };
    return kind === "review" ? { kind, chapter } : { kind };
  }

  const preview = query(
    ["chapters", "records"],
    api.previewAnswer,
    () => (texts.some((text) => text.trim()) ? [book, errand(""), { texts, restored }] : undefined),
    { keepsLast: true },
  );

  function askForMore(continuation: string): void {
    copy(continuation, "已复制。发给模型，再把它接着写的贴进新的框里");
    if (pastes.at(-1)?.[1].trim()) pasted.type({ text: pasted.text, [`more${pastes.length}`]: "" });
  }

  async function take(confirmed = false): Promise<Taken> {
    try {
      return await api.takeAnswer(book, errand(), { texts, restored }, confirmed);
    } catch (error) {
      const { code, message } = asFailure(error);
      const question = { title: "真的要这样改？", text: message, yes: "仍然要改" };
      if (code === "needs_confirmation" && (await ask(question))) return take(true);
      throw error;
    }
  }

  async function keep(): Promise<void> {
    if (isSaving) return;
    isSaving = true;
    const taken = await save(take(), ["chapters", "records", "changes"]);
    if (taken) {
      leftovers.add(taken);
      await Promise.all([pasted.drop(), typed.drop()]);
      conversation.isUnderWay ||= kind === "write" || kind === "revise";
      conversation.turnTo(kind === "record" ? kind : "revise", taken.chapter ?? conversation.chapter);
      conversation.taken = taken;
    }
    isSaving = false;
  }

  async function clear(): Promise<void> {
    const fields = pasted.fields ?? {};
    await pasted.drop();
    say({ text: "已清空", undo: () => pasted.type(fields) });
  }
</script>

<div class="columns">
  <div class="stack scroll steps">
    {#if chapter}
      <select
        aria-label="哪一章"
        value={chapter}
        onchange={(event) => conversation.turnTo(kind, event.currentTarget.value)}
      >
        {#each props.chapters.toReversed() as row (row.id)}
          <option value={row.id} selected={row.id === chapter}>{chapterName(row)}</option>
        {/each}
      </select>
    {/if}
    {#if WORDS.ask}
      <h2>{WORDS.ask}</h2>
      <textarea
        aria-label={WORDS.ask}
        placeholder={WORDS.hint}
        rows={kind === "write" ? 5 : 3}
        oninput={(event) => typed.type({ text: event.currentTarget.value })}
        {@attach showing(typed.text)}></textarea>
      <Tabs
        label="贴到哪里"
        options={[
          [false, "新的对话"],
          [true, "接着刚才的对话"],
        ]}
        value={conversation.isUnderWay}
        onchange={(chosen) => (conversation.isUnderWay = chosen)}
      />
    {:else}
      <p class="muted">{WORDS.hint}</p>
    {/if}
    <button
      class={{ primary: !hasAnswer }}
      onclick={() =>
        copy(api.messageToModel(book, errand(), !conversation.isUnderWay), "已复制，请贴进聊天页面")}
    >
      {WORDS.copy}
    </button>
    <div class="row back">
      <h2 class="grow">贴回来</h2>
      {#if hasAnswer}<button class="quiet" onclick={clear}>清空</button>{/if}
    </div>
    {#each pastes as [field, text], at (field)}
      <textarea
        class="paste"
        aria-label={at ? "接着贴" : "贴回来"}
        placeholder={at
          ? "把模型接着写的贴在这里。"
          : "把模型的回答整个贴在这里。点页面上的复制，或者用鼠标选，都行。"}
        oninput={(event) => pasted.type({ text: pasted.text, [field]: event.currentTarget.value })}
        {@attach showing(text)}></textarea>
    {/each}
  </div>
  <section class="stack side" aria-label={hasAnswer ? "将要保存的" : "结果"}>
    {#if hasAnswer}
      <Loaded from={preview} doing="正在读">
        {#snippet children(read)}
          <AnswerPreview
            preview={read}
            bind:restored
            isCurrent={paused() === joined && !preview.loading}
            onsave={keep}
            onmore={askForMore}
          />
        {/snippet}
      </Loaded>
    {:else}
      <Outcome {book} {kind} {chapter} taken={conversation.taken} {leftovers} />
    {/if}
  </section>
</div>

<style>
  .columns {
    grid-template-columns: clamp(250px, 34%, 400px) minmax(0, 1fr);
    gap: 20px;
  }

  .steps,
  .side {
    gap: 8px;
  }

  /* Room for the ring around the control that has the keyboard. */
  .steps {
    margin: -3px;
    padding: 3px 3px 12px;
  }

  .back {
    min-height: 33px;
    margin-top: 6px;
  }

  .steps > .paste {
    flex: 1 0 72px;
    font-size: 14px;
  }
</style>
