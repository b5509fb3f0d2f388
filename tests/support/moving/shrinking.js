/** Drops stretches of a failed run, down to single steps, for as long as the same fault shows and time is left. */
export async function shrink(failure, rerun, seconds) {
  const deadline = Date.now() + seconds * 1000;
  let least = failure;
  let size = Math.ceil(least.taken.length / 2);
  while (size > 0) {
    const before = least;
    for (let at = 0; at < least.taken.length && Date.now() < deadline;) {
      const tried = await rerun(least.taken.toSpliced(at, size));
      if (tried.fault === failure.fault) least = tried;
      else at += size;
    }
    if (size > 1 || least === before) size = Math.floor(size / 2);
  }
  return least;
}
