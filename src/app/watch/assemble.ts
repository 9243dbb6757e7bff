import { randomUUID } from 'node:crypto';
import { resolve } from 'node:path';
import { attempt } from '../../model/attempt.ts';
import { SaydidError } from '../../model/errors.ts';
import { errorMessage } from '../../model/system-error.ts';
import { loadConfigIfAny } from '../config/optional.ts';
import { Witness } from '../handoff/witness.ts';
import { ledgerKeyring, openLedger } from '../ledger/open.ts';
import { RunRecorder } from '../monitor/records.ts';
import { setupOf } from '../monitor/setup.ts';
import { Acceptance } from './acceptance.ts';
import { Observer } from './observer.ts';
import { Shell } from './shell.ts';
import type { Watch, WatchOptions } from './types.ts';
import { AgentWatch } from './watch.ts';

const DEFAULT_PATIENCE_MS = 100;

export async function assembleWatch(options: WatchOptions): Promise<Watch> {
  const { goal, target, home, onAssessment, shellTimeoutMs, patienceMs = DEFAULT_PATIENCE_MS } = options;
  const id = randomUUID();
  const cwd = resolve(options.cwd ?? '');
  const onError = errorReporter(options.onError);

  const config = await loadConfigIfAny({ config: options.config, cwd });
  const targets = [...(config?.targets.keys() ?? [])];
  if (target !== undefined && !targets.includes(target)) {
    throw new SaydidError('bad_config', `There is no target "${target}". Add it to saydid.yaml.`);
  }
  const setup = await setupOf(config, { ...options, cwd, onWarning: (message) => onError(new Error(message)) });

  // The gate cannot decide without a ledger. The rest only goes unrecorded.
  const hasGate = config !== undefined && config.done.length + targets.length > 0;
  const ledger = await (hasGate ? openLedger({ home }) : openLedger({ home }).catch(onError));
  const recorder = ledger && new RunRecorder(ledger, id, cwd);

  const watch = new AgentWatch({
    id,
    targets,
    patienceMs,
    observer: new Observer({ setup, recorder, onAssessment, onError }),
    witness: new Witness({ id, cwd }),
    shell: new Shell({ cwd, ledger, timeoutMs: shellTimeoutMs }),
    recorder,
    acceptance:
      hasGate && ledger ? new Acceptance({ config, ledger, keyring: ledgerKeyring(home) }, target) : undefined,
    onError,
    release: async () => ledger?.close(),
  });
  if (goal !== undefined) watch.hear(goal);
  return watch;
}

function errorReporter(onError: WatchOptions['onError']): (error: unknown) => undefined {
  let hasWarned = false;
  return (error) => {
    if (onError) attempt(() => Promise.resolve(onError(error)).catch(() => {}));
    else if (!hasWarned) process.emitWarning(`saydid let the agent go on after a fault: ${errorMessage(error)}`);
    hasWarned = true;
    return undefined;
  };
}
