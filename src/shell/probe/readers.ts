import { hasOption, readArguments } from '../arguments.ts';
import { programName } from '../paths.ts';
import type { Script } from './script.ts';
import { argvOf, commandsIn, type Node } from './tree.ts';

type StopsEarly = (words: string[]) => boolean;

const GREP_STOPS = ['-q', '--quiet', '--silent', '-m', '--max-count', '-l'];
const stopsAtMatch: StopsEarly = (words) => hasOption(readArguments(words, ['-e', '-m']), ...GREP_STOPS);
const always: StopsEarly = () => true;

/** Programs that can succeed without reading all their input. */
const FILTERS = new Map<string, StopsEarly>([
  ['head', always],
  ['grep', stopsAtMatch],
  ['egrep', stopsAtMatch],
  ['fgrep', stopsAtMatch],
  ['rg', stopsAtMatch],
  ['sed', (words) => words.some((word) => /(?:^|[\d/;{\s])[qQ]\s*(?:$|[;}])/.test(word))],
  ['awk', (words) => words.some((word) => /\bexit\b/.test(word))],
]);
const OTHER_QUITTERS = new Set(['read', 'break', 'exit', 'cmp', 'dd']);

/** Whether a stage of a pipeline may close its input before the end. */
export function mayStopReading(stage: Node, script: Script): boolean {
  const called = stage.type === 'Command' ? script.functions.get(stage.name?.value ?? '') : undefined;
  const reader = called ?? stage;
  // The `read` in a loop's condition goes on to the end.
  const commands = commandsIn(reader.type === 'While' ? reader.body : reader);
  return commands.some((command) => isEarlyFilter(command) || OTHER_QUITTERS.has(argvOf(command)[0] ?? ''));
}

/** Whether the stage is one program that may stop early, so that a probe can look at the pipe after it. */
export function isEarlyFilter(stage: Node): boolean {
  if (stage.type !== 'Command') return false;
  const [name, ...words] = argvOf(stage);
  return FILTERS.get(programName(name))?.(words) ?? false;
}
