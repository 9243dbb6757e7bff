import { stripVTControlCharacters } from 'node:util';
import { maskSecrets } from '../../model/redact.ts';
import type { RunReport } from '../../model/run.ts';
import { readResults } from '../../results/read.ts';
import { EXCERPT_LENGTH } from '../observe.ts';

const LINE_LENGTH = 200;
const COMPLAINT = /\b(?:\w*error|fail(?:ed|ure)?|fatal|panic|not found|denied)\b/i;

/** Both streams as plain text, with no secrets. */
export function outputOf({ stdout, stderr }: RunReport): string {
  const streams = [stdout, stderr].map((stream) => stripVTControlCharacters(maskSecrets(stream)).trimEnd());
  return streams.filter((stream) => stream !== '').join('\n');
}

export function tailOf(output: string): string {
  return output.slice(-2 * EXCERPT_LENGTH);
}

/** `success`, or what went wrong, with the line of the output that tells most. */
export function describeRun(report: RunReport): string {
  if (report.outcome === 'success') return 'success';
  const verdict = `${report.outcome}: ${maskSecrets(report.explanation)}`;
  const line = tellingLine(outputOf(report))?.trim().slice(0, LINE_LENGTH);
  return line ? `${verdict} Output: ${line}` : verdict;
}

function tellingLine(output: string): string | undefined {
  const summary = readResults(output).findLast(({ verdict }) => verdict === 'failed')?.summary;
  const lines = tailOf(output).split(/[\r\n]+/);
  return summary ?? lines.findLast((line) => COMPLAINT.test(line)) ?? lines.at(-1);
}
