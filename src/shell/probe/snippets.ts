/**
 * The Bash of a probe: one line, in the syntax of version 3.2.
 *
 * A probe follows a command and leaves that command as it is, so `set -e` and ERR traps treat it as before. The probe
 * is a `case`, which touches neither `PIPESTATUS` nor `$_`, and writes from a substitution in one of its patterns.
 * Bash expands patterns only until one matches, so a success starts no process.
 */
import { quoteWord } from '../quote.ts';

export interface StatusProbe {
  id: number;
  stages: number;
  logsSuccess: boolean;
  /** Whether it follows `source file`, and logs a failure only if there is no such file. */
  isAfterSource: boolean;
}

/** Adds a value as `$3`, and a test that keeps the record `$1` out of the log. */
interface Extra {
  value: string;
  unless?: string;
}

/** The file may have changed folder, or have been found in `PATH`. Its status is then that of its last command. */
const SOURCED_FILE: Extra = {
  value: '"$_"',
  unless: `{ [[ $1 != *" 0>" ]] && { [[ -e $3 || -e \${OLDPWD-}/$3 ]] || builtin type -P -- "$3" >/dev/null; }; }`,
};

/** Logs `<id overall stage…>`, and leaves `$?` and `PIPESTATUS` as it found them. */
export function statusProbe({ id, stages, logsSuccess, isAfterSource }: StatusProbe, logPath: string): string {
  const statuses = Array.from({ length: stages }, (_, stage) => `\${PIPESTATUS[${stage}]-0}`);
  const outcome = ['$?', ...statuses].join(' ');
  const write = `$(${appendOnce(`${id} ${outcome}`, logPath, isAfterSource ? SOURCED_FILE : undefined)})`;
  // A failing builtin in a long loop must not cost a process each time. An array is never exported.
  const writeOnce = stages === 1 ? `\${_saydid[${id}*256+PIPESTATUS]=${write}}` : write;
  const replay = statuses.map((status) => `(builtin exit "${status}")`).join('|');
  // `&& :` keeps the replayed failure from setting off `set -e` or an ERR trap a second time.
  const arms = [
    ...(logsSuccess ? [] : [`("0${' 0'.repeat(stages)}") ;;`]),
    `(${writeOnce}|"0 "*) ;;`,
    ...(stages === 1 ? ['("1 1") ((0)) && :;;'] : []),
    `(*) ${replay} && :;;`,
  ];
  return untraced(`case "${outcome}" in ${arms.join(' ')} esac`);
}

/** The same record from zsh, successes included. It leaves `$?` as it found it, but not `pipestatus`. */
export function zshStatusProbe(id: number, logPath: string): string {
  const write = appendOnce(`${id} $2`, logPath, { value: '"$1"' });
  return untraced(`(builtin set -- $? "$? \${(j: :)pipestatus}"; ${write}; builtin exit "$3") && :`);
}

/**
 * Follows a reader such as `head` inside its stage, and logs `<cut id>` unless the pipe is at its end.
 * A producer that has finished while the pipe is still open here cannot have failed on a closed pipe.
 */
export function cutProbe(id: number, logPath: string): string {
  const isDrained = 'builtin read -t 0 && ! builtin read -r -n 1 -d ""';
  return untraced(`case $(${isDrained} || { ${appendOnce(`cut ${id}`, logPath)}; }) in (*) ;; esac`);
}

/**
 * Follows a substitution within its word, and expands to nothing. There `$?` is still the substitution's status,
 * which `export` or `local` is about to replace.
 */
export function wordProbe(id: number, logPath: string): string {
  const write = `${appendOnce(`${id} $? $?`, logPath, { value: '"$?"' })}; builtin exit "$3"`;
  return `\${_saydid[${id}*256+$?]=$(${untraced(write)})}`;
}

/** Each record is kept once, which bounds the log however long a loop runs. */
function appendOnce(record: string, logPath: string, extra?: Extra): string {
  const isLogged = '[[ -f $2 && $(<"$2") == *"$1"* ]]';
  const values = [`"<${record}>"`, quoteWord(logPath), ...(extra ? [extra.value] : [])].join(' ');
  const isSkipped = extra?.unless ? `${extra.unless} || ${isLogged}` : isLogged;
  return `builtin set -- ${values}; ${isSkipped} || builtin echo "$1" >>"$2" || :`;
}

/** Hides the probe from `set -x`, and any complaint about the log. */
function untraced(command: string): string {
  return `{ ${command}; } 2>/dev/null`;
}
