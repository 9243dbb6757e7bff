import type { Script } from './script.ts';
import { commandsIn } from './tree.ts';

/** Spells out a command that starts with a variable, as in `G=grep; $G x`, if the script gives it one plain value. */
export function resolveName(argv: string[], { source, body }: Script): string[] {
  const variable = /^\$\{?([A-Za-z_]\w*)\}?$/.exec(argv[0] ?? '')?.[1];
  if (variable === undefined) return argv;
  // Any second mention without a `$` could be another assignment, by `read` or `for` as well as by `=`.
  if (source.match(new RegExp(String.raw`(?<![\w{$./-])${variable}\b`, 'g'))?.length !== 1) return argv;
  const assignment = commandsIn(body)
    .flatMap(({ prefix, args }) => [...prefix, ...args])
    .filter((item) => item.type === 'Assignment')
    .find((item) => item.name === variable);
  const value = /^\w+=(['"]?)([\w./][\w./ =-]*)\1$/.exec(assignment?.text ?? '')?.[2];
  return value === undefined ? argv : [...value.trim().split(/ +/), ...argv.slice(1)];
}
