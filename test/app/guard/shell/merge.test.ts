import { expect, test } from 'vitest';
import { withRecordedRuns } from '../../../../src/app/guard/shell/merge.ts';
import { type Ending, endingOfExit } from '../../../../src/model/outcome.ts';
import type { CommandStep } from '../../../../src/model/step.ts';

const PASSED = endingOfExit(0);
const MASKED: Ending = { outcome: 'masked_failure', reason: 'exit_masked' };
const RUNNING: Ending = { outcome: 'unfinished', reason: 'running' };
const LOST: Ending = { outcome: 'unfinished', reason: 'no_result' };

function run(callId: string, second: number, ending: Ending, script = 'npm test | tail'): CommandStep {
  const origin = { file: '-', line: 1, record: callId, time: second * 1000 };
  return { type: 'command', ...origin, callId, script, ending, output: '' };
}

function merge(steps: CommandStep[], runs: CommandStep[]): string[] {
  return (withRecordedRuns(steps, runs) as CommandStep[]).map(({ callId, ending }) => `${callId} ${ending.outcome}`);
}

test('a recorded ending wins over a success, and doubt wins over nothing', () => {
  const steps = [run('a', 1, PASSED), run('b', 2, PASSED), run('c', 3, endingOfExit(143))];
  const runs = [run('a', 1, MASKED), run('b', 2, LOST), run('c', 3, MASKED)];
  expect(merge(steps, runs)).toEqual(['a masked_failure', 'b success', 'c failure']);
});

test('runs without an id are matched by their text and time', () => {
  const runs = [run('saydid-1', 10, PASSED), run('saydid-2', 50, MASKED), run('saydid-3', 90, PASSED)];
  expect(merge([run('b', 51, PASSED), run('c', 91, PASSED)], runs)).toEqual([
    'saydid-1 success',
    'b masked_failure',
    'c success',
  ]);
});

test('a run is never taken for an earlier call of the same text', () => {
  expect(merge([run('a', 1, PASSED)], [run('saydid-1', 30, MASKED)])).toEqual(['a success', 'saydid-1 masked_failure']);
});

test('the end of a background run comes after the step that left it running', () => {
  const steps = [run('script:0', 5, RUNNING), run('b', 6, PASSED, 'ls'), run('c', 20, PASSED, 'ls')];
  expect(merge(steps, [{ ...run('exec-1', 10, MASKED), durationMs: 8000 }])).toEqual([
    'script:0 unfinished',
    'b success',
    'script:0 masked_failure',
    'c success',
  ]);
});
