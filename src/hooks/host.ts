import type { HookEvent, HookReply } from '../model/hook.ts';

export type Payload = Record<string, unknown>;

/** One host's hook protocol. */
export interface HookHost {
  /** Undefined for an event that is of no interest. It throws if the payload lacks what the event needs. */
  read(payload: Payload, env: NodeJS.ProcessEnv): HookEvent | undefined | Promise<HookEvent | undefined>;
  /** What to print. The exit code is always 0. */
  write(reply: HookReply, payload: Payload): string;
}
