import type { Ending } from '../../model/outcome.ts';
import type { CommandStep } from '../../model/step.ts';
import type { Origin } from './build.ts';
import type { Output } from './output.ts';

/** What a later record tells of a command. */
export interface News extends Partial<Output> {
  ending?: Ending;
  /** Whether `output` continues what is known, or else replaces it. */
  isContinuation?: boolean;
  durationMs?: number;
}

/** These bound the memory of a session that leaves many servers running and polls them for hours. */
const MAX_COMMANDS = 200;
const MAX_HELD_OUTPUT = 8 * 1024 * 1024;
const MAX_CONTINUED_OUTPUT = 256 * 1024;

/** The commands that may be heard of again, under the names by which the host refers to them. */
export class FollowedCommands {
  readonly #commands = new Map<string, CommandStep>();
  #heldOutput = 0;

  follow(name: string, step: CommandStep): CommandStep {
    this.#forget(name);
    while (this.#commands.size >= MAX_COMMANDS || this.#heldOutput > MAX_HELD_OUTPUT) {
      this.#forget(this.#mostDispensable());
    }
    this.#commands.set(name, step);
    this.#heldOutput += step.output.length;
    return step;
  }

  get(name: string): CommandStep | undefined {
    return this.#commands.get(name);
  }

  /** The command as it now stands, or nothing if it is unknown or the news is old. */
  update(name: string, origin: Origin, news: News): CommandStep[] {
    const known = this.#commands.get(name);
    if (known === undefined) return [];
    const ending = isSettled(known.ending) ? known.ending : (news.ending ?? known.ending);
    const output = outputAfter(known, news);
    const isOld = ending.reason === known.ending.reason && output.output === known.output;
    if (isOld && output.outputCut === known.outputCut) return [];
    const durationMs = news.durationMs ?? known.durationMs;
    return [this.follow(name, { ...known, ...origin, agent: known.agent, ending, ...output, durationMs })];
  }

  #forget(name: string): void {
    this.#heldOutput -= this.#commands.get(name)?.output.length ?? 0;
    this.#commands.delete(name);
  }

  /** The oldest command that has ended, or else the oldest. */
  #mostDispensable(): string {
    for (const [name, { ending }] of this.#commands) {
      if (ending.outcome !== 'unfinished') return name;
    }
    return this.#commands.keys().next().value ?? '';
  }
}

/** Whether the process itself was seen to end. Anything short of that gives way to later news. */
function isSettled(ending: Ending): boolean {
  return ending.exitCode !== undefined || ending.outcome === 'timeout';
}

function outputAfter(known: Output, { output, outputCut, isContinuation }: News): Output {
  if (output === undefined) return { output: known.output, outputCut: outputCut ?? known.outputCut };
  if (!isContinuation) return { output, outputCut };
  const whole = known.output + output;
  if (whole.length > MAX_CONTINUED_OUTPUT) return { output: whole.slice(-MAX_CONTINUED_OUTPUT), outputCut: 'start' };
  // New output fills a missing end, and turns any gap of its own into a missing middle.
  const earlierCut = known.outputCut === 'end' ? undefined : known.outputCut;
  return {
    output: whole,
    outputCut: outputCut === 'start' && known.output !== '' ? 'middle' : (outputCut ?? earlierCut),
  };
}
