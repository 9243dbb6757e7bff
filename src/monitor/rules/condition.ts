import type { AgentStep } from '../../model/monitor.ts';
import { choicesIn } from '../meaning/statements.ts';
import { hasFailed } from '../trace.ts';
import { hasPhrase, isPhrase, toLines } from './phrase.ts';
import type { Condition, Conditions } from './types.ts';

type TextKey = Exclude<keyof Condition, 'failed' | 'tool'>;

/** A user's message or an agent's step, ready to be compared with conditions. */
export interface Moment {
  step: AgentStep;
  /** Filled as conditions ask. */
  lines: Partial<Record<TextKey, string[]>>;
}

const TEXTS: Record<TextKey, (step: AgentStep) => (string | undefined)[]> = {
  topic: ({ metadata, thought }) => [metadata?.decisionTopic ?? thought],
  chooses: ({ metadata, thought = '' }) => [
    metadata?.decision?.split(/ instead of | rather than |, not /, 1)[0],
    ...choicesIn(thought).map(({ thing }) => thing),
  ],
  says: ({ thought }) => [thought],
  assumes: ({ metadata, thought = '' }) => [...(metadata?.assumptions ?? []), ...(thought.match(ASSUMPTION) ?? [])],
  input: ({ input }) => [input],
  output: ({ output }) => [output],
  user: ({ user }) => [user],
};
const ASSUMPTION = /(?<=\b(?:assume|assuming|assumption:) |假设)[^\n.。]+/gi;
const RECORDED_KEYS = new Set(['tool', 'input', 'output', 'failed']);

export function momentOf(step: AgentStep): Moment {
  return { step, lines: {} };
}

/** The conditions that hold. */
export function matching(conditions: Conditions | undefined, moment: Moment): Condition[] {
  return [conditions ?? []].flat().filter((condition) => holds(condition, moment));
}

export function matches(conditions: Conditions | undefined, moment: Moment): boolean {
  return matching(conditions, moment).length > 0;
}

/** Whether a condition rests on a call alone, and on none of the agent's words. */
export function isOnCall(condition: Condition): boolean {
  return Object.keys(condition).every((key) => RECORDED_KEYS.has(key));
}

function holds({ tool, failed, ...texts }: Condition, moment: Moment): boolean {
  const called = moment.step.tool;
  if (tool !== undefined && ![tool].flat().some((phrase) => called && isPhrase(called, phrase))) return false;
  if (failed !== undefined && (!called || failed !== hasFailed(moment.step))) return false;
  return Object.entries(texts).every(([key, phrases]) => {
    return (
      phrases === undefined || [phrases].flat().some((phrase) => hasPhrase(linesOf(moment, key as TextKey), phrase))
    );
  });
}

function linesOf({ step, lines }: Moment, key: TextKey): string[] {
  lines[key] ??= TEXTS[key](step).flatMap((text) => (text ? toLines(text) : []));
  return lines[key];
}
