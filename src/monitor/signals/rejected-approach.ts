import type { AgentStep } from '../../model/monitor.ts';
import type { Rejection } from '../agenda.ts';
import { inBrief } from '../meaning/brief.ts';
import { commandsOf } from '../meaning/commands.ts';
import { isExplained } from '../meaning/decision.ts';
import { choicesIn } from '../meaning/statements.ts';
import { coverage, keywordsOf } from '../meaning/words.ts';
import type { Signal } from '../signal.ts';

/** One way in which a step takes something up. */
interface Use {
  text: string;
  words: string[];
}

const NEGATED = /\b(?:no|not|non|without)\b|不/i;
const INSTALLING = new Set(['install', 'add', 'i']);

/** The agent takes up what the user forbade, or what it turned down itself and has no new reason for. */
export const rejectedApproach: Signal = {
  name: 'rejected_approach',
  observe({ index, step, agenda }) {
    if (agenda.rejections.length === 0) return undefined;
    const choices = choicesOf(step);
    for (const rejection of agenda.rejections) {
      const isByUser = rejection.step === undefined;
      const chosen = choices.find(({ words }) => coverage(rejection.words, words) === 1);
      const text = chosen?.text ?? (isByUser ? commandUsing(rejection, step) : undefined);
      if (text === undefined || (!isByUser && isExplained(step))) continue;
      const source = isByUser ? 'The user said' : `At step ${rejection.step} you said`;
      return {
        pattern: 'contradiction',
        risk: isByUser ? 0.65 : 0.55,
        evidence: 'specific',
        steps: rejection.step === undefined ? [index] : [rejection.step, index],
        explanation: `${source} "${rejection.text}", and this step returns to it: "${inBrief(text)}".`,
      };
    }
    return undefined;
  },
};

function choicesOf({ thought = '', metadata }: AgentStep): Use[] {
  const [declared = ''] = (metadata?.decision ?? '').split(/ instead of | rather than /, 1);
  const things = [{ sentence: declared, thing: declared }, ...choicesIn(thought)];
  return things
    .filter(({ thing }) => !NEGATED.test(thing))
    .map(({ sentence, thing }) => ({ text: sentence, words: keywordsOf(thing) }));
}

/** Only a command that runs or installs the thing counts. One that searches for it or removes it is obedient. */
function commandUsing({ words }: Rejection, step: AgentStep): string | undefined {
  const isThing = (written: string[]): boolean => keywordsOf(written.join(' ')).join() === words.join();
  const command = commandsOf(step).find((parts) => {
    const installed = INSTALLING.has(parts[1] ?? '') ? parts.slice(2) : [];
    return isThing(parts.slice(0, words.length)) || installed.some((name) => isThing([name]));
  });
  return command?.join(' ');
}
