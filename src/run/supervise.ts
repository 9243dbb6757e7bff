import type { RunReport } from '../model/run.ts';
import { arbitrate, type Facts } from './arbiter.ts';
import { watchArtifacts } from './artifacts/watch.ts';
import { attend, endLeftovers } from './attend.ts';
import { divertToLog } from './background.ts';
import { ABORTED, type Fence, type Intervention } from './detect.ts';
import { type Launch, prepareLaunch, type StartFault } from './launch.ts';
import { type AppliedLimits, applyLimits } from './limits/apply.ts';
import type { Settings } from './options.ts';
import { Output } from './output.ts';
import { currentPlatform } from './platform/current.ts';
import type { Tether } from './platform/lifeline.ts';
import type { Platform } from './platform/types.ts';
import { type Account, toReport } from './report.ts';
import { Sampler } from './sampler.ts';
import { start } from './start.ts';

/** What the caller decides about a run, beyond the user's settings. */
export interface Assignment {
  id: string;
  /** Ends the run before it starts. */
  refusal?: Intervention;
  fence?: Fence;
  platform?: Platform;
}

interface Context {
  settings: Settings;
  output: Output;
  tether: Tether;
  limits?: AppliedLimits;
  fence?: Fence;
  platform: Platform;
}

/** Runs a command to its end, whatever that is, and reports what the operating system says happened. */
export async function supervise(settings: Settings, assignment: Assignment): Promise<RunReport> {
  const { id, fence, platform = currentPlatform() } = assignment;
  const startedAt = { wall: Date.now(), clock: performance.now() };
  const output = new Output(settings);
  const refusal = settings.signal?.aborted ? ABORTED : assignment.refusal;
  const account = refusal ? { intervention: refusal } : await launchAndAttend(settings, output, { fence, platform });
  return toReport({ id, settings, startedAt, output }, account);
}

async function launchAndAttend(
  settings: Settings,
  output: Output,
  { fence, platform }: Pick<Context, 'fence' | 'platform'>,
): Promise<Account> {
  const tether = platform.tether({ mayOutlive: settings.keepBackground === true });
  const limits = settings.limits && applyLimits(settings.limits);
  let launch: Launch | StartFault | undefined;
  try {
    launch = await prepareLaunch(settings, tether.mark);
    if ('reason' in launch) return { startFault: launch };
    return await startAndAttend(launch, { settings, output, tether, limits, fence, platform });
  } finally {
    await output.finish();
    if (launch && 'argv' in launch) launch.probes?.close();
    limits?.release();
    tether.release();
  }
}

async function startAndAttend(launch: Launch, context: Context): Promise<Account> {
  const { settings, output, tether, limits, fence, platform } = context;
  const { env, isScript } = launch;
  const checkArtifacts = watchArtifacts(settings.creates);
  const argv = platform.wrap({ argv: [...(limits?.wrapper ?? []), ...launch.argv], env, isScript }, tether.mark);
  const started = await start({ argv, env }, settings, output, platform);
  if ('reason' in started) return { startFault: started };

  const tree = platform.follow(started.pid, tether, () => limits?.pids() ?? []);
  const sampler = new Sampler();
  const account: Account = await attend(started, settings, { tree, output, sampler, fence });
  started.release();
  const { exit, leftRunning = [] } = account;
  const hasLeftovers = leftRunning.length > 0;
  // Leftovers end first where they can, so that none is still writing while its files are checked.
  if (hasLeftovers && !settings.keepBackground) account.kill = await endLeftovers(tree, leftRunning, settings);

  const findings: Facts = {
    masked: exit?.exitCode === 0 && !account.intervention ? launch.probes?.read() : undefined,
    artifacts: await checkArtifacts(),
    limits: limits?.report(exit ?? { exitCode: null, signal: null }),
  };
  Object.assign(account, findings, { pid: started.pid, samples: sampler.samples });

  if (hasLeftovers && settings.keepBackground) {
    if (arbitrate(account).outcome === 'success') account.background = { log: divertToLog(started.outlets) };
    else account.kill = await endLeftovers(tree, leftRunning, settings);
  }
  return account;
}
