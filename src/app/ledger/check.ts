import { resolve } from 'node:path';
import type { Command } from '../../model/run.ts';
import { checksOf } from '../../results/commands/checks.ts';
import { parseScript } from '../../shell/parse.ts';
import { quoteWord } from '../../shell/quote.ts';

export interface Check {
  /** Such as `tests` and `lint`. */
  kinds: string[];
  /** Where the first of them runs, after any `cd`. */
  folder: string;
}

/** What a command checks, if it is a check at all. */
export function findCheck(command: Command, cwd: string): Check | undefined {
  // The parser also looks through wrappers such as `env`, `npx` and `bash -c`, so an argument list goes through it too.
  const script = 'shell' in command ? command.shell : command.map(quoteWord).join(' ');
  const checks = parseScript(script, resolve(cwd)).flatMap((invocation) => {
    const kinds = checksOf(invocation.argv)?.kinds;
    return kinds ? [{ kinds, folder: invocation.cwd ?? resolve(cwd) }] : [];
  });
  const [first] = checks;
  return first && { kinds: [...new Set(checks.flatMap(({ kinds }) => kinds))], folder: first.folder };
}
