/** A seeded generator (mulberry32), so that every run measures the same corpus. */
export function createRandom(seed) {
  let state = seed;

  function fraction() {
    state = (state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(state ^ (state >>> 15), state | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  }

  const between = (low, high) => low + Math.floor(fraction() * (high - low + 1));
  const hex = (length) => Array.from({ length }, () => between(0, 15).toString(16)).join('');
  return {
    between,
    hex,
    chance: (probability) => fraction() < probability,
    pick: (items) => items[between(0, items.length - 1)],
    /** Small values are common and large ones rare, as with the sizes of files. */
    skewed: (low, high) => Math.round(low * (high / low) ** fraction()),
    uuid: () => [8, 4, 4, 4, 12].map(hex).join('-'),
  };
}
