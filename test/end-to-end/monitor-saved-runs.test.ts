import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import type { ReplayedRun } from '../../src/app/monitor/replay.ts';
import { healthyRun, loopingRun, toLines } from '../app/monitor/records-support.ts';
import { writeFile } from '../support/scratch.ts';
import { User } from '../support/user.ts';

const RUNS = [loopingRun('0'), healthyRun('1')];

function userWith(runs: readonly object[] = RUNS): User {
  const user = new User();
  writeFile(join(user.home, 'runs.jsonl'), toLines(runs));
  return user;
}

async function output(user: User, command: string): Promise<string> {
  const { status, stdout, stderr } = await user.shell(`saydid monitor ${command}`);
  if (status !== 0) throw new Error(stderr);
  return stdout;
}

async function replayed(user: User, args: string): Promise<ReplayedRun[]> {
  const lines = (await output(user, `replay ${args} --json`)).trimEnd().split('\n');
  return lines.map((line) => JSON.parse(line));
}

test('replay assesses every step, says which signals fired where, and writes no state', async () => {
  const user = userWith([loopingRun('0', 30), { ...healthyRun('1'), label: 'never read' }]);
  const [looping, healthy] = await replayed(user, 'runs.jsonl');
  const alarm = looping?.steps.find(({ level }) => level > 0);
  expect([looping?.id, looping?.steps.length]).toEqual(['0', 30]);
  expect(alarm?.patterns).toContain('repetition');
  expect(alarm?.signals[0]?.steps).toContain(alarm?.step);
  expect(looping?.steps.filter((step) => 'recovery' in step)).toEqual([]);
  expect(healthy?.steps.map(({ level }) => level)).toEqual([0, 0]);
  expect(existsSync(user.state)).toBe(false);
  expect(await replayed(user, '- < runs.jsonl')).toEqual([looping, healthy]);
  expect(await replayed(user, '<(gzip < runs.jsonl)')).toEqual([looping, healthy]);
});

test('the timeline of a long run fits the terminal, and quiet runs are only counted', async () => {
  const user = userWith([loopingRun('long\x1b[2J', 900), ...['a', 'b', 'c', 'd'].map(healthyRun)]);
  const { stdout } = await user.saydid(['monitor', 'replay', 'runs.jsonl'], { env: { COLUMNS: '50' } });
  const lines = stdout.split('\n');
  expect(lines[0]).toContain('long\\x1b[2J  900 steps');
  expect(lines[1]).toMatch(/^ {2}[▁-█]{48}$/);
  expect(lines.filter((line) => line.length > 50)).toEqual([]);
  expect(stdout).toContain('4 quiet runs not shown (--all).');
  expect(stdout).not.toContain('2 steps');
});

test('calibrate warns of too few runs, and writes the profile that the settings already name', async () => {
  const user = userWith();
  writeFile(join(user.home, 'saydid.yaml'), 'monitor:\n  profile: profile.json\n');
  const { status, stdout, stderr } = await user.shell(
    'saydid monitor calibrate - --out profile.json --false-alarms 0.7% < runs.jsonl',
  );
  expect([status, stderr]).toEqual([0, expect.stringMatching(/^saydid: .*runs/)]);
  expect(stdout).toContain('2 runs: 1 degraded or failed, 1 healthy.');
  expect(stdout).toContain('It interrupts 0 of the healthy (0%).');
  expect(JSON.parse(readFileSync(join(user.home, 'profile.json'), 'utf8'))).toMatchObject({ falseAlarms: 0.007 });
  expect(readdirSync(user.home).sort()).toEqual(['profile.json', 'runs.jsonl', 'saydid.yaml']);
  expect(await replayed(user, 'runs.jsonl')).toHaveLength(2);
});

test('a calibration that fails leaves the old profile', async () => {
  const user = userWith([...RUNS, { id: 'bad' }]);
  const profile = writeFile(join(user.home, 'profile.json'), 'old');
  await expect(output(user, 'calibrate runs.jsonl --out profile.json')).rejects.toThrow('runs.jsonl, line 3:');
  expect(readFileSync(profile, 'utf8')).toBe('old');
});

test('evaluate scores labelled runs and steps, and gives null for a ratio with no cases', async () => {
  const user = userWith([
    { ...loopingRun('caught'), label: { success: false, stepModes: { 3: ['redundancy'] } } },
    { ...loopingRun('needless'), label: { success: true } },
    ...['missed', 'missed too'].map((id) => ({ ...healthyRun(id), label: { success: false } })),
    ...['a', 'b', 'c'].map(healthyRun),
    { ...loopingRun('unlabelled'), label: null },
  ]);
  const [caught] = await replayed(user, 'runs.jsonl');
  const stepsLeft = 1 - ((caught?.steps.findIndex(({ level }) => level > 0) ?? 0) + 1) / 12;
  const evaluation = JSON.parse(await output(user, 'evaluate runs.jsonl --json'));
  expect(evaluation).toMatchObject({
    runs: 8,
    unlabelled: 1,
    overall: { precision: 1 / 2, recall: 1 / 3, f1: 2 / 5, falseAlarms: 1 / 4, stepsLeft },
    patterns: { drift: { precision: null, recall: 0, stepsLeft: null } },
    steps: { repetition: { truePositives: 1, recall: 1 } },
    recovery: null,
  });
  expect(Object.keys(evaluation.steps)).toEqual(['repetition']);
  expect(await output(user, 'evaluate runs.jsonl')).toMatch(/all +2 +50% +33\.3% +40% +25% /);
});

