import { type Ledger, openLedger } from '../../app/ledger/index.ts';
import { runSequence } from '../../app/run/sequence.ts';
import { errorMessage } from '../../app/system-error.ts';
import { print } from '../output.ts';
import { exitCodeOf } from './exit-code.ts';
import { type RunFlags, type StepFlags, toSteps } from './flags.ts';
import { describeSequence } from './verdict.ts';

const CANCELLING_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

export async function runFromCommandLine(argv: string[], stepFlags: StepFlags[], flags: RunFlags): Promise<void> {
  const steps = toSteps(argv, stepFlags, flags);
  const signal = cancelOnSignals();
  const { ledger, warnings } = await tryToOpenLedger();
  const live = flags.json ? {} : { stdout: process.stdout, stderr: process.stderr };

  const sequence = await runSequence(steps, { ledger, signal, ...live }).finally(() => ledger?.close());
  for (const report of sequence.runs) report.warnings.push(...warnings);
  const last = sequence.runs.at(-1);
  process.exitCode = last && exitCodeOf(last, signal.reason);

  // Ours may be a terminal that will never end, and would keep this process alive.
  if (flags.input === '-') process.stdin.destroy();
  process.stderr.write(describeSequence(sequence, { warningsOnly: flags.json === true }));
  if (flags.json) await print([`${JSON.stringify(steps.length > 1 ? sequence : last)}\n`]);
}

/** The signal's reason is the name of what cancelled the run. A second Ctrl-C ends saydid, and its lifeline the tree. */
function cancelOnSignals(): AbortSignal {
  const controller = new AbortController();
  for (const name of CANCELLING_SIGNALS) process.once(name, () => controller.abort(name));
  // Without saydid between them, a reader that leaves, as `head` does, would end the command too.
  process.stdout.once('error', () => controller.abort('SIGPIPE'));
  return controller.signal;
}

async function tryToOpenLedger(): Promise<{ ledger?: Ledger; warnings: string[] }> {
  try {
    return { ledger: await openLedger(), warnings: [] };
  } catch (error) {
    return { warnings: [`The run is not in the ledger: ${errorMessage(error)}`] };
  }
}
