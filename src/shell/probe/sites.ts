import type { Pipeline } from 'unbash';
import { needsWatching } from './idioms.ts';
import { isNumberedLate } from './messages.ts';
import { traceFailure } from './origins.ts';
import { isEarlyFilter, mayStopReading } from './readers.ts';
import { isPrinting } from './script.ts';
import type { Setting } from './setting.ts';
import type { Node } from './tree.ts';
import type { EarlyReader, Stage } from './types.ts';

/** Probes a command, subshell or pipeline, if it has a failure to hide. `readers` are those after each stage. */
export function probeSite(site: Node, setting: Setting, readers: EarlyReader[][] = []): void {
  if (isNumberedLate(site, setting.script)) return;
  const { fate, isRetried } = setting;
  const nodes = site.type === 'Pipeline' ? site.commands : [site];
  const stages = nodes.map((node, index) => describeStage(node, setting, readers[index] ?? setting.earlyReaders));
  const hideable = fate.isSeen ? stages.slice(0, -1) : stages;
  const origins = hideable.flatMap((stage) => stage.origins);
  if (!origins.some(({ argv }) => setting.selects(argv))) return;
  setting.plan.addProbe({ stages, isSeen: fate.isSeen, isRetried }, site, setting.placement);
}

/** For each stage, the readers that may cut it short. Those that can be watched get a probe. */
export function findEarlyReaders({ commands }: Pipeline, setting: Setting, canWatch: boolean): EarlyReader[][] {
  const own = commands.map((stage, index): EarlyReader[] => {
    if (index === 0 || !mayStopReading(stage, setting.script)) return [];
    const isWatchable = canWatch && isEarlyFilter(stage);
    return [isWatchable ? setting.plan.watchReader(stage, setting.placement) : 'unwatched'];
  });
  return commands.map((_, index) => [...own.slice(index + 1).flat(), ...setting.earlyReaders]);
}

function describeStage(node: Node, setting: Setting, earlyReaders: EarlyReader[]): Stage {
  const { command, origins } = traceFailure(node, setting.script);
  const canFail = !isPrinting(node) && origins.some(({ argv }) => needsWatching(argv));
  return {
    command,
    origins: canFail
      ? origins.map(({ argv, isSilenced }) => ({ argv, isSilenced: isSilenced || setting.isSilenced }))
      : [],
    fallback: setting.fate.fallback,
    isGuard: setting.fate.isGuard,
    earlyReaders,
  };
}
