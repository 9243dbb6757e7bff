import type { AgentStep } from '../model/monitor.ts';
import { clip } from './fingerprint.ts';

const UNIT_MS: Record<string, number> = { '': 1000, s: 1000, m: 60_000, h: 3_600_000 };
const SLEEP = /(?<![\w.])(?:start-)?sleep (?:-s(?:econds)? )?(\d{1,6}(?:\.\d{1,3})?)([smh]?)\b/gi;
/** A longer script that sleeps is doing something else as well. */
const MAX_WAIT_LENGTH = 600;

/** Words in a tool's name, once it is split at its capitals and signs. */
const WAITING_TOOL =
  /\b(?:wait|await|sleep|poll|watch|status|stdin|(?:background|bash|shell|task|job|process) output)\b/i;
const WAITING_COMMAND =
  /(?:^|[;&|("]\s?)(?:wait|watch|jobs|ps|pgrep|squeue|qstat|tail|gh (?:run|pr) (?:view|list|watch|checks)|kubectl (?:get|wait|rollout|logs)|docker (?:ps|logs|wait))(?:\s|"|$)/;
const STILL_GOING =
  /\b(?:still (?:running|in progress|pending|building|waiting)|in[ _-]progress|not (?:yet )?(?:ready|finished))\b|(?:^|\b(?:status|state|phase|is)\W{1,4})(?:running|pending|queued|processing|waiting)\b/i;
/** A tool states a job's status first. Further down, such words are more likely the content of a file. */
const STATUS_LENGTH = 200;

/** If a step waits for something else to finish: how long it says that it sleeps, or 0. */
export function readWait({ tool, input = '', output = '' }: AgentStep): number | undefined {
  if (!tool) return undefined;
  const script = clip(input);
  const sleeps = [...script.matchAll(SLEEP)].map(
    ([, amount, unit = '']) => Number(amount) * (UNIT_MS[unit.toLowerCase()] ?? 0),
  );
  const toolWords = tool.slice(0, 100).replace(/([a-z])([A-Z])|[\W_]/g, '$1 $2');
  const asksToWait = script.length <= MAX_WAIT_LENGTH && (sleeps.length > 0 || WAITING_COMMAND.test(script));
  const isWait = asksToWait || WAITING_TOOL.test(toolWords) || STILL_GOING.test(output.slice(0, STATUS_LENGTH));
  return isWait ? sleeps.reduce((total, sleep) => total + sleep, 0) : undefined;
}
