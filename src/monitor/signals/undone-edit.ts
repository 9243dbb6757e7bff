import { readEdit } from '../edit.ts';
import { excerpt } from '../excerpt.ts';
import { fingerprint } from '../fingerprint.ts';
import { riskOfCount } from '../risk.ts';
import type { Signal } from '../signal.ts';

interface Change {
  file: string;
  /** Absent for the first write of a whole file. */
  before?: string;
  after: string;
  /** The steps of the edits that it undoes, one after the other, and its own. */
  steps: number[];
}

const REMEMBERED_CHANGES = 16;
const MAX_CHAIN = 8;
const MAX_EDIT_LENGTH = 64 * 1024;
/** Taking an edit back is ordinary work, and so is putting it in again to see a test fail and pass. */
const MIN_REVERSALS = 2;
const ALARM_AT = 3;

/** Edits that take a file back and forth. */
export const undoneEdit: Signal<{ changes: Change[] }> = {
  name: 'undone_edit',
  remember: () => ({ changes: [] }),
  observe({ step, recent, index }, memory) {
    if (step.user) memory.changes = [];
    const edit = recent.at(-1)?.isEdit ? readEdit(step) : undefined;
    if (!edit || edit.added.length + (edit.removed?.length ?? 0) > MAX_EDIT_LENGTH) return undefined;

    const file = fingerprint(edit.path);
    const ofFile = memory.changes.filter((change) => change.file === file);
    const before = edit.removed === undefined ? ofFile.at(-1)?.after : fingerprint(edit.removed);
    const after = fingerprint(edit.added);
    if (before === after) return undefined;
    const undone = ofFile.findLast((change) => change.after === before && change.before === after);
    const steps = [...(undone?.steps.slice(1 - MAX_CHAIN) ?? []), index];
    memory.changes = [...memory.changes.slice(1 - REMEMBERED_CHANGES), { file, before, after, steps }];

    const reversals = steps.length - 1;
    if (reversals < MIN_REVERSALS) return undefined;
    return {
      pattern: 'repetition',
      risk: riskOfCount(reversals, ALARM_AT, 0.15),
      evidence: reversals > ALARM_AT ? 'hard' : 'specific',
      steps,
      explanation: `${reversals} edits of ${excerpt(edit.path)} each undid an earlier one.`,
    };
  },
};
