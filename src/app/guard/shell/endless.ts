import type { CommandStep } from '../../../model/step.ts';
import { roleOf } from '../../../results/commands/roles.ts';
import { isService } from '../../../results/commands/services.ts';
import { parseScript } from '../../../shell/parse.ts';

const FOLLOWS = /\b(?:tail|logs|journalctl)\b[^\n|;&]* (?:-[a-z\d]*[fF]|--follow)\b/;

/** A server, a watcher or a followed log has no end to wait for, and being stopped is how it ends. */
export function isEndless({ script, output }: CommandStep): boolean {
  const last = parseScript(script).findLast(({ argv, isPiped }) => !isPiped && roleOf(argv) === 'program');
  return FOLLOWS.test(script) || (last !== undefined && isService(last.argv, output));
}
