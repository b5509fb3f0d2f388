const MODULUS = 2_147_483_647;
let state = Number(process.env.SEED ?? 1) * 7_919;

/** A whole number under `bound`. A run repeats itself, unless SEED names another. */
export function random(bound: number): number {
  state = (state * 48_271) % MODULUS;
  return state % bound;
}

export const pick = <T>(items: T[]): T => items[random(items.length)] as T;
export const oneIn = (odds: number): boolean => random(odds) === 0;
