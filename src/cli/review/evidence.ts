import type { RecordedRun } from '../../app/ledger/recorded-run.ts';
import type { CheckResult } from '../../model/gate.ts';
import { renderChecks } from '../gate/checks.ts';
import { renderRun } from '../ledger/runs.ts';
import type { Screen } from '../screen.ts';
import { safeLine, safeText } from '../text.ts';

/** Sets every piece of evidence, of whatever shape: what a person cannot see, they cannot judge. */
export function renderEvidence(evidence: Record<string, unknown>, screen: Screen): string[] {
  return Object.entries(evidence).flatMap(([name, value]) => [
    '',
    screen.paint('bold', safeLine(name)),
    ...renderPiece(name, value, screen),
  ]);
}

function renderPiece(name: string, value: unknown, screen: Screen): string[] {
  if (name === 'checks' && hasMembers(value)) return renderChecks(value as CheckResult[], screen);
  if (name === 'run' && hasMembers(value)) return renderRun(value as RecordedRun, screen);
  return renderValue(value, '  ', screen);
}

function renderValue(value: unknown, indent: string, screen: Screen): string[] {
  if (isMultiline(value)) {
    const lines = safeText(value).trimEnd().split('\n');
    return lines.flatMap((line) => screen.quote(indent, line));
  }
  if (!hasMembers(value)) return screen.hang(indent, describe(value));

  return Object.entries(value).flatMap(([key, member], index) => {
    const label = indent + screen.paint('dim', Array.isArray(value) ? `${index + 1}.` : `${safeLine(key)}:`);
    const needsLines = isMultiline(member) || hasMembers(member);
    return needsLines
      ? [label, ...renderValue(member, `${indent}  `, screen)]
      : screen.hang(`${label} `, describe(member));
  });
}

function describe(value: unknown): string {
  return safeLine(typeof value === 'string' && value !== '' ? value : String(JSON.stringify(value)));
}

function isMultiline(value: unknown): value is string {
  return typeof value === 'string' && value.trimEnd().includes('\n');
}

function hasMembers(value: unknown): value is object {
  return typeof value === 'object' && value !== null && Object.keys(value).length > 0;
}