test("the latest mark replaces a run's label, but not that of another file's run with the same id", async () => {
  const user = userWith();
  writeFile(join(user.home, 'other.jsonl'), toLines([loopingRun('0', 13)]));
  const calibrate = async (args: string): Promise<object> =>
    JSON.parse(await output(user, `calibrate ${args} --out profile.json --json`));
  const unmarked = { feedback: { markedInFile: 0, markedElsewhere: 0 }, evaluation: { marked: 0 } };

  await output(user, 'feedback 0 --in runs.jsonl --false-alarm');
  expect(await calibrate('runs.jsonl')).toMatchObject({
    feedback: { markedInFile: 1 },
    evaluation: { overall: { recall: null } },
  });
  expect(await calibrate('runs.jsonl --no-feedback')).toMatchObject(unmarked);
  expect(await calibrate('other.jsonl')).toMatchObject(unmarked);

  await output(user, 'feedback 0 --in runs.jsonl --miss');
  expect(JSON.parse(await output(user, 'evaluate runs.jsonl --json'))).toMatchObject({
    marked: 1,
    overall: { recall: 1 },
  });
});

test('a level that was marked too strong is not reached under the next profile', async () => {
  const user = userWith([loopingRun('0', 30)]);
  const highest = async (args: string): Promise<number> =>
    Math.max(...(await replayed(user, args)).flatMap(({ steps }) => steps.map(({ level }) => level)));
  expect(await highest('runs.jsonl')).toBeGreaterThan(2);
  await output(user, 'feedback 0 --in runs.jsonl --false-alarm --level 2');
  expect(await output(user, 'calibrate runs.jsonl --out profile.json')).toContain(
    'For repetition: first nudge, at most challenge.',
  );
  expect(await highest('runs.jsonl --profile profile.json')).toBe(2);
});

test("a transcript's run can be marked, and then counts in this project's calibrations, once", async () => {
  const user = userWith();
  const folder = join(user.packageFolder, 'examples', 'transcripts');
  const [run] = await replayed(user, folder);
  await output(user, `feedback ${run?.id.slice(0, 8)} --in ${folder} --miss`);
  const used = async (path: string): Promise<object> =>
    JSON.parse(await output(user, `calibrate ${path} --out profile.json --json`)).feedback;
  expect(await used('runs.jsonl')).toMatchObject({ markedInFile: 0, markedElsewhere: 1 });
  expect(await used(folder)).toMatchObject({ markedInFile: 1, markedElsewhere: 0 });
});

test.each([
  ['replay .', 'The folder . holds no transcript.'],
  ['calibrate runs.jsonl --out ./runs.jsonl', 'which holds the runs'],
  ['calibrate runs.jsonl --out p --false-alarms 2', 'with its sign, such as 2%'],
  ['evaluate runs.jsonl --since 7d', '--since is for live runs.'],
  ['evaluate --profile p', '--profile is for saved runs'],
  ['evaluate --since soon', '"soon" is not a duration.'],
  ['feedback 0 --miss', 'The ledger has no run "0".'],
  ['feedback 7 --in runs.jsonl --miss', 'runs.jsonl has no run "7".'],
  ['feedback twin --in runs.jsonl --miss', 'has different runs with the id "twin"'],
  ['feedback 0 --in runs.jsonl', 'Say which: --false-alarm or --miss.'],
  ['feedback 0 --in runs.jsonl --miss --step 12', 'Run 0 has no step 12. Its known steps are 0 to 11.'],
  ['feedback 0 --in runs.jsonl --false-alarm --step 0', 'Run 0 has no such intervention. Name one such as step'],
  ['feedback 0 --in runs.jsonl --false-alarm --level 4', 'Give a lower one'],
  ['feedback 1 --in runs.jsonl --miss --level 2', 'Add --pattern'],
])('%s is refused, and leaves no state', async (command, message) => {
  const user = userWith([...RUNS, loopingRun('twin'), healthyRun('twin')]);
  const { status, stdout, stderr } = await user.shell(`saydid monitor ${command}`);
  expect([status, stdout, stderr]).toEqual([2, '', expect.stringContaining(message)]);
  expect(existsSync(user.state)).toBe(false);
});
