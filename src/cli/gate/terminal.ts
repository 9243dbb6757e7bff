import { formatDuration } from '../../model/duration.ts';
import type { CheckResult, Decision, GateResult } from '../../model/gate.ts';
import type { Screen, Style } from '../screen.ts';
import { safeLine } from '../text.ts';
import { renderChecks } from './checks.ts';
import { type CommandOutput, countPassed, failedOutputs, reviewCommand } from './wording.ts';

const STYLES: Record<Decision, Style> = { allow: 'green', deny: 'red', retry: 'yellow', review: 'yellow' };

/** The verdict comes last, where it stays in sight however much came before. */
export function renderDecision(result: GateResult, screen: Screen): string[] {
  const { decision, reason, explanation, target, checks, collectionMs } = result;
  const verdict = `${screen.paint('bold', screen.paint(STYLES[decision], decision))} (${reason})`;
  const tally = `${target === null ? '' : `${safeLine(target)}: `}${countPassed(checks)} in ${formatDuration(collectionMs)}`;
  const command = reviewCommand(result);
  return [
    ...renderChecks(checks, screen),
    ...failedOutputs(result).flatMap((output) => renderOutput(output, screen)),
    '',
    ...screen.wrap(`${verdict}  ${screen.paint('dim', tally)}`),
    ...screen.hang('  ', safeLine(explanation)),
    ...(command === undefined ? [] : screen.hang('  ', `For a person: ${command}`)),
  ];
}

export function renderBaseline(checks: readonly CheckResult[], screen: Screen): string[] {
  if (checks.length === 0) return ['The config has no done checks, so the baseline is empty.'];
  const summary = `Baseline noted: ${countPassed(checks)}. The gate will mark those as already true before the work.`;
  return [...renderChecks(checks, screen), '', ...screen.wrap(summary)];
}

function renderOutput({ command, lines }: CommandOutput, screen: Screen): string[] {
  return [
    '',
    ...screen.hang('  ', `The end of the output of ${screen.paint('bold', command)}:`),
    ...lines.flatMap((line) => screen.quote('  ', line)),
  ];
}
