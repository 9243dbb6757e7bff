import type { Step, ToolStep } from '../../model/step.ts';
import { asName, asObject, asObjects, asText, textsOf } from '../json.ts';
import {
  type Change,
  commandStep,
  type EditResult,
  editSteps,
  type Invocation,
  NO_RESULT,
  pollStep,
  targetOf,
  textSteps,
  toolStep,
} from '../steps/build.ts';
import { type Output, plainText, toOutput } from '../steps/output.ts';
import { body } from '../steps/tags.ts';
import type { BackgroundTasks } from './background.ts';
import { backgroundTaskOf, bashResult } from './bash.ts';
import { type Call, type Result, refusalOf, withoutReminders } from './call.ts';

const SHELLS = new Set(['Bash', 'PowerShell']);

const PURPOSES = new Map<string, ToolStep['purpose']>([
  ['Read', 'read'],
  ['NotebookRead', 'read'],
  ['Glob', 'list'],
  ['Grep', 'list'],
  ['LS', 'list'],
  ['WebFetch', 'fetch'],
  ['WebSearch', 'fetch'],
]);

/** These tools echo what the agent itself wrote. */
const PLANNING =
  /^(?:Todo(?:Write|Read)|Task(?:Create|Update|Get|List)|(?:Enter|Exit)PlanMode|exit_plan_mode|SendMessage)$/;
