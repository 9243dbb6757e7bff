/** Commands that can do real work, and that the script around them shows to be a question. */
import { checksOf } from '../../results/commands/checks.ts';
import type { Origin, Stage } from './types.ts';

/** Commands that ask whether a server is there, and the codes that mean "no". */
const REACHABILITY: [command: RegExp, codes: number[]][] = [
  // No such host, refused, an HTTP error, timed out, no handshake, no reply, reset.
  [/^curl /, [6, 7, 22, 28, 35, 52, 56]],
  [/^wget (?:.* )?(?:--spider|-q?O ?(?:-|\/dev\/null)) /, [4, 8]],
  [/^(?:ping6?|pg_isready|(?:redis-cli|mysqladmin) (?:.* )?ping) /, [1, 2]],
];

/** A request that sends or saves something is work, whatever follows it. */
const TRANSFERS = [
  /^curl (?:.* )?(?:-[sSfLkiv]*[dFTO]|--(?:data|form|json|upload-file|remote-name))/,
  /^curl (?:.* )?(?:-[sSfLkiv]*X ?|--request )(?! |GET |HEAD )/,
  /^curl (?:.* )?(?:-[sSfLkivI]*o ?|--output )(?! |\/dev\/null )/,
];

/** As in `curl -s "$url" || echo down`. */
export function isReportedUnreachable(line: string, code: number, { fallback, isDeciding }: Stage): boolean {
  if (fallback !== 'message' || !isDeciding || TRANSFERS.some((transfer) => transfer.test(line))) return false;
  return REACHABILITY.some(([command, codes]) => command.test(line) && codes.includes(code));
}

/** As in `python -c 'import x' 2>/dev/null && echo have || echo missing`. A failing test or build is never just a "no". */
export function isYesOrNo({ argv, isSilenced }: Origin, { printsBothAnswers, isDeciding }: Stage): boolean {
  return isSilenced && printsBothAnswers && isDeciding && checksOf(argv) === undefined;
}
