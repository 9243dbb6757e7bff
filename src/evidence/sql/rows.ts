/** By column, as JSON. */
export type Row = Record<string, unknown>;

/** A database is asked for one more, which shows that there are too many. */
export const MAX_ROWS = 10_000;
