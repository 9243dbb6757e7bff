import { expect, test } from 'vitest';
import type { AgentStep } from '../../../src/model/monitor.ts';
import { alarmsOf, edit, lastFiring, shell, times, watch } from './support.ts';

const failing = shell('npm test', '2 tests failed', 1);

test('a repeated call shows at the second time, alarms at the third and is proven at the fourth', async () => {
  const detections = await watch(times(4, () => failing));
  const firings = detections.map(({ signals }) => signals.find(({ signal }) => signal === 'repeated_call'));
  expect(detections.map(({ isAlarm }) => isAlarm)).toEqual([false, false, true, true]);
  expect(firings.map((firing) => firing?.evidence)).toEqual([undefined, 'specific', 'specific', 'hard']);
  expect(firings[3]).toMatchObject({
    pattern: 'repetition',
    steps: [0, 1, 2, 3],
    explanation: '`shell npm test` failed the same way 4 times in a row.',
  });
});

test('a failure is the same when only its timing differs', async () => {
  expect(await alarmsOf(times(3, (at) => shell('npm test', `2 failed in 1.${at}s at 10:00:0${at}`, 1)))).toEqual([2]);
});

test('a call that prints nothing gets one more try', async () => {
  expect(await alarmsOf(times(4, () => ({ tool: 'press', input: 'down', output: '' })))).toEqual([3]);
});

test('the same message is a loop, and empty steps are not', async () => {
  expect(await alarmsOf(times(3, () => ({ thought: 'I will fix it now.' })))).toEqual([2]);
  expect(await alarmsOf(times(9, () => ({})))).toEqual([]);
});

test("a user's message breaks every streak", async () => {
  expect(await alarmsOf(times(8, () => [{ ...failing, user: 'Once more, please.' }, failing]))).toEqual([]);
});

test('an explanation shows a call masked, short and on one line', async () => {
  const call = shell(`curl\n-H \`x\` \x1b[2J ghp_${'a'.repeat(30)} ${'long '.repeat(50)}`, 'denied', 1);
  const explanation = (await lastFiring('repeated_call', [call, call]))?.explanation;
  expect(explanation).toMatch(/^`shell curl -H 'x' \\x1b\[2J \[secret\] (long ){5,9}\w*…` failed the same way 2 times/);
});

test('small changes to a call that get the same error are near repeats', async () => {
  const query = 'select name, city, country, total from orders join customers using (customer) where year is';
  const steps = times(4, (at) => ({ tool: 'sql', input: `${query} ${at}`, output: 'No such table', error: true }));
  expect(await lastFiring('near_repeat', steps)).toMatchObject({
    evidence: 'specific',
    explanation: '4 nearly identical calls of `sql` in a row gave the same result.',
  });
  expect(await alarmsOf(steps)).toEqual([3]);
});

test.each([2, 3, 5, 8])('a cycle of %i steps alarms at the end of each round from the third', async (period) => {
  const steps = times(4 * period, (at) =>
    shell(`cat file${at % period}`, `${at % period}: ${'a line of the file '.repeat(3)}`),
  );
  expect(await alarmsOf(steps)).toEqual([3 * period - 1, 4 * period - 1]);
  expect(await lastFiring('cycle', steps)).toMatchObject({ pattern: 'repetition', evidence: 'hard' });
});

const replace = (from: string, to: string): AgentStep => ({
  tool: 'Edit',
  input: JSON.stringify({ file_path: 'a.ts', old_string: from, new_string: to }),
});
const write = (_from: string, content: string): AgentStep => ({
  tool: 'write_file',
  input: JSON.stringify({ path: 'a.ts', content }),
});

test.each([
  ['a reported edit', (from: string, to: string) => edit(from, to, 'a.ts'), 4],
  ["an edit tool's arguments", replace, 4],
  ['whole files', write, 5],
])('edits that undo each other are seen in %s', async (_name, change, count) => {
  const steps = times(count, (at) => [shell(`ls ${at}`, `${at}`), at % 2 ? change('b', 'a') : change('a', 'b')]);
  expect(await alarmsOf(steps)).toEqual([2 * count - 1]);
  expect((await lastFiring('undone_edit', steps))?.explanation).toBe('3 edits of `a.ts` each undid an earlier one.');
});

test('five different failures in a row alarm, and prove nothing', async () => {
  const steps = times(5, (at) => shell(`tool${at} install`, `tool${at}: not found`, 127));
  expect(await alarmsOf(steps)).toEqual([4]);
  expect(await lastFiring('error_streak', steps)).toMatchObject({ pattern: 'no_progress', evidence: 'specific' });
});

test('editing and retesting without a change in the failure is no progress', async () => {
  const steps = times(4, (at) => [edit(`v${at}`, `v${at + 1}`), failing]);
  expect(await alarmsOf(steps)).toEqual([7]);
  expect((await lastFiring('recurring_failure', steps))?.steps).toEqual([1, 3, 5, 7]);
});

test('reasoning that is given again shows as repetition, and raises no alarm', async () => {
  const thought = 'The import must be wrong, so I will try the other path.';
  const steps = times(2, (at) => ({ ...shell(`node try${at}.js`, `cannot load ${at}`, 1), thought }));
  expect(await lastFiring('repeated_thought', steps)).toMatchObject({ pattern: 'repetition', steps: [0, 1] });
  expect(await alarmsOf(steps)).toEqual([]);
});

const thought = 'Now I will run the parser tests again to see.';

test.each<[string, AgentStep[]]>([
  ['a batch with one answer', times(40, (at) => ({ thought, tool: 'close', input: `{"id":${at}}`, output: 'ok' }))],
  ['a batch of searches that find nothing', times(40, (at) => ({ ...shell(`grep x f${at}`, '', 1), thought }))],
  ['a batch with a chore after each item', times(20, (at) => [edit('a', 'b', `f${at}`), shell('git add .', '')])],
  [
    'editing and retesting with progress',
    times(20, (at) => [edit(`v${at}`, `v${at + 1}`), { ...shell('npm test', `${30 - at} failed`, 1), thought }]),
  ],
  ['one call whose result moves on', times(40, (at) => shell('next-page', `page ${at}`))],
  ['taking an edit back', [edit('a', 'b'), failing, edit('b', 'a')]],
  ['one failed patch of many files', times(9, (at) => ({ ...edit('a', 'b', `f${at}`), error: true, time: 5 }))],
])('%s is left alone', async (_name, steps) => {
  const detections = await watch(steps);
  expect(detections.filter(({ isAlarm }) => isAlarm)).toEqual([]);
  expect(detections.flatMap(({ signals }) => signals).filter(({ pattern }) => pattern === 'repetition')).toEqual([]);
});

test('huge outputs are the same only if every character is', async () => {
  const half = 'x '.repeat(500_000);
  expect(await alarmsOf(times(6, (at) => shell('cat dump', `${half}${at}${half}`)))).toEqual([]);
  expect(await alarmsOf(times(4, () => shell('cat dump', `${half}0${half}`)))).toEqual([3]);
});
