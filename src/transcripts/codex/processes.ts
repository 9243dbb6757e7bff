import type { CommandStep } from '../../model/step.ts';
import { type CommandResult, commandStep, type Invocation, NO_STATUS, type Origin } from '../steps/build.ts';
import { FollowedCommands } from '../steps/commands.ts';
import type { Answer } from './answer.ts';

/**
 * One process can be told of three times over, in any order: in the answer to its call, in the answers to polls,
 * and in the event of its end. This joins them into the steps of one command.
 */
export class Processes {
  readonly #commands = new FollowedCommands();
  readonly #callOfProcess = new Map<string, string>();
  /** Code mode can start a process without printing its id. Only the script then ties it to its end. */
  readonly #callOfScript = new Map<string, string>();

  /** Reads the answer to the call that started a command. */
  start(invocation: Invocation, { result, process }: Answer, origin: Origin): CommandStep[] {
    const { callId, script } = invocation;
    if (process !== undefined) this.#callOfProcess.set(process, callId);
    else if (isOpenEnded(result)) this.#callOfScript.set(script, callId);
    const known = this.#commands.get(callId);
    if (known !== undefined) return this.#improve(known, result, origin);
    return [this.#commands.follow(callId, commandStep(origin, invocation, result))];
  }

  /** Reads the answer to a poll, which holds only new output. Returns nothing for a process that is not known. */
  poll(process: string, { result }: Answer, origin: Origin): CommandStep[] | undefined {
    const known = this.#commands.get(this.#callOfProcess.get(process) ?? '');
    if (known === undefined) return undefined;
    if (known.ending.exitCode !== undefined) return [];
    const { ending, output, outputCut } = result;
    // A poll that fails or is interrupted says nothing about the process.
    if (ending.exitCode === undefined && ending.reason !== 'running') return [];
    return this.#commands.update(known.callId, origin, { ending, output, outputCut, isContinuation: true });
  }

  /** Notes that the host no longer knows a process, which must therefore have ended unseen. */
  lose(process: string, origin: Origin): CommandStep[] {
    const callId = this.#callOfProcess.get(process) ?? '';
    const isRunning = this.#commands.get(callId)?.ending.reason === 'running';
    return isRunning ? this.#commands.update(callId, origin, { ending: NO_STATUS, outputCut: 'end' }) : [];
  }

  /** Reads the event of a process's end, which holds all of its output. */
  complete(invocation: Invocation, process: string, result: CommandResult, origin: Origin): CommandStep[] {
    const known = this.#commands.get(invocation.callId) ?? this.#startedEarlier(invocation.script, process);
    this.#callOfProcess.set(process, known?.callId ?? invocation.callId);
    if (known === undefined) return [this.#commands.follow(invocation.callId, commandStep(origin, invocation, result))];
    const named = this.#commands.follow(known.callId, { ...known, script: known.script || invocation.script });
    return this.#improve(named, result, origin);
  }

  #startedEarlier(script: string, process: string): CommandStep | undefined {
    const byProcess = this.#commands.get(this.#callOfProcess.get(process) ?? '');
    // Process ids are reused.
    if (process !== '' && byProcess !== undefined && [script, ''].includes(byProcess.script)) return byProcess;
    const byScript = this.#commands.get(this.#callOfScript.get(script) ?? '');
    this.#callOfScript.delete(script);
    return byScript;
  }

  /** Either account may have been cut, so the longer output is kept. */
  #improve(known: CommandStep, result: CommandResult, origin: Origin): CommandStep[] {
    const isFuller = result.output.length > known.output.length;
    const fillsGap = isFuller && (known.outputCut !== undefined || known.output === '');
    if (known.ending.exitCode !== undefined && !fillsGap) return [];
    const { ending, durationMs } = result;
    return this.#commands.update(known.callId, origin, isFuller ? result : { ending, durationMs });
  }
}

function isOpenEnded({ ending }: CommandResult): boolean {
  return ending.outcome === 'unfinished' || ending.outcome === 'cancelled';
}
