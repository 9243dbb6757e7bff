import { readClaim } from '../../app/config/claim.ts';
import { decide } from '../../app/gate/decide.ts';
import { recordBaseline } from '../../app/gate/done.ts';
import { gateStats, type StatsRequest } from '../../app/gate/stats.ts';
import { withExistingLedger } from '../../app/ledger/open.ts';
import { type Project, withProject } from '../../app/project.ts';
import { recheckOnThisMachine } from '../../app/recheck/local.ts';
import { SaydidError } from '../../model/errors.ts';
import type { GateFlags, PolicyFlags } from '../commands/gate.ts';
import { EXIT, GATE_EXIT } from '../exit.ts';
import { type Format, printResult } from '../result.ts';
import { withCleanInterrupt } from '../signals.ts';
import { renderRechecks } from './rechecks.ts';
import { printWarnings, reportDecision } from './report.ts';
import { renderStats } from './stats.ts';
import { renderBaseline } from './terminal.ts';

const FIRST_CONFIG = `It says what must hold before work counts as finished. For example:

done:
  - command: npm test
  - file: results.json
    json: { /successes: { min: 1 } }`;

export async function gate(flags: GateFlags): Promise<void> {
  const claim = flags.claim === undefined ? undefined : await readClaim(flags.claim);
  const result = await withPolicy(flags, (project) =>
    claim ? decide(project, claim) : withCleanInterrupt((signal) => decide(project, undefined, { signal })),
  );
  process.exitCode = GATE_EXIT[result.decision];
  await reportDecision(result, flags);
}

export async function baseline(flags: PolicyFlags & Format): Promise<void> {
  const checks = await withPolicy(flags, (project) => withCleanInterrupt((signal) => recordBaseline(project, signal)));
  await printResult(flags, { checks }, (screen) => renderBaseline(checks, screen));
}

export async function recheck(flags: PolicyFlags & Format): Promise<void> {
  const report = await recheckOnThisMachine({ config: flags.config, policyRef: flags.policyRef });
  process.exitCode = report.opened.length > 0 ? GATE_EXIT.review : EXIT.ok;
  await printResult(flags, report, (screen) => renderRechecks(report, screen));
  printWarnings(report.warnings);
}

export async function stats(flags: StatsRequest & Format): Promise<void> {
  const figures =
    (await withExistingLedger((ledger) => gateStats(ledger, flags))) ?? (await gateStats(undefined, flags));
  await printResult(flags, figures, (screen) => renderStats(figures, flags, screen));
}

/** Whoever has no config at all is shown one to start from. */
async function withPolicy<Result>(
  { config, policyRef }: PolicyFlags,
  work: (project: Project) => Promise<Result>,
): Promise<Result> {
  try {
    return await withProject({ config, policyRef }, work);
  } catch (cause) {
    const wasSearchedFor = config === undefined && policyRef === undefined;
    if (!wasSearchedFor || !(cause instanceof SaydidError) || cause.code !== 'not_found') throw cause;
    throw new SaydidError('not_found', `${cause.message}\n${FIRST_CONFIG}`, { cause });
  }
}
