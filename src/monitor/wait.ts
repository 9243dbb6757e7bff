import type { AgentStep } from '../model/monitor.ts';
import { anyOf, anyWord, matchesOf, pattern } from '../model/pattern.ts';
import { toolWords } from '../model/tool-name.ts';

const UNIT_MS: Record<string, number> = { '': 1000, s: 1000, m: 60_000, h: 3_600_000 };
const SLEEP = /\bsleep(?: -s(?:econds)? | |\()(\d{1,6}(?:\.\d{1,3})?)([smh]?)\b/gi;
/** The argument of a tool that does nothing but wait. */
const SECONDS = /"(?:seconds|secs|duration)":\s?(\d{1,6}(?:\.\d{1,3})?)/;
/** A longer script that sleeps is doing something else as well. */
const MAX_SCRIPT_LENGTH = 600;
/** A job's status comes first. Further down, such words are more likely the content of a file. */
const STATUS_LENGTH = 200;
/** In JSON it may follow ids and links. */
const RECORD_LENGTH = 1500;

/** Words in a tool's name, once that is split at its capitals and signs. */
const WAITING_TOOL = anyWord('a?wait, sleep, poll, watch');
const LOOKING_TOOL = anyWord(
  'stdin, (?:background|bash|shell|task|job|process|build|run) (?:output|logs?), (?<!git |set |update )(?:status|progress), health, inbox',
);

const COMMAND_START = /(?:^|[;&("\n])\s?/;
const WAITING_COMMAND = pattern`${COMMAND_START}${anyWord('wait, watch, (?:kubectl|docker) wait, gh (?:run watch|pr checks)')}`;
const LOOKING_COMMAND = pattern`${COMMAND_START}${anyWord(
  'jobs, ps, pgrep, tail, squeue, qstat, gh run (?:view|list), kubectl (?:get|rollout|logs), docker (?:ps|logs)',
)}`;

const STILL_GOING = anyOf(
  anyWord('still (?:running|pending|building|waiting), in[ _-]progress, not (?:yet )?(?:ready|finished)'),
  /(?:^\W{0,3}|\b(?:status|state|phase|is)\W{1,4})(?:running|pending|queued|processing|building|waiting)(?! \w)/,
  /\b(?:job|task|build|deployment|export|pipeline)(?: \S{1,40})? is (?:running|pending|queued|processing|being)\b/,
  /\b202 accepted\b|(?:运行|处理|进行|等待|排队)中/,
);
const OPEN_STATE = anyWord(
  '(?!missing|failing|warning|nothing|string)[a-z]{2,20}ing, \\w{0,20}in[ _-]?progress, queued, started, submitted, scheduled, accepted',
);
const OPEN_FIELD = anyOf(
  pattern`(?:status|state|phase)["']?\s?[:=]\s?["']?${OPEN_STATE}`,
  /(?:done|ready|completed?|finished)["']?\s?[:=]\s?false\b/,
);
/** A service that is busy, for which trying the same again is right. */
const ASKS_FOR_PATIENCE = anyWord(
  'too many requests, rate.?limit(?:ed)?, retry.after, try again (?:in|later), (?:service|temporarily) unavailable',
);
const SAYS_IT_WAITS = anyWord(
  'wait(?:ing)? (?:for|until|a (?:bit|little|moment)), still running, poll(?:ing)? again, back(?:ing)? off, (?:up|ready|done|finished) yet',
);

/** A pattern above is tried only on a text with its hint. These cost a hook far less to compile, and most steps have none. */
const HINTS = {
  command: /wait|watch|gh |jobs|ps\b|pgrep|tail|squeue|qstat|kubectl|docker/,
  tool: /wait|sleep|poll|watch|stdin|output|log|status|progress|health|inbox/,
  going: /running|pending|building|waiting|progress|ready|finished|queued|processing|being|accepted|中/,
  field: /(?:status|state|phase|done|ready|completed?|finished)["']?\s?[:=]/,
};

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

  const name = toolWords(tool.slice(0, STATUS_LENGTH));
  const isNamed = (words: RegExp): boolean => matches(name, HINTS.tool, words);
  if (isNamed(WAITING_TOOL)) return Number(SECONDS.exec(input)?.[1] ?? 0) * 1000;

  const isWaiting =
    matches(input, HINTS.command, WAITING_COMMAND) ||
    saysNotYet(output, isError) ||
    (thought !== '' && SAYS_IT_WAITS.test(thought.slice(0, STATUS_LENGTH)));
  // A look that fails has found no job to wait for.
  const isLooking = !isError && (isNamed(LOOKING_TOOL) || matches(input, HINTS.command, LOOKING_COMMAND));
  return isWaiting || isLooking ? 0 : undefined;
}

function saysNotYet(output: string, isError: boolean): boolean {
  const start = output.slice(0, STATUS_LENGTH);
  if (matches(start, HINTS.going, STILL_GOING) || (isError && ASKS_FOR_PATIENCE.test(start))) return true;
  return matches(output.startsWith('{') ? output.slice(0, RECORD_LENGTH) : start, HINTS.field, OPEN_FIELD);
}

function matches(text: string, hint: RegExp, full: RegExp): boolean {
  return hint.test(text.toLowerCase()) && full.test(text);
}
