import { attempt } from '../../../model/attempt.ts';
import { maskJson } from '../../../model/redact.ts';
import type { CommandStep, ProbedStatus } from '../../../model/step.ts';
import { ENDINGS, readForeignFile, type Start } from './starts.ts';

/** What the probes of a command have logged so far. Nothing if it has none. */
export async function readProbed({ stem }: Start): Promise<ProbedStatus[] | undefined> {
  const log = readForeignFile(stem + ENDINGS.log)?.text;
  const probes = log && readForeignFile(stem + ENDINGS.probes)?.text;
  if (!log || !probes) return undefined;
  const { probedStatuses } = await import('../../../shell/probe/read.ts');
  const statuses = attempt(() => probedStatuses(JSON.parse(probes), log));
  return statuses?.length ? maskJson(statuses) : undefined;
}

/** The host's account of a command, with what its probes saw. A failure that the host saw too is a plain one. */
export function withProbed(step: CommandStep, probed: ProbedStatus[] | undefined): CommandStep {
  if (probed === undefined) return step;
  const { outcome } = step.ending;
  const isMasked = (outcome === 'success' || outcome === 'unknown') && probed.some(({ exitCode }) => exitCode !== 0);
  return { ...step, probed, ending: isMasked ? { outcome: 'masked_failure', reason: 'exit_masked' } : step.ending };
}
