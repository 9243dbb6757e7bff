import { SaydidError } from '../../model/errors.ts';
import type { Receipt } from '../../model/receipt.ts';
import type { Config } from '../config/types.ts';
import { unconfirmedIn } from '../guard/inheritance/unconfirmed.ts';
import { findPolicy } from '../guard/policy.ts';
import { describeTarget } from '../guard/targets/wording.ts';
import { type Handoff, handOff } from '../handoff/handoff.ts';
import { type Standing, standingOf } from '../publish/standing.ts';
import { whyNoTargets, withLedger } from './project.ts';

export interface Verified {
  /** The project's latest session, which `verified` and `open` are about. */
  session: { id: string; host: string } | null;
  verified: string[];
  /** The commands whose last run failed, was cut short or went stale. */
  open: string[];
  /** Claims of earlier sessions that no run has settled. */
  unconfirmed: string[];
  targets: TargetState[];
  /** Why a part is empty or may be incomplete. */
  notes: string[];
}

interface TargetState {
  name: string;
  description: string;
  receipt: Pick<Receipt, 'publishId' | 'sha256' | 'publishedAt'> | null;
  /** The gate's latest decision on that receipt. */
  gate: Standing['verdict'] | null;
}

/** From the record alone: it runs no check and fetches nothing. */
export async function verifiedSoFar(cwd: string): Promise<Verified> {
  const policy = findPolicy(cwd);
  const handoff = await latestSession(cwd);
  return {
    session: handoff ? { id: handoff.session.id, host: handoff.session.host } : null,
    verified: handoff?.verified ?? [],
    open: handoff?.open ?? [],
    unconfirmed: unconfirmedIn(cwd),
    targets: policy.config ? await targetStates(policy.config) : [],
    notes: [
      ...(handoff ? [] : ['No transcript of a session in this project was found.']),
      ...(handoff?.isDamaged ? ['Part of the transcript could not be read.'] : []),
      ...(policy.config ? [] : [whyNoTargets(policy, cwd)]),
    ],
  };
}

async function latestSession(cwd: string): Promise<Handoff | undefined> {
  try {
    return await handOff(undefined, cwd);
  } catch (error) {
    if (error instanceof SaydidError && error.code === 'not_found') return undefined;
    throw error;
  }
}

function targetStates(config: Config): Promise<TargetState[]> {
  return withLedger(config, async (project) => {
    const states: TargetState[] = [];
    for (const target of config.targets.values()) {
      const { receipt, verdict } = (await standingOf(project, target)) ?? {};
      states.push({
        name: target.name,
        description: describeTarget(target, config),
        receipt: receipt
          ? { publishId: receipt.publishId, sha256: receipt.sha256, publishedAt: receipt.publishedAt }
          : null,
        gate: verdict ?? null,
      });
    }
    return states;
  });
}
