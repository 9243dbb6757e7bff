export const EXIT = {
  ok: 0,
  /** A finding reached `--fail-on`. Nothing else exits with 1, so that CI can tell a verdict from a breakdown. */
  flagged: 1,
  badInput: 2,
  fault: 70,
} as const;
