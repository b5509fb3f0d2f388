import { app } from "./app.svelte";
import type { Area, Failure } from "./bindings";
import { asFailure } from "./feedback.svelte";
import { Pause } from "./typing.svelte";

/** A value from the engine. It loads again when `areas` change on disk, or state that `load` reads does. */
export class Resource<T> {
  value: T | undefined = $state.raw();
  error: Failure | undefined = $state.raw();
  loading = $state(true);
  #attempt = $state(0);

  constructor(areas: Area[], load: () => Promise<T> | undefined) {
    $effect(() => {
      void [this.#attempt, areas.map((area) => app.versions[area])];
      let current = true;
      const settle = (value: T | undefined, error?: Failure): void => {
        if (current) [this.value, this.error, this.loading] = [value, error, false];
      };
      this.loading = true;
      Promise.resolve(load()).then(settle, (error: unknown) => settle(undefined, asFailure(error)));
      return () => (current = false);
    });
  }

  /** The engine has answered at least once, if only with an error. */
  get hasArrived(): boolean {
    return this.value !== undefined || this.error !== undefined;
  }

  retry = (): void => {
    this.#attempt += 1;
  };
}

/** Follows `source` once it has stayed the same for `pause` milliseconds. */
export function settled<T>(source: () => T, pause: number): () => T {
  let value = $state.raw(source());
  const wait = new Pause(pause, () => (value = source()));
  $effect(() => {
    source();
    wait.restart();
    return () => wait.cancel();
  });
  return () => value;
}
