import { MASK, maskSecrets } from '../../model/redact.ts';
import type { Command } from '../../model/run.ts';

/** Stands in for a value, to ask the masking rules whether a flag takes a secret. */
const ANY_VALUE = 'value-0123456789';
/** A shorter secret would match by chance all over the output, so it is masked only beside its flag. */
const MIN_DISTINCTIVE_LENGTH = 4;

/**
 * Masks the secrets that only an argument list reveals, as in `['--token', 'x']`: in the command, and wherever else
 * the record repeats them. The ledger masks those that a string reveals by itself.
 */
export function maskCommandSecrets<Run extends { command: Command }>(run: Run): Run {
  if ('shell' in run.command) return run;
  const argv = run.command;
  const secrets = argv.flatMap((_, index) => findFlaggedSecret(argv, index) ?? []);
  const command = argv.map((word, index) => {
    const secret = findFlaggedSecret(argv, index);
    return secret ? word.slice(0, -secret.value.length) + MASK : maskInContext(argv, index);
  });
  const maskRepeats = (_key: string, value: unknown): unknown =>
    typeof value === 'string' ? secrets.reduce(replaceSecret, value) : value;
  return JSON.parse(JSON.stringify({ ...run, command }), maskRepeats);
}

interface FlaggedSecret {
  /** The flag with its space or its equals sign. */
  label: string;
  value: string;
}

function findFlaggedSecret(argv: readonly string[], index: number): FlaggedSecret | undefined {
  const word = argv[index] ?? '';
  const previous = argv[index - 1] ?? '';
  const candidates: FlaggedSecret[] = [];
  if (/^--[\w-]+$/.test(previous) && !word.startsWith('--')) candidates.push({ label: `${previous} `, value: word });
  const [name] = /^[\w-]+=/.exec(word) ?? [];
  if (name !== undefined) candidates.push({ label: name, value: word.slice(name.length) });
  return candidates.find(({ label, value }) => value !== '' && maskSecrets(label + ANY_VALUE) === label + MASK);
}

/** Some words are secrets only after another, as in `-u name:password`, or for one program, as in `mysql -pword`. */
function maskInContext(argv: readonly string[], index: number): string {
  const word = argv[index] ?? '';
  if (index === 0) return word;
  const context = maskSecrets(`${argv[0]} ${argv[index - 1]} `);
  const masked = maskSecrets(context + word);
  return masked.startsWith(context) ? masked.slice(context.length) : word;
}

function replaceSecret(text: string, { label, value }: FlaggedSecret): string {
  if (value.length >= MIN_DISTINCTIVE_LENGTH) return text.replaceAll(value, MASK);
  return text.replaceAll(label + value, label + MASK);
}
