import type { Host } from '../../model/session.ts';

export type Scope = 'user' | 'project';

/** Where saydid is being set up. */
export interface Site {
  scope: Scope;
  /** The repository's root, or the current folder. */
  project: string;
  home: string;
  env: Readonly<Record<string, string | undefined>>;
  /** Program and arguments, with absolute paths. The hook takes the host's name as a further argument. */
  hookCommand: string[];
  mcpCommand: string[];
  /** The lines that a host's shell sources, and the folder to which they write. */
  shellFile: string;
  runsFolder: string;
  /** A `ZDOTDIR` that makes zsh source the same lines. */
  zshFolder: string;
}

/** One thing that saydid adds to a file. It can be taken out again, leaving the rest as it is. */
export type Addition = {
  file: string;
  /** Where a value of the user's is in the way, it moves to this name beside it. Otherwise it stays, and they are told. */
  keepAs?: string;
  /** The value's items join the user's list. */
  joinsList?: true;
} & (
  | /** In the layout that Claude Code, Codex and Gemini CLI share. `timeout` is in the host's own unit. */
  { kind: 'hooks'; command: string; events: Record<string, { matcher?: string; timeout: number }> }
  | { kind: 'json'; path: string[]; value: unknown }
  | { kind: 'toml'; path: string[]; value: string | string[] }
  | { kind: 'dotenv'; name: string; value: string }
  /** A file that is saydid's alone. */
  | { kind: 'file'; content: string }
);

/** All that saydid knows about setting up one host. */
export interface HostSetup {
  host: Host;
  /** As its makers write it. */
  name: string;
  isPresent(site: Site): boolean;
  additions(site: Site): Addition[];
  /** What the user must still do, a sentence each. */
  remainingSteps(site: Site): string[];
  /** The set-ups here under which hooks do not fire or commands go unrecorded, each with its fix. */
  blindSpots(site: Site): string[];
  /** The files of the plugin or extension that the host installs natively, by relative path. */
  plugin(): Record<string, string>;
}
