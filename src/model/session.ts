import type { Step } from './step.ts';

export const HOSTS = ['claude-code', 'codex', 'gemini-cli', 'opencode'] as const;

export type Host = (typeof HOSTS)[number];

/** `sdk` is a live agent that saydid watches, which has no transcript. */
export type HostOrSdk = Host | 'sdk';

export interface SessionInfo {
  id: string;
  host: Host;
  /** The main agent's transcript. */
  file: string;
  /** The folder in which the agent was started. */
  project?: string;
}

/** One conversation with its subagents joined in. */
export interface Session extends SessionInfo {
  /** In order of time. They are streamed, because a transcript can be larger than memory. */
  steps: AsyncIterable<Step> | Iterable<Step>;
}
