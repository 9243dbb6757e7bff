export { openLedger } from './open.ts';
export type { Ledger } from './types.ts';
