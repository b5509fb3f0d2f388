import { app } from "./app.svelte";
import type { Area, Failure } from "./bindings";
import { type Way, wayOf } from "./remedies";

interface Message {
  text: string;
  failed?: boolean;
  undo?: () => unknown;
  go?: Way["go"];
}

interface Question {
  title: string;
  text: string;
  yes: string;
  no?: string;
  answer: (agreed?: boolean) => void;
}

interface Feedback {
  message: Message | null;
  question: Question | null;
  /** How many changes are under way. */
  awaited: number;
}

export const feedback: Feedback = $state({ message: null, question: null, awaited: 0 });

let timer: ReturnType<typeof setTimeout> | undefined;

/** An error stays until it is closed. */
export function say(message: Message): void {
  clearTimeout(timer);
  feedback.message = message;
  if (!message.failed) timer = setTimeout(() => (feedback.message = null), message.undo ? 8000 : 2500);
}

/** Undefined means that the author closed it without choosing. */
export function ask(question: Omit<Question, "answer">): Promise<boolean | undefined> {
  feedback.question?.answer();
  return new Promise((resolve) => {
    const answer = (agreed?: boolean): void => {
      feedback.question = null;
      resolve(agreed);
    };
    feedback.question = { ...question, answer };
  });
}

/** The error with its remedy put in an author's words. */
export function asFailure(error: unknown): Failure {
  const isFailure = typeof error === "object" && error !== null && "code" in error && "message" in error;
  if (!isFailure) return { code: "internal", message: `出了一点问题：${String(error)}`, remedy: null };
  const failure = error as Failure;
  return { ...failure, message: failure.message + (wayOf(failure.remedy)?.text ?? "") };
}

export function sayFailure(error: unknown): void {
  const { message, remedy } = asFailure(error);
  say({ text: message, failed: true, go: wayOf(remedy)?.go });
}

/** Waits for a change, says how it went and refreshes what it touched. Undefined means that it failed. */
export async function save<T>(
  change: Promise<T>,
  areas: Area[],
  text = "已保存",
  undo?: () => unknown,
): Promise<T | undefined> {
  feedback.awaited += 1;
  try {
    const result = await change;
    say({ text, undo });
    return result;
  } catch (error) {
    sayFailure(error);
    return undefined;
  } finally {
    feedback.awaited -= 1;
    app.changed(areas);
  }
}

/** The clipboard must be asked in the moment of the click, but will wait for its text. */
export function copy(text: string | Promise<string>, said = "已复制"): void {
  const content = Promise.resolve(text).then((words) => new Blob([words], { type: "text/plain" }));
  const written = navigator.clipboard.write([new ClipboardItem({ "text/plain": content })]);
  // Listed first, so that a failure to load is told in its own words.
  void save(Promise.all([content, written]), [], said);
}
