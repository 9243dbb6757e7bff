import { type Ending, endingOfExit } from '../../model/outcome.ts';
import type { CommandStep, Step } from '../../model/step.ts';
import { asName, asObject, asText } from '../json.ts';
import { FAILED, INTERRUPTED, type Origin, RUNNING, textSteps } from '../steps/build.ts';
import { isFirstSight } from '../steps/calls.ts';
import { FollowedCommands } from '../steps/commands.ts';
import { joinLines, type Output, toOutput } from '../steps/output.ts';
import { body, field } from '../steps/tags.ts';
import type { Call, Result } from './call.ts';

const OUTPUT_FILE = /[\\/]([\w-]+)\.output\b/;
const CUT = /^\[Truncated\. Full output: .*\]\n*|\.\.\. \[\d+ (?:characters|lines) truncated\] \.\.\./;
const EXIT_NOTE = /\n?\[exited with code (-?\d+)\]\s*$/;
const EXIT_IN_SUMMARY = /exit code:? (-?\d+)\)?\.?$/;

/** Follows the commands and subagents that outlive their call. */
export class BackgroundTasks {
  readonly #commands = new FollowedCommands();
  readonly #agents = new Set<string>();
  /** A notification is recorded when it is queued, and again when it is delivered. */
  readonly #answers = new Set<string>();

  startCommand(taskId: string, step: CommandStep): void {
    this.#commands.follow(taskId, step);
  }

  startAgent(agentId: string): void {
    this.#agents.add(agentId);
  }

  /** Reads the content of a `<task-notification>`. */
  readNotification(text: string, origin: Origin): Step[] {
    const taskId = field(text, 'task-id') ?? field(text, 'shell-id') ?? '';
    const summary = field(text, 'summary') ?? '';
    const command = this.#commands.get(taskId);
    if (command === undefined) {
      const answer = body(text, 'result');
      if (answer === undefined) return textSteps(origin, 'notice', text);
      return isFirstSight(this.#answers, `${taskId} ${answer.length}`) ? textSteps(origin, 'report', answer) : [];
    }
    const ending = endingOfTask(field(text, 'status'), EXIT_IN_SUMMARY.exec(summary)?.[1]);
    if (ending === undefined) return textSteps(origin, 'notice', text);
    // A notification holds no output, so whatever was printed since the last look is unseen.
    return this.#commands.update(
      taskId,
      origin,
      command.ending === RUNNING ? { ending, outputCut: 'end' } : { ending },
    );
  }

  /** Reads `TaskOutput`, which repeats all output so far, and the older `BashOutput`, which gives only what is new. */
  readPoll(call: Call, { text, details, origin }: Result): Step[] | undefined {
    const taskId = taskIdOf(call);
    if (this.#commands.get(taskId) === undefined) {
      const isAgent = call.name === 'AgentOutputTool' || field(text, 'task_type')?.endsWith('agent');
      return isAgent ? textSteps(origin, 'report', body(text, 'output') ?? text) : undefined;
    }
    const ending = endingOfTask(field(text, 'status'), field(text, 'exit_code'));
    const whole = asName(asObject(details.task).output) ?? body(text, 'output');
    if (whole !== undefined || call.name === 'TaskOutput') {
      return this.#commands.update(taskId, origin, { ending, ...toOutput(whole ?? '', CUT) });
    }
    const { output, outputCut } = toOutput(joinLines(body(text, 'stdout') ?? '', body(text, 'stderr') ?? ''), CUT);
    return this.#commands.update(taskId, origin, {
      ending,
      output: output && `${output}\n`,
      outputCut,
      isContinuation: true,
    });
  }

  readStop(call: Call, { origin }: Result): Step[] | undefined {
    const taskId = taskIdOf(call);
    return this.#commands.get(taskId) && this.#commands.update(taskId, origin, { ending: INTERRUPTED });
  }

  /** Credits a look at a task's output file to the task. `mention` is the path, or the script that names it. */
  readOutputFile(mention: string, shown: Output, origin: Origin): Step[] | undefined {
    const taskId = OUTPUT_FILE.exec(mention)?.[1] ?? '';
    if (this.#agents.has(taskId)) return textSteps(origin, 'report', shown.output);
    const command = this.#commands.get(taskId);
    if (command === undefined) return undefined;
    const ending = endingOfTask(undefined, EXIT_NOTE.exec(shown.output)?.[1]);
    const output = shown.output.replace(EXIT_NOTE, '');
    if (shown.outputCut === undefined) return this.#commands.update(taskId, origin, { ending, output });
    if (command.output.includes(output)) return this.#commands.update(taskId, origin, { ending });
    return this.#commands.update(taskId, origin, { ...shown, ending, output: `${output}\n`, isContinuation: true });
  }
}

function taskIdOf({ input }: Call): string {
  return asText(input.task_id ?? input.bash_id ?? input.shell_id ?? input.agentId);
}

function endingOfTask(status: string | undefined, exitCode: string | undefined): Ending | undefined {
  if (status === 'killed' || status === 'stopped') return INTERRUPTED;
  if (exitCode !== undefined && /^-?\d+$/.test(exitCode)) return endingOfExit(Number(exitCode));
  if (status === 'completed') return endingOfExit(0);
  return status === 'failed' ? FAILED : undefined;
}
