import { lstatSync } from 'node:fs';
import { join } from 'node:path';
import { attempt } from '../../../model/attempt.ts';
import { shortHash } from '../../../model/short-hash.ts';
import { stateFolder } from '../../state.ts';

export interface ShellPaths {
  /** What a host's shell sources. */
  shellFile: string;
  /** For `ZDOTDIR`, since zsh has no `BASH_ENV`. */
  zshFolder: string;
  /** Where the shell leaves its start records. */
  runsFolder: string;
}

const OTHERS = 0o077;

export function shellPaths(state: string = stateFolder()): ShellPaths {
  return {
    shellFile: join(state, 'shell', 'observe.sh'),
    zshFolder: join(state, 'shell', 'zsh'),
    // Codex's sandbox can write to /tmp, and not to the home folder. `$TMPDIR` may differ from one host to the next.
    runsFolder: `/tmp/saydid-runs-${process.getuid?.()}-${shortHash(state)}`,
  };
}

/** The runs folder. Nothing if it is absent or not ours alone: anybody can take a name in /tmp. */
export function ownRunsFolder(): string | undefined {
  const { runsFolder } = shellPaths();
  if (process.getuid === undefined) return undefined;
  const folder = attempt(() => lstatSync(runsFolder));
  const isOurs = folder?.isDirectory() && folder.uid === process.getuid() && (folder.mode & OTHERS) === 0;
  return isOurs ? runsFolder : undefined;
}
