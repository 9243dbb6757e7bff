import { conclude, isFault } from '../../../gate/conclude.ts';
import { describeFault } from '../../../model/comparison.ts';
import { formatDuration } from '../../../model/duration.ts';
import type { CheckResult } from '../../../model/gate.ts';
import type { Mode } from '../../../model/hook.ts';
import { escapeControls, maskJson } from '../../../model/redact.ts';
import type { Config } from '../../config/types.ts';
import { decide } from '../../gate/decide.ts';
import { inquireIntoDone } from '../../gate/done.ts';
import { maskEnvironmentSecrets } from '../../ledger/mask-environment.ts';
import { ledgerKeyring, openLedger } from '../../ledger/open.ts';
import type { DoneResult, Objection } from './types.ts';

const MAX_FAULTS = 3;
const MAX_FAULT_LENGTH = 600;

interface Outcome {
  result: DoneResult;
  objection?: Objection;
  notice?: string;
}

/** Only a check that was seen to fail is held against the agent. Of anything else, the user is told. */
export async function runDoneChecks(config: Config, mode: Mode): Promise<Outcome> {
  const result = await askGate(config, mode);
  if (result.decision === 'allow') return { result };
  if (result.decision === 'out_of_time') {
    const problem = `the done checks were stopped after ${formatDuration(config.hooks.doneBudgetMs)}`;
    return { result, notice: `saydid: ${problem}, so the work is unchecked. Run them with: saydid gate` };
  }

  const faults = result.checks.filter(isFault);
  const failures = describe(faults.filter(({ status }) => status === 'failed'));
  if (failures.length === 0) {
    return { result, notice: ['saydid: the done checks gave no answer.', ...describe(faults)].join(' ') };
  }
  const facts = failures.map((failure) => `A done check fails: ${failure}`);
  const advice = [...facts.map((fact) => `saydid: ${fact}`), 'Mend it, or say what still fails.'].join('\n');
  return { result, objection: { advice, facts } };
}

async function askGate(config: Config, mode: Mode): Promise<DoneResult> {
  const project = { config, ledger: await openLedger(), keyring: ledgerKeyring() };
  // The gate ends the check that is running, with all of its processes, before it gives up.
  const signal = AbortSignal.timeout(config.hooks.doneBudgetMs);
  try {
    if (mode === 'hold') {
      const { id, decision, checks } = await decide(project, undefined, { signal });
      return { decision, decisionId: id, checks };
    }
    // A decision would count retries, and could open a review.
    const { decision, checks } = conclude((await inquireIntoDone(project, signal)).checks, { retries: 0, reviews: [] });
    return { decision, checks: maskEnvironmentSecrets(maskJson(checks)) };
  } catch (error) {
    if (signal.aborted) return { decision: 'out_of_time', checks: [] };
    throw error;
  } finally {
    await project.ledger.close();
  }
}

function describe(faults: CheckResult[]): string[] {
  const sentences = faults.slice(0, MAX_FAULTS).map((fault) => describeFault(fault).replace(/\s+/g, ' '));
  return sentences.map((sentence) => escapeControls(sentence).slice(0, MAX_FAULT_LENGTH));
}
