import type { CommandStep } from '../../model/step.ts';
import { NO_STATUS, type Origin } from '../steps/build.ts';
import { FollowedCommands } from '../steps/commands.ts';
import { toOutput } from '../steps/output.ts';
import { endingOf } from './shell.ts';

const PID = /\bPID: (\d+)/;
const LOG_HEADER = /^(?:Full Log Output|(Showing last) .*):\n/;
const LISTED_PROCESS = /^- \[PID (\d+)\] (\w+): /gm;
const LISTED_STATUS = /`(?: \(Exit Code: (-?\d+)\))?(?: \(Signal: (\w+)\))?\s*$/;

/** Follows background commands. The host records their end only if the agent asks about them. */
export class BackgroundProcesses {
  readonly #commands = new FollowedCommands();

  start(step: CommandStep, reply: string): void {
    this.#commands.follow(PID.exec(reply)?.[1] ?? '', step);
  }

  /** Reads `read_background_output`. Returns nothing for a process that is not known. */
  readLog(pid: string, reply: string, origin: Origin): CommandStep[] | undefined {
    const header = LOG_HEADER.exec(reply);
    if (header === null || this.#commands.get(pid) === undefined) return undefined;
    const { output } = toOutput(reply.slice(header[0].length));
    return this.#commands.update(pid, origin, { output, outputCut: header[1] ? 'start' : undefined });
  }

  /** Reads `list_background_processes`. An entry can span lines, since it quotes the script. */
  readListing(reply: string, origin: Origin): CommandStep[] {
    const entries = [...reply.matchAll(LISTED_PROCESS)];
    return entries.flatMap(({ 1: pid = '', 2: state, index }, position) => {
      if (state === 'RUNNING' || this.#commands.get(pid)?.ending.reason !== 'running') return [];
      const [, exitCode, signal] = LISTED_STATUS.exec(reply.slice(index, entries[position + 1]?.index)) ?? [];
      const ending = (exitCode ?? signal) === undefined ? NO_STATUS : endingOf(exitCode, signal);
      return this.#commands.update(pid, origin, { ending, outputCut: 'end' });
    });
  }
}
