import { checkDone } from '../../gate/done.ts';
import { comparisonKey, hasPassed } from '../../model/comparison.ts';
import type { CheckResult } from '../../model/gate.ts';
import type { Examination } from '../../model/observation.ts';
import { maskJson } from '../../model/redact.ts';
import { examine } from '../evidence.ts';
import { findEntry } from '../ledger/entries.ts';
import type { Project } from '../project.ts';
import { type BaselineFacts, baselineSubject, GATE_BASELINE } from './entries.ts';
import { type Inquiry, projectId } from './inquiry.ts';

/** Runs the project's `done` checks. */
export async function inquireIntoDone(project: Project, signal?: AbortSignal): Promise<Inquiry> {
  const scope = projectId(project.config);
  const baseline = await findEntry(project.ledger, { subject: baselineSubject(scope) });
  const examinations = await examineInOrder(project, signal);
  return {
    scope,
    checks: checkDone(examinations, (baseline?.facts as BaselineFacts | undefined)?.held ?? []),
    observations: examinations.map(({ observation }) => observation),
    reviews: [],
  };
}

/** Notes which `done` checks hold before the work, so that later decisions can mark them. */
export async function recordBaseline(project: Project, signal?: AbortSignal): Promise<CheckResult[]> {
  const checks = checkDone(await examineInOrder(project, signal), []);
  const facts: BaselineFacts = { held: checks.filter(hasPassed).map(comparisonKey) };
  await project.ledger.append({ type: GATE_BASELINE, subject: baselineSubject(projectId(project.config)), facts });
  return maskJson(checks);
}

/** One at a time, since a check may read what an earlier command wrote. */
async function examineInOrder({ config, ledger }: Project, signal?: AbortSignal): Promise<Examination[]> {
  const examinations: Examination[] = [];
  const context = { folder: config.folder, ledger, signal };
  for (const check of config.done) examinations.push(await examine(check, context));
  return examinations;
}
