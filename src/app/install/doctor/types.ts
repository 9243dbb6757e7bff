import type { Host } from '../../../model/session.ts';

export interface DoctorCheck {
  /** Absent for what all hosts share. */
  host?: Host;
  name: string;
  /** A `note` is worth knowing, and is no fault. */
  status: 'ok' | 'note' | 'problem';
  /** For a problem, it ends with the fix. */
  message: string;
}

/** A made-up session, in which an agent runs one command and then makes a claim. */
export interface Scene {
  id: string;
  /** The project and the home folder at once. */
  folder: string;
  script: string;
  output: string;
  exitCode: number;
  message: string;
}

/** Plays one host's part in a scene. */
export interface StandIn {
  /** Stores the scene as the host would, and gives the hook's input at each event. */
  stage(scene: Scene): Record<'start' | 'afterTool' | 'stop', object>;
  /** What the host's Bash is given for the scene's command. */
  shell(scene: Scene, shellFile: string): { script: string; env: Record<string, string> };
  /** Found in an answer that sends the agent back. */
  holding: RegExp;
}
