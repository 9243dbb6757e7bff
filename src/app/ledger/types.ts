/** The ledger's types, for the faces, which reach the parts only through app/. */
export type { Ledger, LedgerEntry, LedgerVerification } from '../../ledger/types.ts';
