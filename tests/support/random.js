/** Numbers that a seed repeats. */
export function seeded(seed) {
  let state = (seed * 7_919) % 2_147_483_647;
  const share = () => (state = (state * 48_271) % 2_147_483_647) / 2_147_483_647;
  const below = (bound) => Math.floor(share() * bound);
  return { share, below, pick: (items) => items[below(items.length)] };
}
