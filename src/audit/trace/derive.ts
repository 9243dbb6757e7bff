import type { Value } from '../../model/claim.ts';
import type { SessionRecord } from '../record/record.ts';
import { hasFinished } from '../record/run.ts';
import type { Source } from '../record/sources.ts';
import { holds, matcherFor, numbersIn } from './match.ts';

/** With more outputs or more numbers than these, some pair would give any value by chance. */
const MAX_OUTPUTS = 4;
const MAX_OPERANDS = 60;
const LABELLED_NUMBER = /([a-z_]{2,30})["']?[ :=]{1,3}(\d+(?:\.\d+)?)|(\d+(?:\.\d+)?) ?([a-z]{1,30})/gi;

/** The output from whose numbers a sum, mean, difference or ratio gives the value. */
export function findDerivation(value: Value, record: SessionRecord): Source | undefined {
  if (value.type !== 'number') return undefined;
  const outputs = record.sources.all.filter((source) => isResult(source, record)).slice(-MAX_OUTPUTS);
  // An output that holds the value itself was ruled out as its source: the agent read back its own words.
  if (outputs.some((source) => holds(source, value))) return undefined;
  const text = outputs.map((source) => source.text).join('\n');
  const operands = [...new Set(numbersIn(text))].slice(-MAX_OPERANDS);
  const pairs = operands.flatMap((a, index) =>
    operands.slice(index + 1).flatMap((b) => combinations(Math.min(a, b), Math.max(a, b), value.unit)),
  );
  return [...columnTotals(text), ...pairs].some(matcherFor({ ...value, unit: value.unit === '%' ? '%' : undefined }))
    ? outputs.at(-1)
    : undefined;
}

function isResult({ origin, callId }: Source, record: SessionRecord): boolean {
  const run = record.runOf(callId);
  return origin === 'read' || (origin === 'output' && run !== undefined && hasFinished(run));
}

function combinations(small: number, large: number, unit: string | undefined): number[] {
  if (unit === 'x' || unit === '×') return [large / small];
  // A count and a fraction are not of one kind, so nobody adds or divides them.
  if (Number.isInteger(small) !== Number.isInteger(large) && small < 1) return [];
  const shares = unit === '%' ? [small / large, 1 - small / large, large / small - 1] : [small / large, large / small];
  return [small + large, large - small, (small + large) / 2, ...shares];
}

/** The sum and the mean of the numbers that share a label, as in `rows=12`, `rows=30`. */
function columnTotals(text: string): number[] {
  const columns = new Map<string, { sum: number; count: number }>();
  for (const [, before, number, leading, after] of text.matchAll(LABELLED_NUMBER)) {
    const label = before ?? after ?? '';
    const { sum, count } = columns.get(label) ?? { sum: 0, count: 0 };
    columns.set(label, { sum: sum + Number(number ?? leading), count: count + 1 });
  }
  return [...columns.values()].flatMap(({ sum, count }) => [sum, sum / count]);
}