const USER_FEEDBACK = /the user said:\n([\s\S]+)/;
const LINE_NUMBERS = /^ *\d+[→\t]/gm;
const AGENT_FOOTER = /\n?agentId: \w+ \([\s\S]*/;
const VIEWER = /^\s*(?:sleep|cat|tail|head|grep)\b/;

export function answeredCallSteps(call: Call, result: Result, tasks: BackgroundTasks): Step[] {
  const feedback = refusalOf(result) && USER_FEEDBACK.exec(result.text)?.[1];
  return [...resultSteps(call, result, tasks), ...textSteps(result.origin, 'prompt', feedback ?? '')];
}

export function unansweredCallSteps(call: Call): Step[] {
  if (!SHELLS.has(call.name)) return editSteps(call.origin, changesOf(call), { outcome: 'unknown' }, call.cwd);
  return [commandStep(call.origin, invocationOf(call), { ending: NO_RESULT, ...toOutput(call.progress) })];
}

/** A result has no call where the transcript begins, or is damaged, between the two. */
export function orphanResultStep(result: Result): Step {
  return otherToolStep({ name: 'unknown', input: {}, cwd: undefined }, result);
}

function resultSteps(call: Call, result: Result, tasks: BackgroundTasks): Step[] {
  if (SHELLS.has(call.name)) return shellSteps(call, result, tasks);
  const changes = changesOf(call);
  if (changes.length > 0) return editSteps(result.origin, changes, editResult(result), call.cwd);
  return (result.isError ? undefined : specialSteps(call, result, tasks)) ?? [otherToolStep(call, result)];
}

/** The results that are more than a tool's output: a subagent's words, the user's, or news of a task. */
function specialSteps(call: Call, result: Result, tasks: BackgroundTasks): Step[] | undefined {
  switch (call.name) {
    case 'Task':
    case 'Agent':
      return subagentSteps(result, tasks);
    case 'Skill':
      return result.details.status === 'forked' ? textSteps(result.origin, 'report', result.text) : undefined;
    case 'TaskOutput':
    case 'BashOutput':
    case 'AgentOutputTool':
      return pollSteps(call, result, tasks);
    case 'TaskStop':
    case 'KillShell':
    case 'KillBash':
      return tasks.readStop(call, result);
    case 'AskUserQuestion':
      return textSteps(result.origin, 'prompt', answersOf(result));
    case 'Read':
      return readOfTaskOutput(call, result, tasks);
    default:
      return undefined;
  }
}

function shellSteps(call: Call, result: Result, tasks: BackgroundTasks): Step[] {
  const step = commandStep(result.origin, invocationOf(call), bashResult(call, result));
  const taskId = step.ending.reason === 'running' ? backgroundTaskOf(result) : undefined;
  if (taskId !== undefined) tasks.startCommand(taskId, step);
  const onlyViews =
    step.script.includes('.output') && step.script.split(/&&|[;|\n]/).every((part) => VIEWER.test(part));
  if (!onlyViews || step.ending.outcome !== 'success') return [step];
  const shown: Output = { output: step.output, outputCut: partHiddenBy(step.script) ?? step.outputCut };
  return [...(tasks.readOutputFile(step.script, shown, result.origin) ?? []), step];
}

function pollSteps(call: Call, result: Result, tasks: BackgroundTasks): Step[] | undefined {
  const news = tasks.readPoll(call, result);
  return news && [...news, pollStep(result.origin, call.name, call.input, withoutReminders(result.text))];
}

function partHiddenBy(script: string): Output['outputCut'] {
  if (/\b(?:head|grep)\b/.test(script)) return 'end';
  return /\btail\b/.test(script) ? 'start' : undefined;
}

function readOfTaskOutput({ input }: Call, result: Result, tasks: BackgroundTasks): Step[] | undefined {
  const path = asText(input.file_path);
  if (!path.endsWith('.output')) return undefined;
  const { output } = toOutput(withoutReminders(result.text).replace(LINE_NUMBERS, ''));
  const { numLines, totalLines } = asObject(result.details.file);
  const lostEnd = numLines === totalLines ? undefined : 'end';
  return tasks.readOutputFile(path, { output, outputCut: input.offset ? 'start' : lostEnd }, result.origin);
}

function subagentSteps({ text, details, origin }: Result, tasks: BackgroundTasks): Step[] {
  if (text.startsWith('Async agent launched') || /_(?:launched|spawned)$/.test(asText(details.status))) {
    tasks.startAgent(asName(details.agentId) ?? /agentId: (\w+)/.exec(text)?.[1] ?? 'unnamed');
    return [];
  }
  return textSteps(origin, 'report', textsOf(details.content).join('\n') || text.replace(AGENT_FOOTER, ''));
}

/** The questions are the agent's words, so only the answers count as the user's. */
function answersOf({ text, details }: Result): string {
  const recorded = Object.values(asObject(details.answers)).map(asText);
  const answers = recorded.length > 0 ? recorded : [...text.matchAll(/"="([^"]*)"/g)].map(([, answer]) => answer);
  return answers.join('\n');
}

function invocationOf({ id, input, cwd }: Call): Invocation {
  return { callId: id, script: asText(input.command), cwd };
}

export function changesOf({ name, input }: Call): Change[] {
  const path = asText(input.file_path ?? input.notebook_path);
  if (name === 'Write') return [{ path, action: 'write', added: asText(input.content), removed: '' }];
  if (name === 'NotebookEdit') return [{ path, action: 'change', added: asText(input.new_source), removed: '' }];
  if (name !== 'Edit' && name !== 'MultiEdit') return [];
  const edits = name === 'Edit' ? [input] : asObjects(input.edits);
  const added = edits.map((edit) => asText(edit.new_string)).join('\n');
  const removed = edits.map((edit) => asText(edit.old_string)).join('\n');
  // An edit that replaces nothing creates the file.
  return [{ path, action: removed === '' ? 'write' : 'change', added, removed }];
}

export function editResult(result: Result): EditResult {
  if (!result.isError) return { outcome: 'success' };
  return {
    outcome: refusalOf(result) ? 'not_run' : 'failure',
    error: body(result.text, 'tool_use_error') ?? result.text,
  };
}

export function otherToolStep({ name, input, cwd }: Pick<Call, 'name' | 'input' | 'cwd'>, result: Result): ToolStep {
  return toolStep(result.origin, {
    name,
    purpose: PURPOSES.get(name) ?? (PLANNING.test(name) ? 'plan' : 'other'),
    input,
    target: targetOf(input, cwd),
    output: plainText(withoutReminders(result.text)),
    failed: result.isError,
  });
}
