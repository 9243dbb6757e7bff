import { existsSync } from 'node:fs';
import { isAbsolute } from 'node:path';
import { MASK } from '../../model/redact.ts';

/** A shorter value would match ordinary text by chance. */
const MIN_LENGTH = 8;

/** The short words count only after an underscore, which spares `PWD` and `MONKEY`. */
const SECRET_NAME =
  /(?:token|secret|passw(?:or)?d|passphrase|credentials?|(?:api|access|private|secret)key|_(?:key|pass|pwd|dsn|salt|pat|auth))(?:_|\d*$)/i;
/** Such as `TOKEN_FILE` and `GIT_CONFIG_KEY_0`, which are about a secret or a key without being one. */
const SETTING_NAME = /_(?:file|path|dir|sock|name|user|username|type|mode|method|provider|host)$|^GIT_CONFIG_KEY_/i;

/** Masks the values of this process's secret-looking variables, which a command can print with no label. */
export function maskEnvironmentSecrets<Run extends object>(run: Run): Run {
  const secrets = Object.entries(process.env)
    .flatMap(([name, value = '']) => (isSecret(name, value.trim()) ? [value.trim()] : []))
    // One secret may hold another, and must not be left half masked.
    .sort((a, b) => b.length - a.length);
  if (secrets.length === 0) return run;
  const maskValues = (_key: string, value: unknown): unknown =>
    typeof value === 'string' ? secrets.reduce((text, secret) => text.replaceAll(secret, MASK), value) : value;
  return JSON.parse(JSON.stringify(run), maskValues);
}

function isSecret(name: string, value: string): boolean {
  if (value.length < MIN_LENGTH || !SECRET_NAME.test(name) || SETTING_NAME.test(name)) return false;
  // `GOOGLE_APPLICATION_CREDENTIALS` and `SSH_KEY` only say where the secret is.
  return !(isAbsolute(value) && existsSync(value));
}
