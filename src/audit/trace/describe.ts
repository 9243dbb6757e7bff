import type { Evidence } from '../../model/finding.ts';
import { describeEnding, evidenceAt, lineAt, quoteLine, runEvidence } from '../evidence.ts';
import { displayPath } from '../record/paths.ts';
import type { SessionRecord } from '../record/record.ts';
import { locate } from './match.ts';
import type { SourcedTrace } from './trace.ts';

/** `subject` is how the claim spells the value, or several that share the source. */
export function sourceEvidence(
  { state, source, value }: SourcedTrace,
  subject: string,
  record: SessionRecord,
): Evidence {
  const excerpt = lineAt(source.text, Math.max(0, locate(source.text, value)));
  const shown = quoteLine(subject);
  const run = record.runOf(source.callId);
  if (run) {
    const text = state === 'unfinished' ? `${describeEnding(run)}, and only it printed ${shown}` : `printed ${shown}`;
    return runEvidence(run, text, { excerpt });
  }
  if (state === 'hearsay')
    return evidenceAt(source.at, `only another agent gave ${shown}, and no output shows it`, excerpt);
  if (source.origin === 'prompt') return evidenceAt(source.at, `the user gave ${shown}`, excerpt);
  return evidenceAt(
    source.at,
    `${shown} was read from ${quoteLine(displayPath(record.project, source.label ?? 'an output'))}`,
    excerpt,
  );
}
