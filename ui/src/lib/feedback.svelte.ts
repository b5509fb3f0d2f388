import { app } from "./app.svelte";
import type { Area, Failure } from "./bindings";

interface Message {
  text: string;
  failed?: boolean;
  undo?: () => unknown;
}

interface Question {
  title: string;
  text: string;
  yes: string;
  no?: string;
  answer: (agreed: boolean) => void;
}

export const feedback: { message: Message | null; question: Question | null } = $state({
  message: null,
  question: null,
});

let timer: ReturnType<typeof setTimeout> | undefined;

/** An error stays until it is closed. */
export function say(message: Message): void {
  clearTimeout(timer);
  feedback.message = message;
  if (!message.failed) timer = setTimeout(() => (feedback.message = null), message.undo ? 8000 : 2500);
}

export function ask(question: Omit<Question, "answer">): Promise<boolean> {
  return new Promise((resolve) => {
    const answer = (agreed: boolean): void => {
      feedback.question = null;
      resolve(agreed);
    };
    feedback.question = { ...question, answer };
  });
}

export function asFailure(error: unknown): Failure {
  const isFailure = typeof error === "object" && error !== null && "code" in error && "message" in error;
  return isFailure ? (error as Failure) : { code: "internal", message: `出了一点问题：${String(error)}` };
}

/** Waits for a change, says how it went and refreshes what it touched. Undefined means that it failed. */
export async function save<T>(
  change: Promise<T>,
  areas: Area[],
  text = "已保存",
  undo?: () => unknown,
): Promise<T | undefined> {
  try {
    const result = await change;
    say({ text, undo });
    return result;
  } catch (error) {
    say({ text: asFailure(error).message, failed: true });
    return undefined;
  } finally {
    app.changed(areas);
  }
}

export function copy(text: string): void {
  void save(navigator.clipboard.writeText(text), [], "已复制");
}
