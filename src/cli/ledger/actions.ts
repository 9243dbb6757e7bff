import { listRuns, showRun } from '../../app/ledger/find-runs.ts';
import { exportLedger, forgetRun, pruneLedger } from '../../app/ledger/upkeep.ts';
import { verifyLedger } from '../../app/ledger/verify.ts';
import { EXIT } from '../exit.ts';
import { printLines } from '../output.ts';
import { toSafeJson } from '../report/json.ts';
import { type Format, printResult } from '../result.ts';
import { plural } from '../text.ts';
import { renderRun, renderRunList } from './runs.ts';
import { renderVerification } from './verification.ts';

export async function list(flags: Format & { limit: number }): Promise<void> {
  const runs = await listRuns(flags.limit);
  await printResult(flags, { runs }, (screen) => renderRunList(runs, screen));
}

export async function show(id: string, flags: Format): Promise<void> {
  const run = await showRun(id);
  await printResult(flags, run, (screen) => renderRun(run, screen));
}

export async function verify(
  file: string | undefined,
  flags: Format & { key?: string[]; head?: string },
): Promise<void> {
  const result = await verifyLedger({ file, keyFiles: flags.key, head: flags.head });
  process.exitCode = result.ok ? EXIT.ok : EXIT.flagged;
  await printResult(flags, result, (screen) => renderVerification(result, screen));
}

export function printExport(): Promise<void> {
  return exportLedger((line) => printLines([toSafeJson(JSON.parse(line))]));
}

export async function prune(flags: Format & { olderThan?: string }): Promise<void> {
  const erased = await pruneLedger(flags.olderThan);
  await printResult(flags, { erased }, () => [`Erased ${plural(erased, 'payload')}. Verdicts and times stay.`]);
}

export async function forget(id: string, flags: Format): Promise<void> {
  const result = await forgetRun(id);
  const done = result.erased > 0 ? 'Erased the command and output' : 'Nothing was left to erase';
  await printResult(flags, result, () => [
    `${done} of ${result.id}. Its verdict and times stay.`,
    ...(result.running ? ['It is still running, and its end will record them again. Forget it once more then.'] : []),
  ]);
}
