import type { Step, ToolStep } from '../../model/step.ts';
import { asList, asObject, asText, type Json, parseObject } from '../json.ts';
import { type Origin, targetOf, textSteps, toolStep } from '../steps/build.ts';
import { plainText } from '../steps/output.ts';
import { refusalIn } from './answer.ts';

const PURPOSES = new Map<string, ToolStep['purpose']>([
  ['read_file', 'read'],
  ['view_image', 'read'],
  ['list_dir', 'list'],
  ['grep_files', 'list'],
  ['update_plan', 'plan'],
  ['create_goal', 'plan'],
  ['get_goal', 'plan'],
  ['update_goal', 'plan'],
]);

const AGENT_TOOLS = new Set(['wait', 'wait_agent', 'close_agent', 'resume_agent']);
const HEADER = /^Wall time: .*\nOutput:\n?/;

/** The steps of a tool that neither runs a command nor edits a file. */
export function otherToolSteps(name: string, input: Json, answer: string, origin: Origin, cwd?: string): Step[] {
  if (name === 'request_user_input') return textSteps(origin, 'prompt', userAnswersIn(answer).join('\n'));
  const reports = AGENT_TOOLS.has(name) ? finalAnswersIn(answer) : [];
  if (reports.length > 0) return reports.flatMap((report) => textSteps(origin, 'report', report));
  const output = plainText(answer.replace(HEADER, ''));
  const failed = refusalIn(output) !== undefined || /^(?:tool call (?:error|failed)|Script error:|err:)/.test(output);
  const purpose = PURPOSES.get(name) ?? 'other';
  return [toolStep(origin, { name, purpose, input, target: targetOf(input, cwd), output, failed })];
}

function userAnswersIn(answer: string): string[] {
  const questions = Object.values(asObject(parseObject(answer)?.answers));
  return questions.flatMap((question) => asList(asObject(question).answers).map(asText));
}

/** A finished subagent's status is `{completed: <its answer>}`, alone or listed by the subagent's id. */
function finalAnswersIn(answer: string): string[] {
  const json = parseObject(answer);
  const status = asObject(json?.status ?? json?.previous_status);
  return [status, ...Object.values(status)]
    .map((state) => asText(asObject(state).completed))
    .filter((text) => text !== '');
}
