import type { RunReport } from '../model/run.ts';
import { arbitrate } from './arbiter.ts';
import { withInterruptedWrites } from './artifacts/interrupted.ts';
import { watchArtifacts } from './artifacts/watch.ts';
import { attend, endLeftovers } from './attend.ts';
import { divertToLog } from './background.ts';
import { ABORTED, type Fence, type Intervention } from './detect.ts';
import { type Launch, prepareLaunch } from './launch.ts';
import { type AppliedLimits, applyLimits } from './limits/apply.ts';
import type { Settings } from './options.ts';
import { Output } from './output.ts';
import { currentPlatform } from './platform/current.ts';
import type { Tether } from './platform/lifeline.ts';
import type { Outlet, Platform, Tree } from './platform/types.ts';
import { type Probes, withoutProbes } from './probes.ts';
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

interface Remains {
  tree: Tree;
  outlets: Outlet[];
  probes?: Probes;
  checkArtifacts: ReturnType<typeof watchArtifacts>;
}

/** Runs a command to its end, whatever that is, and reports what the operating system says happened. */
export async function supervise(settings: Settings, assignment: Assignment): Promise<RunReport> {
  const { id, fence, platform = currentPlatform() } = assignment;
  const startedAt = { wall: Date.now(), clock: performance.now() };
  const output = new Output(settings);
  const refusal = settings.signal?.aborted ? ABORTED : assignment.refusal;
  const attempt = refusal
    ? Promise.resolve({ intervention: refusal })
    : launchAndAttend(settings, output, { fence, platform });
  const account = await attempt.finally(() => output.finish());
  return toReport({ id, settings, startedAt, output }, account);
}

async function launchAndAttend(
  settings: Settings,
  output: Output,
  { fence, platform }: Pick<Context, 'fence' | 'platform'>,
): Promise<Account> {
  const tether = platform.tether({ mayOutlive: settings.keepBackground === true });
  let launch: Launch | undefined;
  let limits: AppliedLimits | undefined;
  try {
    const prepared = await prepareLaunch(settings, tether.mark);
    if ('reason' in prepared) return { startFault: prepared };
    launch = prepared;
    limits = settings.limits && applyLimits(settings.limits, launch.env);
    return await startAndAttend(launch, { settings, output, tether, limits, fence, platform });
  } finally {
    launch?.probes?.close();
    limits?.release();
    tether.release();
  }
}

async function startAndAttend(launch: Launch, context: Context): Promise<Account> {
  const { argv, env, isScript, probes, warning } = launch;
  const { settings, output, tether, limits, fence, platform } = context;
  const checkArtifacts = watchArtifacts(settings.creates);
  const wrapped = platform.wrap({ argv: [...(limits?.wrapper ?? []), ...argv], env, isScript }, tether.mark);
  const started = await start({ argv: wrapped, env }, settings, output, platform);
  if ('reason' in started) return { startFault: started };

  const tree = withoutProbes(
    platform.follow(started.pid, tether, () => limits?.pids() ?? []),
    probes,
  );
  const sampler = new Sampler();
  const account: Account = await attend(started, settings, { tree, output, sampler, fence });
  started.release();
  account.pid = started.pid;
  account.samples = sampler.samples;
  account.warnings = warning === undefined ? [] : [warning];

  await wrapUp(account, { tree, outlets: started.outlets, probes, checkArtifacts }, context);
  return account;
}

/** Deals with what the first process left: other processes, hidden statuses, limits and files. */
async function wrapUp(account: Account, remains: Remains, { settings, limits }: Context): Promise<void> {
  const { tree, outlets, probes, checkArtifacts } = remains;
  const { exit, leftRunning = [] } = account;
  const mayKeep = leftRunning.length > 0 && settings.keepBackground === true;
  const mustEnd = leftRunning.length > 0 && !mayKeep;

  // Leftovers end first where they can, so that none is still writing while its files are checked.
  const ended = mustEnd && settings.creates.length > 0 ? tree.insight?.diagnose(leftRunning).processes : undefined;
  if (mustEnd) account.kill = await endLeftovers(tree, leftRunning, settings);

  account.masked = exit?.exitCode === 0 && !account.intervention ? probes?.read() : undefined;
  account.limits = limits?.report(exit ?? { exitCode: null, signal: null });
  account.artifacts = withInterruptedWrites(await checkArtifacts(settings.signal), ended ?? []);
  const isUnchecked = account.artifacts.some(({ state }) => state === 'unchecked');
  if (isUnchecked && settings.signal?.aborted) account.intervention ??= ABORTED;

  if (!mayKeep) return;
  if (arbitrate(account).outcome === 'success') account.background = { log: divertToLog(outlets) };
  else account.kill = await endLeftovers(tree, leftRunning, settings);
}
