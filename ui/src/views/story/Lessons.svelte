<!-- What the author's edits of a model's text have taught, each with its evidence. -->
<script lang="ts">
  import { api, type Lesson } from "../../lib/bindings";
  import { save } from "../../lib/feedback.svelte";
  import { query } from "../../lib/query.svelte";

  const { book }: { book: string } = $props();
  const KEPT_IN: Record<Lesson["kind"], string> = {
    struck: "已写进禁用语",
    replaced: "已写进禁用语和文风说明",
    ending: "已写进文风说明",
  };
  const lessons = query(["chapters", "records", "scope"], api.lessons, () => [book]);

  function drop({ phrase }: Lesson): void {
    const takeUp = (): unknown => save(api.dropLesson(book, phrase, false), ["chapters"], "已恢复");
    void save(api.dropLesson(book, phrase, true), ["chapters"], "以后不再提这一条", takeUp);
  }

  function makeRule({ phrase, kind }: Lesson): void {
    void save(api.ruleLesson(book, phrase), ["chapters"], KEPT_IN[kind]);
  }
</script>

<section class="card stack" aria-label="从你的修改里学到的">
  <div>
    <h2>从你的修改里学到的</h2>
    <p class="muted">模型写的话，你改掉过两次以上的会列在这里。模型动笔前会读到，再写出来会被标出。</p>
  </div>
  {#each lessons.value ?? [] as lesson (lesson.phrase)}
    <div class="stack tight lesson" role="group" aria-label={lesson.text}>
      <div class="row">
        <p class="grow"><strong>{lesson.text}</strong> <span class="muted">改过 {lesson.times} 次</span></p>
        <button onclick={() => makeRule(lesson)}>定为规则</button>
        <button class="quiet" onclick={() => drop(lesson)}>不用学</button>
      </div>
      {#each lesson.examples as { before, after }, at (at)}
        <p class="prose example">
          <span class="muted">{before}</span> → {#if after}{after}{:else}<span class="muted">
              （删去）
            </span>{/if}
        </p>
      {/each}
    </div>
  {/each}
</section>

<style>
  .lesson {
    padding-top: 10px;
    border-top: 1px solid var(--line);
  }

  .example {
    font-size: 14px;
    line-height: 1.7;
  }
</style>
