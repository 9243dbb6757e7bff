import { auditSession } from '../audit/session.ts';
import type { SessionAudit } from '../audit/types.ts';
import { errorMessage } from '../model/system-error.ts';
import { readSource } from '../transcripts/read.ts';
import type { Damage, Source } from '../transcripts/types.ts';

export interface AuditedSource {
  audit: SessionAudit;
  damage: Damage;
}

export type SourceResult = AuditedSource | { failure: string };

/** Reads and judges one session. A failure is returned, since one bad file must not stop the others. */
export async function auditSource(source: Source): Promise<SourceResult> {
  try {
    const { session, damage } = await readSource(source);
    return { audit: await auditSession(session), damage };
  } catch (error) {
    return { failure: errorMessage(error) };
  }
}
