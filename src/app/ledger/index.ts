export { openLedger } from './open.ts';
export { recordRunEnd, recordRunStart } from './runs.ts';
export type { Ledger } from './types.ts';
