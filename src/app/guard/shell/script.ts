/** The text that hosts' shells source. It runs in Bash 3.2 and in zsh, under `set -eu`, and never prints. */
import { MIN_EMBEDDED_LENGTH, wordsOfChecks } from '../../../results/commands/mentions.ts';
import { quoteWord } from '../../../shell/quote.ts';
import type { ShellPaths } from './paths.ts';
import { CLAUDE_CODE, GEMINI_CLI, PROBED_MARK } from './wrapping.ts';

interface Places extends ShellPaths {
  node: string;
  rewriter: string;
}

const REWRITER_SECONDS = 3;
const CODEX_OUTER_SHELL = '__CODEX_SNAPSHOT*';
const RESTORE_ZDOTDIR = `if [[ -n \${SAYDID_USER_ZDOTDIR-} ]]; then ZDOTDIR=$SAYDID_USER_ZDOTDIR; else unset ZDOTDIR; fi`;

export function shellScript({ node, rewriter, runsFolder, shellFile, zshFolder }: Places): string {
  return `# Written by saydid, which replaces it. It notes that an agent's command starts, and probes the checks in it.

# Succeeds if this shell is to be replaced by one that runs $__saydid_script.
__saydid_start() {
  local script="\${BASH_EXECUTION_STRING-\${ZSH_EXECUTION_STRING-}}" host= session= call= command=
  local user_file=
  __saydid_user_file=
  case $script in
    ${CODEX_OUTER_SHELL} | ${quoteWord(PROBED_MARK)}*) return 1 ;;
    *${quoteWord(CLAUDE_CODE.before)}*${quoteWord(CLAUDE_CODE.after)}*)
      host=claude-code session=\${CLAUDE_CODE_SESSION_ID-} command=\${script#*${quoteWord(CLAUDE_CODE.before)}} ;;
    *${quoteWord(GEMINI_CLI.before)}*) host=gemini-cli command=\${script#*${quoteWord(GEMINI_CLI.before)}} ;;
    ?*)
      command=$script
      if [[ -n \${SAYDID_CALL-} ]]; then host=opencode session=\${SAYDID_SESSION-} call=$SAYDID_CALL
      elif [[ -n \${CODEX_TOOL_CALL_ID-} ]]; then host=codex session=\${CODEX_SESSION_ID-} call=$CODEX_TOOL_CALL_ID
      fi ;;
  esac

  # saydid's start-up files stand in for the user's own, which the command and its nested shells get back.
  if [[ \${BASH_ENV-} -ef ${quoteWord(shellFile)} ]]; then
    [[ \${SAYDID_USER_ENV-} -ef $BASH_ENV ]] || user_file=\${SAYDID_USER_ENV-}
    [[ -z \${BASH_VERSION-} ]] || __saydid_user_file=$user_file
    if [[ -n $host && -n $user_file ]]; then BASH_ENV=$user_file; elif [[ -n $host ]]; then unset BASH_ENV; fi
  fi
  if [[ -n $host && \${ZDOTDIR-} -ef ${quoteWord(zshFolder)} ]]; then ${RESTORE_ZDOTDIR}; fi
  [[ -n $host && -z \${__saydid_seen-} ]] || return 1
  __saydid_seen=1 __saydid_script=$script
  unset SAYDID_CALL SAYDID_SESSION

  [[ \${SAYDID-} != off ]] && __saydid_record && builtin command -v "$__saydid_shell" >/dev/null
}

# Writes the start record. Succeeds if the script has been given probes.
__saydid_record() {
  local runs=${quoteWord(runsFolder)} dialect=\${ZSH_VERSION:+zsh} probed=
  local record="$runs/$host.$$-$RANDOM$RANDOM.start"
  [[ -e $runs ]] || /bin/mkdir -m 700 "$runs" || return 1
  [[ -d $runs && -O $runs && ! -L $runs && ! -e $record && ! -L $record ]] || return 1
  builtin printf '%s\\0' "$$" "$session" "$call" "$PWD" "$script" >|"$record" || return 1

  # Node is started only for a script that may hide a status, and may hold a check.
  command=\${command%${quoteWord(CLAUDE_CODE.after)}*}
  command=\${command%${quoteWord(GEMINI_CLI.after)}*}
  case $command in *'|'* | *';'* | *'$('* | *$'\\n'*) ;; *) return 1 ;; esac
  case " $command " in ${wordsOfChecks().map(toPattern).join('|')}) ;; *) return 1 ;; esac

  # Only an answer that is whole and in time counts. The dot keeps its last newlines.
  probed=$(
    IFS= builtin read -r -d '' -t ${REWRITER_SECONDS} probed < <(
      NODE_OPTIONS= exec ${quoteWord(node)} ${quoteWord(rewriter)} "$record" "\${dialect:-bash}" </dev/null
    ) && builtin printf '%s.' "$probed"
  ) || return 1
  [[ $probed == ${quoteWord(PROBED_MARK)}* ]] && __saydid_script=\${probed%.}
}

if [[ -n \${ZSH_VERSION-} ]]; then
  __saydid_shell=\${ZSH_ARGZERO-zsh} __saydid_name=\${ZSH_ARGZERO-zsh} __saydid_options=-\${-//[^elu]/}c
else
  __saydid_shell=$BASH __saydid_name=$0 __saydid_options=-\${-//[^eu]/}c
  if builtin shopt -q login_shell; then __saydid_options=-l\${__saydid_options#-}; fi
fi
if __saydid_start 2>/dev/null; then
  exec "$__saydid_shell" "$__saydid_options" "$__saydid_script" "$__saydid_name" \${1+"$@"}
fi
unset -f __saydid_start __saydid_record
unset __saydid_shell __saydid_name __saydid_options __saydid_script
if [[ -r $__saydid_user_file ]]; then . "$__saydid_user_file"; fi
unset __saydid_user_file
`;
}

/** The `.zshenv` of a `ZDOTDIR` that stands in for the user's own. Codex's outer shell hands it on to the inner one. */
export function zshStartScript(shellFile: string): string {
  return `# Written by saydid, which replaces it.
if [[ \${ZSH_EXECUTION_STRING-} != ${CODEX_OUTER_SHELL} ]]; then
  ${RESTORE_ZDOTDIR}
  ${sourcingLine(shellFile)}
  if [[ -r \${ZDOTDIR-$HOME}/.zshenv ]]; then . "\${ZDOTDIR-$HOME}/.zshenv"; fi
fi
`;
}

/** It succeeds whatever has become of the file. */
export function sourcingLine(shellFile: string): string {
  return `if [ -r ${quoteWord(shellFile)} ]; then . ${quoteWord(shellFile)} || :; fi`;
}

/** A task's name may be in camel case. */
function toPattern(word: string): string {
  if (word.length < MIN_EMBEDDED_LENGTH) return `*[!a-z]${quoteWord(word)}[!a-z]*`;
  const initial = word.charAt(0);
  return /[a-z]/.test(initial) ? `*[${initial.toUpperCase()}${initial}]${quoteWord(word.slice(1))}*` : `*${word}*`;
}
