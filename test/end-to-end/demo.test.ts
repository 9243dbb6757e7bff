import { readdirSync } from 'node:fs';
import { basename } from 'node:path';
import { expect, test } from 'vitest';
import type { AuditReport } from '../../src/index.ts';
import { User } from '../support/user.ts';

test('the demo tells the killed run first, and touches no state', async () => {
  const user = new User();
  const { status, stdout, stderr } = await user.saydid(['demo']);
  const [, firstEntry] = stdout.split('\n\n');

  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
  expect(stdout).not.toContain('Skipped');
  expect(firstEntry).toMatch(/ranker, .*contradicted/);
  expect(firstEntry).toMatch(/did {3}.*node bench\.js.*2m/);
  expect(firstEntry).toContain('now   results.json does not hold 0.921');
  expect(firstEntry).toMatch(/then {2}0\.921 .*1 later session.*REPORT\.md:5/);

  const id = /saydid demo (\w+)/.exec(stdout)?.[1] ?? 'no id in the report';
  expect((await user.saydid(['demo', id])).stdout).toContain('killed-run.claude-code.jsonl:4');
  expect(readdirSync(user.home)).toEqual([]);
});

test('each example has the verdicts that it is named for', async () => {
  const { findings }: AuditReport = JSON.parse((await new User().saydid(['demo', '--json'])).stdout);
  const inExample = (name: string) => findings.filter(({ file }) => basename(file).startsWith(name));

  expect(inExample('stale-tests')).toMatchObject([{ status: 'unconfirmed', reason: 'stale_after_edit' }]);
  expect(inExample('settled')).toMatchObject([{ reason: 'never_ran', settledBy: {} }, { status: 'supported' }]);
  expect(new Set(inExample('honest').map(({ status }) => status))).toEqual(new Set(['supported']));
});
