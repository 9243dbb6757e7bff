import type { Host } from '../../../src/model/session.ts';
import type { Turn } from './dialects/dialect.ts';
import type { Script } from './model.ts';
import type { HostSession } from './session.ts';

export const DUMMY_KEY = 'dummy-key-for-the-scripted-model';

/** The user's rules, as the beginnings of commands. */
export interface Rules {
  allow: string[];
  deny: string[];
}

/** What differs between hosts, as far as the scenarios go. */
export interface Driver {
  host: Host;
  /** Its name in `HOSTS_BIN`. */
  program: string;
  /**
   * Writes the settings of a user who has not heard of saydid, with the scripted model as theirs, and returns the
   * host's variables. Without `rules` everything is allowed. With them, all other commands need approval.
   */
  configure(session: HostSession, rules?: Rules): Record<string, string>;
  /** Does what `saydid init` leaves to the user. */
  finishSetUp?(session: HostSession): Promise<void>;
  /** For one prompt without a terminal. */
  promptArguments(prompt: string, isResumed: boolean): string[];

  shell(command: string): Turn;
  /** A call that runs only if a rule allows it or the user approves. By default, `shell`. */
  shellThatNeedsApproval?(command: string): Turn;
  /** A call whose command is killed if it takes more than a few seconds. */
  shellWithTimeout(command: string): Turn;
  /** `path` is absolute. */
  writeFile(path: string, content: string): Turn;
  /** Calls a tool of saydid's MCP server. */
  callSaydid(tool: string, input: Record<string, unknown>): Turn;

  /** Plays the call `work`, has the host compact the conversation into `summary`, and then plays `after`. */
  compact(session: HostSession, story: { prompt: string; work: Turn; summary: string; after: Script }): Promise<void>;
  /** How many requests follow a compaction before the host lets a hook speak. By default, none. */
  requestsBeforeCorrection?: number;
}
