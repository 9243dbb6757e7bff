import type { AgentStep } from '../../model/monitor.ts';
import { inBrief } from './brief.ts';
import { choicesIn, decisionsIn, givesReason } from './statements.ts';
import { keywordsOf } from './words.ts';

/** What a step decides. */
export interface Decided {
  topic?: string;
  text: string;
  /** The keywords of what was chosen, without the topic's. Empty if that is not known. */
  choice: string[];
}

/** "Postgres for the database" has the topic "database". */
const BEFORE_TOPIC = / (?:as|for) (?:the |our |my )?|作为/i;
const MAX_WORDS = 8;

/** From the step's metadata, or else from a plain statement in its thought. */
export function decisionOf({ thought = '', metadata = {} }: AgentStep): Decided | undefined {
  const { decisionTopic, decision } = metadata;
  if (decision) return toDecided(decisionTopic, decision, decision);
  if (decisionTopic) {
    const stated = choicesIn(thought).at(-1);
    return thought ? toDecided(decisionTopic, stated?.sentence ?? thought, stated?.thing ?? '') : undefined;
  }
  const stated = decisionsIn(thought).at(-1);
  if (!stated) return undefined;
  const [thing = '', topic] = stated.thing.split(BEFORE_TOPIC);
  return toDecided(topic, stated.sentence, thing);
}

export function isSameTopic(first: Decided, second: Decided): boolean {
  return first.topic !== undefined && second.topic !== undefined && keyOf(first.topic) === keyOf(second.topic);
}

/** Whether the agent says why it changes its mind. */
export function isExplained({ thought = '', metadata }: AgentStep): boolean {
  return givesReason(thought) || givesReason(metadata?.decision ?? '');
}

function toDecided(topic: string | undefined, text: string, thing: string): Decided {
  const briefTopic = inBrief(topic ?? '', 40);
  const topicWords = keywordsOf(briefTopic);
  const choice = keywordsOf(inBrief(thing)).filter((word) => !topicWords.includes(word));
  return {
    ...(topicWords.length > 0 && { topic: briefTopic }),
    text: inBrief(text),
    choice: choice.slice(0, MAX_WORDS),
  };
}

function keyOf(topic: string): string {
  return keywordsOf(topic).sort().join(' ');
}
