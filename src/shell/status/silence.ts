import { wordsOf } from '../arguments.ts';
import type { Invocation, ScriptResult } from '../types.ts';

const NEVER_FAIL = new Set(wordsOf('true : echo printf export set unset local declare trap pwd sleep date'));

/** Programs that never fail without saying so under their own name, as in `mkdir: cannot create directory`. */
const COMPLAINERS = new Set(wordsOf('cd pushd popd mkdir rm cp mv touch chmod ln cat ls head tail tee wc'));
const COMPLAINT = new RegExp(`\\b(${[...COMPLAINERS].join('|')})(?:: | : |:\\d)`, 'g');

/** How a shell reports a file that it cannot open for a redirection or for `source`. */
const FILE_ERROR =
  /no such file|permission denied|read-only file|(?:is|not) a directory|not permitted|cannot (?:create|overwrite)|ambiguous redirect|no space left|source: not found/i;

/**
 * The positions of the commands that passed if they ran, because a failure would have left a message.
 * Without them, every failure of `cd app && npm test` could be the `cd`'s.
 */
export function quietSuccesses(invocations: Invocation[], { output, outputCut }: ScriptResult): number[] {
  if (invocations.length === 1) return [];
  const candidates = [...invocations.entries()].filter(([, invocation]) => failsAloud(invocation, outputCut));
  const mayComplain = candidates.some(([, { argv }]) => COMPLAINERS.has(argv[0] ?? ''));
  const complainers = new Set(mayComplain ? Array.from(output.matchAll(COMPLAINT), (match) => match[1]) : []);
  const hasFileError = candidates.some(([, invocation]) => opensFile(invocation)) && FILE_ERROR.test(output);
  return candidates
    .filter(([, invocation]) => !complainers.has(invocation.argv[0]) && !(hasFileError && opensFile(invocation)))
    .map(([position]) => position);
}

function failsAloud(invocation: Invocation, outputCut: ScriptResult['outputCut']): boolean {
  const { argv, output, redirects, hidesErrors } = invocation;
  const [name = ''] = argv;
  // A writer dies silently when its reader closes the pipe.
  if (output.to !== 'terminal' && !redirects.length && name !== 'cd') return false;
  if (NEVER_FAIL.has(name) && redirects.length === 0) return true;
  if (hidesErrors) return false;
  // When one of these fails, its chain stops before there is enough output to cut.
  if (name === 'cd' || loadsEnvironment(argv)) return true;
  return outputCut === undefined && (NEVER_FAIL.has(name) || COMPLAINERS.has(name));
}

function opensFile({ argv, redirects }: Invocation): boolean {
  return redirects.length > 0 || loadsEnvironment(argv);
}

function loadsEnvironment([name, file = '']: string[]): boolean {
  return (name === 'source' || name === '.') && /(?:activate|env)$/.test(file);
}
