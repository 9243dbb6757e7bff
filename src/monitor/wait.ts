import type { AgentStep } from '../model/monitor.ts';
import { anyOf, anyWord, matchesOf, pattern } from '../model/pattern.ts';

const UNIT_MS: Record<string, number> = { '': 1000, s: 1000, m: 60_000, h: 3_600_000 };
const SLEEP = /\bsleep(?: -s(?:econds)? | |\()(\d{1,6}(?:\.\d{1,3})?)([smh]?)\b/gi;
/** The argument of a tool that does nothing but wait. */
const SECONDS = /"(?:seconds|secs|duration)":\s?(\d{1,6}(?:\.\d{1,3})?)/;
/** A longer script that sleeps is doing something else as well. */
const MAX_SCRIPT_LENGTH = 600;
/** A job's status comes first. Further down, such words are more likely the content of a file. */
const STATUS_LENGTH = 200;

/** Words in a tool's name, once that is split at its capitals and signs. */
const WAITING_TOOL = anyWord('a?wait, sleep, poll, watch');
const LOOKING_TOOL = anyWord('stdin, (?:background|bash|shell|task|job|process|build|run) (?:output|status|logs?)');

const COMMAND_START = /(?:^|[;&("\n])\s?/;
const WAITING_COMMAND = pattern`${COMMAND_START}${anyWord('wait, watch, (?:kubectl|docker) wait, gh (?:run watch|pr checks)')}`;
const LOOKING_COMMAND = pattern`${COMMAND_START}${anyWord(
  'jobs, ps, pgrep, tail, squeue, qstat, gh run (?:view|list), kubectl (?:get|rollout|logs), docker (?:ps|logs)',
)}`;

const STILL_GOING = anyOf(
  anyWord('still (?:running|pending|building|waiting), in[ _-]progress, not (?:yet )?(?:ready|finished)'),
  /(?:^\W{0,3}|\b(?:status|state|phase|is)\W{1,4})(?:running|pending|queued|processing|building|waiting)(?! \w)/,
);
const SAYS_IT_WAITS = anyWord('wait(?:ing)? (?:for|until|a (?:bit|little|moment)), still running, poll(?:ing)? again');

/** If a step waits for something else to finish: how long it says that it sleeps, or 0. */
export function readWait(
  { tool, thought = '', input = '', output = '' }: AgentStep,
  isError: boolean,
): number | undefined {
  if (!tool || input.length > MAX_SCRIPT_LENGTH) return undefined;
  const sleeps = matchesOf(SLEEP, input).map(
    ([, amount, unit = '']) => Number(amount) * (UNIT_MS[unit.toLowerCase()] ?? 0),
  );
  if (sleeps.length > 0) return sleeps.reduce((total, sleep) => total + sleep);

  const toolWords = tool.slice(0, STATUS_LENGTH).replace(/(?<=[a-z])(?=[A-Z])|[\W_]+/g, ' ');
  if (WAITING_TOOL.test(toolWords)) return Number(SECONDS.exec(input)?.[1] ?? 0) * 1000;

  const isWaiting =
    WAITING_COMMAND.test(input) ||
    STILL_GOING.test(output.slice(0, STATUS_LENGTH)) ||
    SAYS_IT_WAITS.test(thought.slice(0, STATUS_LENGTH));
  // A look that fails has found no job to wait for.
  const isLooking = !isError && (LOOKING_TOOL.test(toolWords) || LOOKING_COMMAND.test(input));
  return isWaiting || isLooking ? 0 : undefined;
}
