import type { Firing, Level, Pattern } from '../../model/monitor.ts';
import { type Agenda, describeGoal } from '../agenda.ts';

const MAX_FACTS = 3;
const MAX_DECISIONS = 5;

/** A nudge may be wrong, so each leaves the agent free to go on. */
const NUDGES: Record<Pattern, string> = {
  repetition: 'If this is not bringing anything new, try another way.',
  contradiction: 'If you changed your mind on purpose, go on; otherwise keep to what you decided.',
  drift: 'Check that this still serves the goal.',
  quality: 'Take a moment to say plainly what you know and what comes next.',
  no_progress: 'If you are stuck, step back and look for the cause, or say what blocks you.',
};

const CHALLENGES: Record<Pattern, string> = {
  repetition: 'Before the next call, say why it did not work and what you will do differently.',
  contradiction: 'Keep to it, or say what has changed that lets you set it aside.',
  drift: 'Before the next call, say how it serves the goal.',
  quality: 'Before the next call, sum up in three lines what is done, what is not, and what comes next.',
  no_progress: 'Before the next call, say what blocks you. If you cannot get past it, tell the user.',
};

const AFTER_DISCARDING = 'Take a different approach. If there is none, say what blocks you.';

/** What the agent is told: the fact and the way out, and from level 2 on, what it set out to do. */
export function adviceAt(level: Exclude<Level, 0>, grounds: readonly Firing[], agenda: Agenda): string {
  const facts = distinct(grounds)
    .slice(0, level === 1 ? 1 : MAX_FACTS)
    .map(({ explanation }) => explanation);
  const opening = `saydid: ${facts.join(' ')}`;
  const pattern = grounds[0]?.pattern ?? 'no_progress';
  switch (level) {
    case 1:
      return `${opening} ${NUDGES[pattern]}`;
    case 2:
      return [opening, ...restate(agenda), CHALLENGES[pattern]].join('\n');
    case 3:
      return [`${opening} That attempt was taken out of the conversation.`, ...restate(agenda), AFTER_DISCARDING].join(
        '\n',
      );
    case 4:
      return `${opening} The work on this task starts afresh. ${AFTER_DISCARDING}`;
  }
}

/** Several signals see one loop, and the agent need hear of it only once. A contradiction is always news. */
function distinct(grounds: readonly Firing[]): Firing[] {
  const isToldBy = (earlier: Firing, { pattern, steps }: Firing): boolean =>
    pattern !== 'contradiction' && steps.every((step) => earlier.steps.includes(step));
  return grounds.filter((firing, at) => !grounds.slice(0, at).some((earlier) => isToldBy(earlier, firing)));
}

function restate(agenda: Agenda): string[] {
  const goal = describeGoal(agenda);
  const decisions = agenda.decisions
    .slice(-MAX_DECISIONS)
    .map(({ topic, text }) => `- ${topic ? `${topic}: ` : ''}${text}`);
  return [
    ...(goal === '' ? [] : [`The goal: ${goal}`]),
    ...(decisions.length > 0 ? ['You decided:', ...decisions] : []),
  ];
}
