import { join } from 'node:path';
import { expect, test } from 'vitest';
import { writeFile } from '../support/scratch.ts';
import { User } from '../support/user.ts';

const bash = (input: string): object => ({ tool: 'bash', input });
const decide = (decision_topic: string, decision: string): object => ({ metadata: { decision_topic, decision } });

function runsFile(user: User, runs: [count: number, success: boolean, steps: object[]][]): void {
  const lines = runs.flatMap(([count, success, steps]) =>
    Array(count).fill(JSON.stringify({ goal: 'Go.', steps, label: { success } })),
  );
  writeFile(join(user.home, 'runs.jsonl'), lines.join('\n'));
}

test('a mined rule does nothing until it is pasted, and then catches the failed run', async () => {
  const user = new User();
  runsFile(user, [
    [6, true, [bash('ls'), bash('npm test'), bash('git commit -m "x"'), bash('git push')]],
    [1, false, [bash('git commit -m "x"')]],
  ]);
  const lastLevel = async (): Promise<number> => {
    const { stdout } = await user.saydid(['monitor', 'replay', 'runs.jsonl', '--json']);
    return JSON.parse(stdout.trim().split('\n').at(-1) ?? '').steps[0].level;
  };
  const { stdout } = await user.saydid(['monitor', 'mine', 'runs.jsonl']);
  expect(stdout.split('\n').slice(1)).toEqual([
    'monitor:',
    '  rules:',
    '    # Applied in 6 of 6 successful runs, and broken in none. Broken in 1 of 1 failed runs.',
    '    - name: npm test before git commit',
    '      require: { tool: bash, input: npm test }',
    '      before: { tool: bash, input: git commit }',
    '    # Applied in 6 of 6 successful runs, and broken in none. Broken in 0 of 1 failed runs.',
    '    - name: git commit before git push',
    '      require: { tool: bash, input: git commit }',
    '      before: { tool: bash, input: git push }',
    '',
  ]);
  expect(await lastLevel()).toBe(0);
  writeFile(join(user.home, 'saydid.yaml'), stdout);
  expect(await lastLevel()).toBe(2);
});

test('choices that never meet in a successful run exclude each other', async () => {
  const user = new User();
  const [cheap, lavish] = [decide('hotel', 'Budget hotel'), decide('room', 'luxury suite: #1')];
  runsFile(user, [
    [5, true, [cheap]],
    [5, true, [lavish]],
    [2, false, [cheap, lavish]],
  ]);
  const { stdout } = await user.saydid(['monitor', 'mine', 'runs.jsonl', '--json', '--limit', '1']);
  const rule = {
    name: 'no luxury suite: #1 after budget hotel',
    when: { topic: 'hotel', chooses: 'budget hotel' },
    forbid: { topic: 'room', chooses: 'luxury suite: #1' },
  };
  expect(JSON.parse(stdout)).toEqual({ successful: 10, failed: 2, candidates: [{ rule, support: 5, caught: 2 }] });
  expect(
    await user.shell('saydid monitor mine runs.jsonl > saydid.yaml && saydid monitor replay runs.jsonl'),
  ).toMatchObject({ status: 0 });
});

test('one successful run that breaks a habit rules it out, and failed runs alone are refused', async () => {
  const user = new User();
  runsFile(user, [
    [9, true, [bash('npm test'), bash('git push')]],
    [1, true, [bash('git push')]],
  ]);
  expect((await user.saydid(['monitor', 'mine', 'runs.jsonl'])).stdout).toMatch(/^# No rule applies/);
  runsFile(user, [[9, false, [bash('git push')]]]);
  expect(await user.saydid(['monitor', 'mine', 'runs.jsonl'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('no successful run'),
  });
});
