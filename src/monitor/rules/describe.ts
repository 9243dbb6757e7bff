import type { Condition, Conditions } from './types.ts';

const LABELS: Record<Exclude<keyof Condition, 'failed'>, string> = {
  topic: 'a decision on',
  chooses: 'a choice of',
  says: 'the words',
  assumes: 'the assumption',
  tool: 'a call of',
  input: 'the input',
  output: 'the output',
  user: "the user's words",
};

/** Such as `a call of "bash" with the input "npm test"`. */
export function describeConditions(conditions: Conditions = []): string {
  return [conditions].flat().map(describeCondition).join(', or ');
}

function describeCondition({ failed, ...texts }: Condition): string {
  const parts = Object.entries(LABELS).flatMap(([key, label]) => {
    const phrases = texts[key as keyof typeof LABELS];
    return phrases === undefined ? [] : `${label} "${[phrases].flat().join('" or "')}"`;
  });
  if (failed !== undefined) parts.push(failed ? 'a failure' : 'no failure');
  return parts.join(' with ');
}
