import type { Step } from '../../model/step.ts';
import { type CommandResult, editSteps, NO_RESULT, NO_STATUS, type Origin, pollStep, RUNNING } from '../steps/build.ts';
import { toOutput } from '../steps/output.ts';
import { type Answer, refusalIn } from './answer.ts';
import { answersIn, withoutScriptHeader } from './code-mode.ts';
import { patchResult } from './edits.ts';
import { otherToolSteps } from './other-tools.ts';
import type { Processes } from './processes.ts';
import { POLL_TOOL, type Request } from './requests.ts';

export interface Call {
  id: string;
  origin: Origin;
  requests: Request[];
  /** Set if the call is a script in code mode. */
  code: string | undefined;
  /** The requests whose end an event has reported. */
  completed: Set<Request>;
}

/** What a script printed, and what can be made of it. */
interface Printout {
  text: string;
  answers: Map<Request, Answer>;
  /** The result of a request that has neither an event nor a printed answer. */
  fallback: CommandResult;
}

interface Host {
  processes: Processes;
  /** Where the host writes an event for every end, a command without one is still running. */
  reportsEveryEnd: boolean;
}

/** The steps that a script adds to those of its events. `output` is absent if it was never answered. */
export function scriptedCallSteps(call: Call, output: string | undefined, origin: Origin, host: Host): Step[] {
  const { text, answers, fallback } = readPrintout(call, output, host.reportsEveryEnd);
  // What a script prints about a command is its own account, so it is evidence only if the script ran none.
  if (call.requests.every((request) => request.kind === 'other')) {
    return output === undefined ? [] : otherToolSteps(nameOf(call), { code: call.code }, text, origin);
  }

  function stepsOf(request: Request, index: number): Step[] {
    const answer = answers.get(request);
    switch (request.kind) {
      case 'patch':
        return editSteps(origin, request.changes, patchResult({ ...fallback, output: text }), request.cwd);
      case 'poll': {
        const news = (answer && host.processes.poll(answer.process ?? request.process, answer, origin)) ?? [];
        return [...news, pollStep(origin, POLL_TOOL, request.input, answer?.result.output ?? text)];
      }
      case 'command': {
        const invocation = { callId: `${call.id}:${index}`, script: request.script, cwd: request.cwd };
        const isUnknown = request.script === '' && answer === undefined;
        return isUnknown ? [] : host.processes.start(invocation, answer ?? { result: fallback }, origin);
      }
      default:
        return [];
    }
  }

  return call.requests.flatMap((request, index) => (call.completed.has(request) ? [] : stepsOf(request, index)));
}

function readPrintout(call: Call, output: string | undefined, reportsEveryEnd: boolean): Printout {
  const text = withoutScriptHeader(output ?? '');
  const answers = pairAnswers(call, answersIn(text));
  if (output === undefined) return { text, answers, fallback: { ending: NO_RESULT, output: '' } };
  const refusal = refusalIn(text.slice(Math.max(text.indexOf('Script error:'), 0)));
  if (refusal !== undefined) return { text, answers, fallback: { ending: refusal, output: '' } };
  const isRunning = reportsEveryEnd || output.startsWith('Script running');
  const printed = call.requests.length === 1 ? toOutput(text) : { output: '' };
  return { text, answers, fallback: { ending: isRunning ? RUNNING : NO_STATUS, ...printed } };
}

/** Answers are printed in the order of their requests. If some are left out, only those still running can be placed. */
function pairAnswers({ requests, completed }: Call, answers: readonly Answer[]): Map<Request, Answer> {
  const answerable = requests.filter(({ kind }) => kind === 'command' || kind === 'poll');
  const isComplete = answers.length === answerable.length;
  const askers = isComplete ? answerable : answerable.filter((request) => !completed.has(request));
  const placeable = isComplete ? answers : answers.filter(({ process }) => process !== undefined);
  return new Map(askers.flatMap((request, index) => (placeable[index] ? [[request, placeable[index]] as const] : [])));
}

function nameOf({ requests: [first] }: Call): string {
  return first?.kind === 'other' ? first.name : 'exec';
}
