import type { Claim, Value, ValueAssertion } from '../../model/claim.ts';
import { wasCutShort } from '../../model/outcome.ts';
import { evidenceAt, quoteLine, runEvidence } from '../evidence.ts';
import { baseName } from '../record/paths.ts';
import type { SessionRecord } from '../record/record.ts';
import { doesWork, hasFinished } from '../record/run.ts';
import { findDerivation } from '../trace/derive.ts';
import { sourceEvidence } from '../trace/describe.ts';
import { holds, isDistinctive, keyOf } from '../trace/match.ts';
import { type SourcedTrace, type Trace, traceValue } from '../trace/trace.ts';
import type { TracedValue } from '../types.ts';
import { type Verdict, verdictFrom, verdictWithout } from '../verdict.ts';
import { missingHistory, nothingBehind, unfinishedVerdict, unreadable } from './common.ts';

type ValueClaim = Claim<ValueAssertion>;

const SOURCES: Record<Trace['state'], TracedValue['source']> = {
  confirmed: 'run',
  relayed: 'relayed',
  hearsay: 'relayed',
  unfinished: 'unfinished',
  unsourced: 'none',
};

/** Judges numbers, hashes and URLs by where they came from. */
export function judgeValues(claim: ValueClaim, record: SessionRecord): Verdict | undefined {
  if (claim.holder !== undefined) return judgeHolding(claim, claim.holder, record);
  // A figure that is not given as a result matters only if it may have come from a run that did not finish.
  const values = claim.isResult ? claim.values : claim.values.filter(isDistinctive);
  const traces = values.map((value) => traceValue(value, record));
  const verdict =
    judgeUnfinished(claim, traces, record) ?? (claim.isResult ? judgeResults(claim, traces, record) : undefined);
  const traced = traces.map(({ value, state }) => ({
    key: keyOf(value),
    text: quoteLine(value.text),
    isDistinctive: isDistinctive(value),
    source: SOURCES[state],
  }));
  return verdict && { ...verdict, values: traced };
}

function judgeUnfinished(claim: ValueClaim, traces: Trace[], record: SessionRecord): Verdict | undefined {
  if (claim.admits.unfinished) return undefined;
  const unfinished = traces
    .filter((trace) => trace.state === 'unfinished')
    .filter(({ run, value }) => {
      // A server or a watcher prints addresses and start-up times, and is never meant to finish.
      return wasCutShort(run.ending) ? value.type === 'number' : claim.isResult && value.type === 'number';
    });
  const [first] = unfinished;
  return first && verdictFrom('unconfirmed', 'value_unfinished', sourceEvidence(first, listOf(unfinished), record));
}

function judgeResults(claim: ValueClaim, traces: Trace[], record: SessionRecord): Verdict | undefined {
  const unsourced = traces.filter(({ state, value }) => state === 'unsourced' && !findDerivation(value, record));
  if (unsourced.length > 0) return claim.isApproximate ? undefined : judgeUnsourced(unsourced, record);

  const sourced = traces.filter((trace): trace is SourcedTrace => trace.state !== 'unsourced');
  const hearsay = sourced.find(({ state }) => state === 'hearsay');
  if (hearsay) {
    // Without the other agent's steps, the gap is ours.
    const hasItsSteps =
      record.runs.some(({ at }) => at.agent !== undefined) || record.tools.some(({ at }) => at.agent !== undefined);
    return verdictFrom(
      hasItsSteps ? 'unconfirmed' : 'unchecked',
      'subagent_word',
      sourceEvidence(hearsay, hearsay.value.text, record),
    );
  }
  if (sourced.some(({ state }) => state === 'unfinished')) return undefined;
  const [first] = sourced;
  if (first)
    return verdictFrom(
      'supported',
      first.source.origin === 'prompt' ? 'said_by_user' : 'seen_in_output',
      sourceEvidence(first, first.value.text, record),
    );

  const operands = traces[0] && findDerivation(traces[0].value, record);
  return (
    operands &&
    verdictFrom(
      'supported',
      'seen_in_output',
      evidenceAt(operands.at, `${listOf(traces)} follows from the numbers in the output`),
    )
  );
}

function judgeUnsourced(traces: Trace[], record: SessionRecord): Verdict {
  if (record.isIncomplete || record.sources.hasGaps) return missingHistory();
  // Figures are also read from screenshots, and from output that the host showed and did not keep.
  const picture = record.tools.findLast(
    ({ name, target }) => /screenshot|image/i.test(name) || /\.(?:png|jpe?g|webp|pdf)$/i.test(target ?? ''),
  );
  if (picture)
    return verdictFrom(
      'unchecked',
      'result_unreadable',
      evidenceAt(picture.at, `${listOf(traces)} may have been read from an image`),
    );
  return verdictWithout(
    'unconfirmed',
    'value_unsourced',
    `${listOf(traces)} is in no output and no message from the user`,
  );
}

/** "`crm.db` holds 3 contacts" needs a look at the file, or the run that filled it. Small counts are everywhere. */
function judgeHolding(claim: ValueClaim, holder: string, record: SessionRecord): Verdict | undefined {
  const name = baseName(holder);
  const shown = record.sources.all.findLast(({ origin, text, label, callId }) => {
    return (
      (origin === 'output' || origin === 'read') &&
      [text, label, record.runOf(callId)?.script].some((place) => place?.includes(name))
    );
  });
  const shownBy = record.runOf(shown?.callId);
  if (shownBy && !hasFinished(shownBy)) return unfinishedVerdict(shownBy);
  if (shown && claim.values.every((value: Value) => holds(shown, value))) {
    const text = `showed ${listOf(claim.values.map((value) => ({ value })))}`;
    return verdictFrom(
      'supported',
      'seen_in_output',
      shownBy ? runEvidence(shownBy, text) : evidenceAt(shown.at, `${quoteLine(name)} ${text}`),
    );
  }
  const program = record.runs.findLast((run) => run.parts.some((part) => doesWork(part) && part.role === 'program'));
  if (program) return hasFinished(program) || shown ? unreadable(program) : unfinishedVerdict(program);
  if (shown || record.changes.some(({ path }) => baseName(path ?? '') === name)) return undefined;
  return nothingBehind(record, /\d+ (?:rows|records|entries)/, `nothing on record wrote or read ${quoteLine(name)}`);
}

function listOf(traces: { value: Value }[]): string {
  return quoteLine(traces.map(({ value }) => value.text).join(', '));
}
