export interface Scope {
  after: (cleanup: () => Promise<void>) => void;
}

/** Gives a script the `after` hook that a test has, so that it can use the tests' sandbox. */
export async function scoped<T>(work: (scope: Scope) => Promise<T>): Promise<T> {
  const cleanups: (() => Promise<void>)[] = [];
  try {
    return await work({ after: (cleanup) => cleanups.push(cleanup) });
  } finally {
    for (const cleanup of cleanups) await cleanup();
  }
}
