import { asBlock } from '../../model/fence.ts';
import type { CheckResult, GateResult } from '../../model/gate.ts';
import { asText } from '../markdown.ts';
import { safeLine } from '../text.ts';
import { countPassed, failedOutputs, markOf, remarkOn, reviewCommand } from './wording.ts';

const MAX_CELL_LENGTH = 500;

/** For a job summary or a comment. Nothing foreign in it is a link, a mention, an image or markup. */
export function renderMarkdown(result: GateResult): string[] {
  const { decision, reason, explanation, target, checks, warnings } = result;
  const command = reviewCommand(result);
  return [
    `## saydid gate: ${decision}`,
    '',
    `\`${reason}\`${target === null ? '' : ` for ${inert(target)}`}: ${asText(safeLine(explanation))}`,
    ...(command === undefined ? [] : ['', `For a person: \`${command}\``]),
    '',
    `${countPassed(checks)}.`,
    '',
    '| Result | Check | Expected | Actual |',
    '|---|---|---|---|',
    ...checks.map(renderRow),
    ...failedOutputs(result).flatMap((output) => [
      '',
      `The end of the output of ${inert(output.command)}:`,
      '',
      ...asBlock(output.lines),
    ]),
    ...warnings.flatMap((warning) => ['', `Warning: ${inert(warning)}`]),
  ];
}

function renderRow(check: CheckResult): string {
  const mark = markOf(check);
  const remark = remarkOn(check);
  const outcome = `${mark === 'passed' ? mark : `**${mark}**`}${remark === undefined ? '' : ` (${remark})`}`;
  return `| ${[outcome, ...[check.name, check.expected, check.actual].map(inert)].join(' | ')} |`;
}

function inert(foreign: string): string {
  return asText(safeLine(foreign, MAX_CELL_LENGTH));
}
