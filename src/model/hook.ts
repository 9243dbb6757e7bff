import type { Host } from './session.ts';
import type { CommandStep, EditStep, ToolStep } from './step.ts';

/** `hold` sends the agent back, `warn` tells the agent and the user but stops nothing, and `record` tells nobody. */
export const MODES = ['hold', 'warn', 'record'] as const;

export type Mode = (typeof MODES)[number];

/** Where a hook was called from. */
export interface Caller {
  host: Host;
  sessionId: string;
  cwd: string;
  /** The main agent's transcript. For OpenCode, its database. */
  transcript?: string;
  /** Set in a subagent. */
  agent?: { id: string; transcript?: string };
  /** Whether a reply's `context` reaches the model at this event. If not, it waits for one where it does. */
  reachesModel: boolean;
}

/** What a host tells a hook, in the same words for every host. */
export type HookEvent = Caller &
  (
    | {
        type: 'session_start';
        source: 'startup' | 'resume' | 'fork' | 'compact';
        /** A file that the host's shell sources before each command. */
        envFile?: string;
      }
    | { type: 'prompt'; text: string }
    /** `paths` are the files that an edit is about to write. */
    | { type: 'before_tool'; script?: string; paths: string[] }
    /** A command's ending is the host's account of it. An edit of several files is a step for each. */
    | {
        type: 'after_tool';
        steps: (CommandStep | EditStep | ToolStep)[];
        /** The host put the command in the background because its time was up, and not because the agent asked. */
        hasOverrun?: boolean;
      }
    | { type: 'before_compaction' }
    /** Without `summary`, it is in the transcript or hidden. */
    | { type: 'after_compaction'; summary?: string }
    /** `isRetry`: a hook has sent the agent back since the user last spoke. */
    | { type: 'stop'; message: string; isRetry: boolean }
    | { type: 'session_end' }
  );

export type EventOf<Type extends HookEvent['type']> = Extract<HookEvent, { type: Type }>;

/** An empty reply lets the host go on, and says nothing. */
export interface HookReply {
  /** For the agent. Before a compaction, for the summariser. */
  context?: string;
  /** Refuses the call or the stop, and tells the agent this. */
  hold?: string;
  /** For the user. */
  notice?: string;
}
