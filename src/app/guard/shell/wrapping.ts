/** How hosts wrap an agent's command in a script of their own. Codex and OpenCode pass it as it is. */
import type { Host } from '../../../model/session.ts';
import { quoteWord } from '../../../shell/quote.ts';

/** `… && eval '<command>' < /dev/null && pwd -P >| <file>` */
export const CLAUDE_CODE = { before: ' && eval ', after: ' && pwd -P >| ' };
/** The command stands on lines of its own in a subshell. */
export const GEMINI_CLI = { before: `trap 'jobs -p > "$_bgpids_file"' EXIT\n`, after: '\n)\n__code=$?' };
/** Starts a script that has its probes, so that the shell which runs it does not add more. */
export const PROBED_MARK = ': saydid; ';

export interface Unwrapped {
  command: string;
  /** The host's script, with another command in it. */
  wrap: (command: string) => string;
}

/** Quoted and plain pieces, with nothing in them to expand. */
const WORD_PIECE = /'([^']*)'|"([^"\\$`]*)"|\\(.)|([\w@%+=:,./-]+)/gsy;
const AFTER_WORD = /^(?: \\?< \/dev\/null)?$/;

/** Nothing if the script is not as the host is known to write it. */
export function unwrapCommand(host: Host, script: string): Unwrapped | undefined {
  if (host === 'codex' || host === 'opencode') return { command: script, wrap: (command) => command };
  const { before, after } = host === 'claude-code' ? CLAUDE_CODE : GEMINI_CLI;
  const start = script.indexOf(before) + before.length;
  const end = script.lastIndexOf(after);
  if (start < before.length || end < start) return undefined;
  const inside = script.slice(start, end);
  const head = script.slice(0, start);
  if (host === 'gemini-cli') return { command: inside, wrap: (command) => head + command + script.slice(end) };

  const pieces = [...inside.matchAll(WORD_PIECE)];
  const length = pieces.reduce((sum, [piece]) => sum + piece.length, 0);
  if (!AFTER_WORD.test(inside.slice(length))) return undefined;
  return {
    command: pieces.map(([, ...texts]) => texts.join('')).join(''),
    wrap: (command) => head + quoteWord(command) + script.slice(start + length),
  };
}
