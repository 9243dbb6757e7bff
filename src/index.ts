export { audit } from './app/audit.ts';
export { type LedgerOptions, openLedger } from './app/ledger/open.ts';
export type { Ledger, LedgerEntry, LedgerVerification } from './app/ledger/types.ts';
export type { AuditOptions, AuditProgress, AuditReport } from './app/types.ts';
export { type ErrorCode, SaydidError } from './model/errors.ts';
export type { ClaimKind, Evidence, Finding, Mention, Now, Reason, Status } from './model/finding.ts';
export type { Outcome } from './model/outcome.ts';
export type { Host } from './model/session.ts';
