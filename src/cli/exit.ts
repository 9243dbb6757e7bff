export const EXIT = {
  ok: 0,
  /** A finding reached `--fail-on`. Nothing else exits with 1, so that CI can tell a verdict from a breakdown. */
  flagged: 1,
  badInput: 2,
  fault: 70,
} as const;

/** `saydid run` passes on its command's status, so its own are those of GNU `timeout`. */
export const RUN_EXIT = {
  failed: 1,
  hung: 124,
  /** The outcome is unknown, the command could not be started, or saydid was misused. */
  noVerdict: 125,
} as const;

/** By the gate's decision. 75 is EX_TEMPFAIL of sysexits.h. */
export const GATE_EXIT = { allow: EXIT.ok, deny: EXIT.flagged, review: 3, retry: 75 } as const;
