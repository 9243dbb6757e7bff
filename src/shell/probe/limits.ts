/** The lowest value of each `ulimit` option that leaves room for a probe. Other limits never touch one. */
const LOWEST_SAFE = new Map([
  // Bash parks descriptors from 10 up while a probe redirects them.
  ['n', 64],
  // Blocks, for the log.
  ['f', 1024],
  // KiB, for a longer script and its subshells.
  ['s', 1024],
  ['d', 65_536],
  ['v', 65_536],
  // It counts all of the user's processes, so no number is sure to leave one over.
  ['u', Number.POSITIVE_INFINITY],
]);

/** Whether `ulimit` with these words could keep a probe from running. */
export function mayStarveProbes(words: string[]): boolean {
  let resources = ['f'];
  for (const word of words) {
    const letters = /^-([a-zA-Z]+)$/.exec(word)?.[1]?.replace(/[SH]/g, '');
    if (letters) resources = [...letters];
    else if (letters === undefined && !resources.every((resource) => isSafe(resource, word))) return true;
  }
  return false;
}

function isSafe(resource: string, value: string): boolean {
  const lowest = LOWEST_SAFE.get(resource);
  if (lowest === undefined) return !value.startsWith('-');
  return value === 'unlimited' || value === 'hard' || Number(value) >= lowest;
}
