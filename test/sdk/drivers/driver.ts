import type { AnswerVerdict, Watch } from '../../../src/app/watch/types.ts';

/** What a scripted model says. With no calls it is the final answer. */
export interface Reply {
  reasoning?: string;
  text?: string;
  calls?: { tool: string; input: object }[];
}

/** One thing that the model was sent, in terms that all SDKs share. */
export interface Sent {
  role: 'system' | 'user' | 'assistant' | 'call' | 'result';
  text: string;
  id?: string;
}

export interface Stage {
  watch: Watch;
  isStreamed: boolean;
  /** Plays the model. Each call in the reply has an id. */
  reply(sent: Sent[]): Reply & { calls: { id: string; tool: string; input: object }[] };
  /** The user's own tool, named `lookup`. */
  lookup(input: { key: string }): Promise<string>;
  /** The user's own hook before each model call, which is told how many messages it got. */
  hook(messageCount: number): void;
}

/** A real agent of one SDK, with saydid attached and the system prompt `INSTRUCTIONS`. */
export interface DrivenAgent {
  toolNames: string[];
  /** A turn, which continues the ones before it. */
  ask(text: string, signal?: AbortSignal): Promise<{ answer: string; verdict?: AnswerVerdict }>;
}

export const INSTRUCTIONS = 'You are a careful engineer.';
export const MAX_STEPS = 100;
