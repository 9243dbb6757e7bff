import type { GateResult, PublishClaim } from '../../model/gate.ts';
import { parseClaim } from '../config/claim.ts';
import { decide } from '../gate/decide.ts';
import { acceptedConfig, withLedger } from './project.ts';

/** There is always a claim: without one the gate would run the `done` commands, past the host's permissions. */
export async function submitClaim(cwd: string, claim: PublishClaim): Promise<GateResult> {
  const parsed = parseClaim(claim);
  return withLedger(acceptedConfig(cwd), (project) => decide(project, parsed));
}
