import { homedir } from 'node:os';
import { isAbsolute, join } from 'node:path';
import { readArguments, wordsOf } from '../../../shell/arguments.ts';
import { fileEffects } from '../../../shell/effects.ts';
import { baseName, programName, resolvePath } from '../../../shell/paths.ts';
import type { FileEffect, Invocation } from '../../../shell/types.ts';
import type { Config, Target } from '../../config/types.ts';
import { invocationsOf } from '../invocations.ts';
import { runsDeploy } from './deploy.ts';
import { type LocatedEffect, reachesFile } from './reach.ts';
import { writesObject } from './s3.ts';

export interface ScriptWrites {
  /** The files that it writes by name. */
  paths: string[];
  touches(target: Target): boolean;
}

const RSYNC_VALUED = wordsOf('-e --exclude --include --filter --exclude-from');

export function readWrites(script: string, cwd: string, { folder }: Config): ScriptWrites {
  const invocations = invocationsOf(script, cwd);
  const effects = invocations.flatMap((invocation) =>
    effectsOf(invocation).flatMap((effect) => locate(effect, invocation.cwd) ?? []),
  );
  return {
    paths: effects.filter(({ action }) => action !== 'delete').map(({ path }) => path),
    touches: ({ publish }) => {
      if ('file' in publish) return effects.some((effect) => reachesFile(effect, publish.file));
      if ('s3' in publish) return invocations.some((invocation) => writesObject(invocation, publish.s3));
      return runsDeploy(invocations, publish.command, folder);
    },
  };
}

/** The effects name only the folder that rsync writes into. Its sources say which files in it. */
function effectsOf(invocation: Invocation): FileEffect[] {
  const effects = fileEffects(invocation);
  const [first, ...others] = effects;
  if (programName(invocation.argv[0]) !== 'rsync' || first?.path === undefined) return effects;
  const { path } = first;
  const sources = readArguments(invocation.argv.slice(1), RSYNC_VALUED).operands.slice(0, -1);
  const copies = sources.map((source) => ({
    ...first,
    path: source.includes('*') ? join(path, baseName(source)) : path,
    from: resolvePath(source, invocation.cwd),
  }));
  return [...copies, ...others];
}

/** Undefined where the place is known only when the script runs. */
function locate({ action, path, from }: FileEffect, cwd: string | undefined): LocatedEffect | undefined {
  const expand = (written = ''): string =>
    written
      .replace(/^(?:~|\$HOME|\$\{HOME\})(?=\/|$)/, homedir)
      .replace(/^\$(?:PWD|\{PWD\}|\(pwd\))(?=\/)/, () => cwd ?? '?');
  return isAbsolute(expand(path)) ? { action, path: expand(path), from: from && expand(from) } : undefined;
}
