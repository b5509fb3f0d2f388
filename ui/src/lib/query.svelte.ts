import { hashKey, QueryClient, QueryObserver, skipToken } from "@tanstack/query-core";
import { untrack } from "svelte";
import { app } from "./app.svelte";
import type { Area, Failure } from "./bindings";
import { asFailure } from "./feedback.svelte";

export interface Query<T> {
  readonly value: T | undefined;
  readonly error: Failure | undefined;
  readonly loading: boolean;
  /** The engine has answered at least once, if only with an error. */
  readonly hasArrived: boolean;
  retry: () => void;
}

// The engine is in this process: no network to wait for, and a failure is not mended by asking again.
const client = new QueryClient({
  defaultOptions: { queries: { networkMode: "always", retry: false, gcTime: 0, structuralSharing: false } },
});

/**
 * What `command` answers to `args`; with undefined for those, nothing is asked. It is asked again when `areas`
 * change on disk. An answer to other arguments is never shown, unless `keepsLast` for one that follows typing.
 */
export function query<A extends unknown[], T>(
  areas: Area[],
  command: (...args: A) => Promise<T>,
  args: () => [...A] | undefined = () => [] as unknown as A,
  { keepsLast = false } = {},
): Query<T> {
  const asked = $derived(hashKey([args()]));
  const observer = new QueryObserver<T>(client, { queryKey: [], queryFn: skipToken });
  let answer: { asked: string; value?: T; error?: Failure } | undefined = $state.raw();
  let loading = $state(true);
  const shown = $derived(keepsLast || answer?.asked === asked ? answer : undefined);

  function takeResult(asked: string): void {
    const { isFetching, data, error } = observer.getCurrentResult();
    loading = isFetching;
    if (!isFetching) answer = error ? { asked, error: asFailure(error) } : { asked, value: data };
  }

  $effect(() => {
    const sent = asked;
    const queryKey = [String(command), sent, areas.map((area) => app.versions[area])];
    return untrack(() => {
      const given = args();
      observer.setOptions({ queryKey, queryFn: given ? () => command(...given) : skipToken });
      const unsubscribe = observer.subscribe(() => takeResult(sent));
      takeResult(sent);
      return unsubscribe;
    });
  });

  return {
    get value() {
      return shown?.value;
    },
    get error() {
      return shown?.error;
    },
    get loading() {
      return loading;
    },
    get hasArrived() {
      return shown?.value !== undefined || shown?.error !== undefined;
    },
    retry: () => void observer.refetch(),
  };
}
