import { isOption, wordsOf } from '../../shell/arguments.ts';

/** Lets a table give a list of words as one string. */
export function setOf(list: string): Set<string> {
  return new Set(wordsOf(list));
}

/** A program's name without its folder, its Windows extension or its version. */
export function programName(word: string | undefined = ''): string {
  const name = fileName(word).replace(/(?:\.(?:exe|cmd|bat|phar)|@[\w.^~-]{1,40})$/i, '');
  return /^(?:python[\d.]*|py|pypy3?)$/.test(name) ? 'python' : name;
}

function fileName(path: string): string {
  return path.slice(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1);
}

/** `--name=value` as its two halves. */
export function splitOption(word: string): [name: string, value?: string] {
  const equals = word.indexOf('=');
  return equals < 0 ? [word] : [word.slice(0, equals), word.slice(equals + 1)];
}

export function hasOption(words: string[], options: ReadonlySet<string>): boolean {
  return words.some((word) => options.has(word) || (isOption(word) && options.has(splitOption(word)[0])));
}

/** The values given to any of the options, in either spelling. */
export function valuesOf(words: string[], options: ReadonlySet<string>): string[] {
  return words.flatMap((word, index) => {
    const [name, value = words[index + 1]] = splitOption(word);
    return options.has(name) && value !== undefined ? [value] : [];
  });
}

/** The position of the first word from `start` on that is neither an option nor the value of a `valued` one. */
export function firstOperand(words: string[], start: number, valued: ReadonlySet<string>): number {
  let position = start;
  while (isOption(words[position] ?? '')) position += valued.has(words[position] ?? '') ? 2 : 1;
  return position;
}

export function operandsOf(words: string[], valued: ReadonlySet<string>): string[] {
  return words.filter((word, index) => !isOption(word) && !valued.has(words[index - 1] ?? ''));
}
