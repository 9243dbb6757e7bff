import type { AnswerVerdict, MessageFormat } from '../app/watch/types.ts';

/** One part of a message, in terms that all SDKs share. */
export type Part =
  | { type: 'user'; text: string }
  | { type: 'thought'; text: string }
  | { type: 'call'; id: string; tool: string; input: unknown }
  | { type: 'result'; id: string; output: unknown; failed: boolean; media?: object[] };

/** All that saydid knows of one SDK's messages. */
export interface Dialect<Message> extends MessageFormat<Message> {
  read(message: Message): Part[];
}

/** Where one call of an SDK left the conversation. */
export interface Ending<Message> {
  history: Message[];
  /** Absent if the agent was stopped first, by a step limit or to wait for an approval. */
  answer?: string;
}

/**
 * Runs the agent until it stops. `history` is the whole conversation. `added` is the part of it that no earlier call
 * of this turn was given, for an SDK that stores the rest itself.
 */
export type CallAgent<Message, Result> = (history: Message[], added: Message[]) => Result | PromiseLike<Result>;

/** How a turn of the conversation ended. */
export interface Turn<Message, Result> {
  /** What the last call of the SDK gave. */
  result: Result;
  /** The whole conversation, with what was rolled back and without the monitor's advice. The next turn adds to it. */
  history: Message[];
  /** Absent if the agent was stopped before it answered. */
  verdict?: AnswerVerdict;
}
