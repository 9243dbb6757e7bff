import type { CheckResult, GateResult } from '../../model/gate.ts';
import { safeLine, safeText } from '../text.ts';
import { failedOutputs, type Mark, markOf, remarkOn, reviewCommand } from './wording.ts';

type Problem = 'failure' | 'error' | 'skipped';

interface TestCase {
  name: string;
  problem?: Problem;
  message: string;
  details: string;
}

const PROBLEMS: Record<Mark, Problem | undefined> = {
  passed: undefined,
  failed: 'failure',
  unknown: 'error',
  waived: 'skipped',
};

const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };
/** What XML 1.0 cannot hold even as a reference, apart from the controls that `safeText` spells out. */
const NOT_XML = /[\p{Surrogate}\ufffe\uffff]/gu;

/** A test case for each check, and one for the decision, which fails unless it is `allow`. */
export function renderJunit(result: GateResult): string[] {
  const suite = result.target === null ? 'saydid gate' : `saydid gate ${safeLine(result.target)}`;
  const cases = [caseOfDecision(result), ...result.checks.map(caseOfCheck)];
  const count = (kind: Problem): number => cases.filter(({ problem }) => problem === kind).length;
  const time = (result.collectionMs / 1000).toFixed(3);
  const totals = { name: suite, tests: cases.length, failures: count('failure'), errors: count('error'), time };
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites ${attributes(totals)}>`,
    `  <testsuite ${attributes({ ...totals, skipped: count('skipped'), timestamp: result.decidedAt })}>`,
    ...cases.flatMap((testCase) => renderCase(testCase, suite)),
    '  </testsuite>',
    '</testsuites>',
  ];
}

function caseOfDecision(result: GateResult): TestCase {
  const { decision, reason, explanation, warnings } = result;
  const message = `${decision} (${reason}): ${safeLine(explanation)}`;
  const command = reviewCommand(result);
  const details = [
    message,
    ...(command === undefined ? [] : [`For a person: ${command}`]),
    ...failedOutputs(result).flatMap(({ command, lines }) => ['', `The end of the output of ${command}:`, ...lines]),
    ...warnings.map((warning) => `Warning: ${safeLine(warning)}`),
  ];
  return {
    name: 'decision',
    problem: decision === 'allow' ? undefined : 'failure',
    message,
    details: details.join('\n'),
  };
}

/** The name leaves out what was found, so that a CI server can follow the case from run to run. */
function caseOfCheck(check: CheckResult): TestCase {
  const remark = remarkOn(check);
  const message = safeLine(`expected ${check.expected}, actual ${check.actual}${remark ? ` (${remark})` : ''}`);
  return {
    name: safeLine(`${check.name}: ${check.expected}`),
    problem: PROBLEMS[markOf(check)],
    message,
    details: message,
  };
}

function renderCase({ name, problem, message, details }: TestCase, classname: string): string[] {
  const body = problem
    ? `<${problem} ${attributes({ message })}>${escapeXml(details)}</${problem}>`
    : `<system-out>${escapeXml(details)}</system-out>`;
  return [`    <testcase ${attributes({ classname, name })}>`, `      ${body}`, '    </testcase>'];
}

function attributes(values: Record<string, string | number>): string {
  return Object.entries(values)
    .map(([name, value]) => `${name}="${escapeXml(String(value))}"`)
    .join(' ');
}

function escapeXml(text: string): string {
  return safeText(text)
    .replace(NOT_XML, '\ufffd')
    .replace(/[&<>"]/g, (character) => ENTITIES[character] ?? character);
}
