<!-- The ways to give a book a voice of its author's, while it has none. -->
<script lang="ts">
  import { untrack } from "svelte";
  import Dialog from "../../components/Dialog.svelte";
  import VoiceSource from "../../components/VoiceSource.svelte";
  import { useDraft } from "../../drafts/drafts.svelte";
  import { showing } from "../../drafts/showing";
  import { app } from "../../lib/app.svelte";
  import { api } from "../../lib/bindings";
  import type { Book } from "../../lib/book.svelte";
  import { save } from "../../lib/feedback.svelte";

  const { book }: { book: Book } = $props();
  const pasted = useDraft(
    { book: untrack(() => book.name), kind: "scrap", name: "自己写的文字" },
    "自己写的文字",
  );
  let isPasting = $state(false);

  async function adopt(): Promise<void> {
    const lender = await api.pasteVoice(book.name, pasted.text);
    isPasting = false;
    await pasted.drop();
    await save(Promise.resolve(), ["chapters", "scope"], `已存为《${lender}》，这本书从此照它来写`);
  }
</script>

<section class="card stack" aria-label="定下你的文风">
  <div>
    <h2>定下你的文风</h2>
    <p class="muted">开头几章的写法和模型常见的很接近，所以墨线没有把它当成标准。任选一种办法就好。</p>
  </div>
  <div class="row">
    <p class="grow">贴一段你自己写的<br /><span class="muted">旧稿、随笔都可以，1,500 字以上。</span></p>
    <button class="primary" onclick={() => (isPasting = true)}>贴一段</button>
  </div>
  <div class="row">
    <p class="grow">
      把几章改成你的口气，再选作基线<br /><span class="muted">开头本来就合你的意，也可以直接选它。</span>
    </p>
    <button onclick={() => app.go("chapters")}>去改一章</button>
    <button onclick={() => app.go("scope")}>去选基线</button>
  </div>
  <VoiceSource
    book={book.name}
    lender={null}
    onchange={(fromBook) => book.setScope({ ...book.scope, fromBook })}
  />
</section>

{#if isPasting}
  <Dialog title="贴一段你自己写的" confirm="用作文风" onconfirm={adopt} onclose={() => (isPasting = false)}>
    <p class="muted">它会另存成一本小书，随时可以增改，不会写进《{book.name}》。</p>
    <textarea
      rows="10"
      required
      aria-label="自己写的文字"
      oninput={(event) => pasted.type({ text: event.currentTarget.value })}
      {@attach showing(pasted.text)}></textarea>
  </Dialog>
{/if}
