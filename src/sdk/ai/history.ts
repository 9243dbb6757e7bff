/** Versions 6 and 7 of the SDK keep the history in different places. Only version 7 has `responseMessages`. */
import type { ModelMessage } from 'ai';
import type { Ending } from '../dialect.ts';

interface Step {
  readonly text: string;
  readonly finishReason: string;
  readonly toolCalls: readonly { providerExecuted?: boolean }[];
  readonly response: { messages: ModelMessage[] };
  /** What the user said while the agent was at work. */
  readonly experimental_steeringMessages?: ModelMessage[];
}

/** What the SDK tells `prepareStep`. */
export interface NextStep {
  messages: ModelMessage[];
  steps: readonly Step[];
  initialMessages?: ModelMessage[];
  responseMessages?: ModelMessage[];
  experimental_steeringMessages?: ModelMessage[];
}

/** What the results of `generateText` and `streamText` share. A stream has it as promises. */
export interface AgentResult {
  readonly steps: readonly Step[] | PromiseLike<readonly Step[]>;
  readonly responseMessages?: ModelMessage[] | PromiseLike<ModelMessage[]>;
}

/** In version 7, `messages` has the last step's edits in it already, so the history is put together again. */
export function historyBefore(next: NextStep): ModelMessage[] {
  const { messages, steps, initialMessages, responseMessages, experimental_steeringMessages: said = [] } = next;
  if (initialMessages === undefined || responseMessages === undefined) return messages;
  return [...initialMessages, ...withUserMessages(responseMessages, steps), ...said];
}

export async function readEnding(result: AgentResult, sent: ModelMessage[]): Promise<Ending<ModelMessage>> {
  const [steps, responseMessages] = await Promise.all([result.steps, result.responseMessages]);
  const last = steps.at(-1);
  if (last === undefined) return { history: sent };

  const history = [...sent, ...(responseMessages ? withUserMessages(responseMessages, steps) : last.response.messages)];
  const wasStopped = last.finishReason === 'error' || last.toolCalls.some((call) => !call.providerExecuted);
  return wasStopped ? { history } : { history, answer: last.text };
}

/** The responses start with the results of approved calls, which belong to no step. */
function withUserMessages(responses: ModelMessage[], steps: readonly Step[]): ModelMessage[] {
  const countInSteps = steps.reduce((count, { response }) => count + response.messages.length, 0);
  return [
    ...responses.slice(0, responses.length - countInSteps),
    ...steps.flatMap(({ experimental_steeringMessages: said = [], response }) => [...said, ...response.messages]),
  ];
}
