import { isOption, wordsOf } from '../../../shell/arguments.ts';
import { parseScript } from '../../../shell/parse.ts';
import { programName, resolvePath } from '../../../shell/paths.ts';
import type { Invocation } from '../../../shell/types.ts';
import { isInside } from '../../is-inside.ts';
import { landingOf } from './files.ts';

const INCIDENTAL = wordsOf('cd echo printf sleep true exit set export test [');
const INTERPRETER = /^(?:(?:ba|z|da)?sh|node|python[\d.]*)$/;
const SHIPS = /deploy|publish|upload|release|push/i;
const ONLY_SHOWS = /^(?:-h|--help|--version|--dry-?run)/;

/** Whether a script runs the step of a target's command that deploys. Its other steps, such as a build, are free. */
export function runsDeploy(script: Invocation[], command: string, folder: string): boolean {
  const steps = parseScript(command, folder).filter(isTelling);
  const named = steps.filter(({ argv }) => argv.some((word) => SHIPS.test(word) && isPlain(word)));
  const step = (named.length > 0 ? named : steps).at(-1);
  return step !== undefined && script.some((invocation) => isSameCall(invocation, step, folder));
}

/** `cp "$A" "$B"` would stand for every copy. */
function isTelling({ argv: [program = '', ...words], redirects }: Invocation): boolean {
  if (redirects.some(({ path }) => isPlain(path))) return true;
  return (
    program !== '' &&
    !INCIDENTAL.includes(program) &&
    (words.length === 0 || program.includes('/') || words.some(isPlain))
  );
}

function isSameCall(given: Invocation, step: Invocation, folder: string): boolean {
  const [words, expected] = [wordsIn(given), wordsIn(step)];
  const isSameWord = (word: string, index: number): boolean =>
    word === words[index] || placeOf(word, step) === placeOf(words[index] ?? '', given);
  const program = expected[0] ?? '';
  // `npm run deploy` in another project is another command.
  const isSameProgram = program.includes('/')
    ? placeOf(program, step) === placeOf(words[0] ?? '', given)
    : isSameWord(program, 0) && isInside(folder, landingOf(given.cwd ?? folder));
  const [extra] = words.slice(expected.length);
  return (
    isSameProgram &&
    expected.every((word, index) => !isPlain(word) || isSameWord(word, index)) &&
    (extra === undefined || isOption(extra)) &&
    !words.some((word) => ONLY_SHOWS.test(word) && !expected.includes(word)) &&
    step.redirects.every(({ path }) => isIncidental(path, step) || given.redirects.some((other) => other.path === path))
  );
}

/** A redirection is the deploy itself only where the program would otherwise just print. */
function isIncidental(path: string, { argv: [program = ''] }: Invocation): boolean {
  return !isPlain(path) || ![...INCIDENTAL, 'cat'].includes(program);
}

/** `bash deploy.sh` is `./deploy.sh`. */
function wordsIn({ argv }: Invocation): string[] {
  const [program, script, ...words] = argv;
  if (script === undefined || isOption(script) || !INTERPRETER.test(programName(program))) return argv;
  return [script.includes('/') ? script : `./${script}`, ...words];
}

function placeOf(word: string, { cwd }: Invocation): string {
  return landingOf(resolvePath(word, cwd));
}

/** A word with a variable in it stands for any word. */
function isPlain(word: string): boolean {
  return !word.includes('$');
}
