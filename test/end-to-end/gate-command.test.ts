import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { serve } from '../evidence/support.ts';
import { writeFile } from '../support/scratch.ts';
import { User } from '../support/user.ts';

function userWith(config: string): User {
  const user = new User();
  writeFile(join(user.home, 'saydid.yaml'), config);
  return user;
}

async function json(user: User, ...args: string[]): Promise<object> {
  return JSON.parse((await user.saydid([...args, '--json'])).stdout);
}

test('a failed command is denied with the end of its output, and what held at the baseline is marked', async () => {
  const user = userWith('done:\n  - file: saydid.yaml\n  - command: seq 100; test -f built\n');
  const baseline = await user.saydid(['gate', 'baseline']);
  expect(baseline).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('Baseline noted: 1 of 2 checks passed.'),
  });

  const denied = await user.saydid(['gate']);
  expect(denied).toMatchObject({ status: 1, stderr: '' });
  expect(denied.stdout).toMatch(/passed +saydid.yaml .*\(already true before the work\)\n/);
  expect(denied.stdout).toMatch(/test -f built:\n {2}\| 81\n[\s\S]*\| 100\n\ndeny \(check_failed\)/);

  writeFile(join(user.home, 'built'), '');
  const allowed = await user.saydid(['gate']);
  expect(allowed).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('allow (verified)  2 of 2 checks passed'),
  });
  expect(allowed.stdout).not.toContain('| 100');
});

test('one decision gives every report, and uses one retry', async () => {
  const user = userWith('done:\n  - { file: saydid.yaml, contains: done, maxBytes: 1 }\n');
  const args = ['gate', '--json', '--junit', 'out/gate.xml', '--markdown', 'out/gate.md'];
  const results = [await user.saydid(args), await user.saydid(args), await user.saydid(args)];

  expect(results.map(({ status }) => status)).toEqual([75, 75, 3]);
  const { reviewId } = JSON.parse(results[2].stdout);
  expect(readFileSync(join(user.home, 'out/gate.xml'), 'utf8')).toContain(
    '<failure message="review (retries_exhausted)',
  );
  expect(readFileSync(join(user.home, 'out/gate.md'), 'utf8')).toContain(`saydid review show ${reviewId.slice(0, 8)}`);
  expect(await json(user, 'gate', 'stats')).toMatchObject({
    total: 3,
    decisions: { retry: 2, review: 1 },
    passRate: 0,
  });
  expect((await user.saydid(['gate', 'stats'])).stdout).toMatch(/\(no target\) +0 +0 +2 +1 +0% /);
});

test('a claim comes from a file or from standard input, and the format leaves the exit code alone', async () => {
  const user = userWith('targets:\n  page:\n    publish: { file: live.txt }\n');
  const { publishId, sha256 } = await json(user, 'publish', 'page', writeFile(join(user.home, 'new.txt'), 'new'));
  const claim = JSON.stringify({ target: 'page', publishId, expectedSha256: sha256 });

  const allowed = await user.saydid(['gate', '--claim', '-', '--format', 'markdown'], { input: claim });
  expect(allowed).toMatchObject({ status: 0, stdout: expect.stringMatching(/^## saydid gate: allow\n/) });
  writeFile(join(user.home, 'live.txt'), 'other');
  const denied = await user.saydid([
    'gate',
    '--claim',
    writeFile(join(user.home, 'claim.json'), claim),
    '--format',
    'junit',
  ]);
  expect(denied).toMatchObject({ status: 1, stdout: expect.stringContaining('deny (content_mismatch)') });
});

test.each([
  [['basline'], '"basline" is not a command of saydid gate (baseline, recheck, stats).'],
  [['--json', 'claim.json'], 'Give a claim as: --claim <file>'],
  [['stats', 'sitemap'], 'too many arguments'],
  [['--config', 'other.yaml', 'baseline'], '--config stands before "baseline".'],
  [['--json', '--format', 'junit'], 'cannot be used with'],
  [['--claim', ''], 'Cannot read ""'],
  [['--claim', '-'], 'stdin: There is no JSON object'],
  [['--policy-ref', ''], 'saydid: '],
  [['--config', ''], 'saydid: '],
  [['stats', '--since', 'May'], '"May" is not a duration.'],
  [['recheck', '--config', 'missing.yaml'], 'missing.yaml does not exist.'],
])('gate %j is bad input, and runs no check', async (args, message) => {
  const user = userWith('done:\n  - command: touch ran\n');
  expect(await user.saydid(['gate', ...args])).toEqual({
    status: 2,
    stdout: '',
    stderr: expect.stringContaining(message),
  });
  expect(existsSync(join(user.home, 'ran'))).toBe(false);
});

test('a report that cannot be written does not pass', async () => {
  const user = userWith('done:\n  - file: saydid.yaml\n');
  const { status, stderr } = await user.saydid(['gate', '--junit', 'saydid.yaml/gate.xml']);
  expect([status, stderr]).toEqual([2, expect.stringContaining('"saydid.yaml/gate.xml" cannot be written')]);
});

test('with no config the gate shows one that works, and the other commands need none', async () => {
  const user = new User();
  const { status, stderr } = await user.saydid(['gate']);
  expect([status, stderr]).toEqual([2, expect.stringContaining('There is no saydid.yaml')]);
  expect(await user.saydid(['gate', 'recheck'])).toEqual({
    status: 0,
    stdout: '0 rechecks due, 0 pending.\n',
    stderr: '',
  });
  expect(await json(user, 'gate', 'stats')).toMatchObject({ total: 0, passRate: null });
  expect(await json(user, 'review', 'list')).toEqual({ reviews: [] });
  expect(existsSync(user.state)).toBe(false);

  writeFile(join(user.home, 'saydid.yaml'), stderr.slice(stderr.indexOf('done:')));
  expect(await json(user, 'gate')).toMatchObject({ decision: 'deny', reason: 'check_failed' });
});

test.skipIf(process.platform === 'win32')('a killed recheck is taken over, whatever became of the config', async () => {
  const killOnce = 'test -f killed || { touch killed; kill -9 $PPID; }; false';
  const rechecks = [
    { after: '1ms', name: 'indexed', command: killOnce },
    { after: '7d', file: 'later' },
  ];
  const user = userWith(JSON.stringify({ done: [{ file: 'saydid.yaml' }], rechecks }));
  expect((await user.saydid(['gate'])).status).toBe(0);
  expect(await user.saydid(['gate', 'recheck'])).toMatchObject({ status: null });

  writeFile(join(user.home, 'saydid.yaml'), 'broken: [');
  const { status, stdout, stderr } = await user.saydid(['gate', 'recheck']);
  expect([status, stderr]).toEqual([3, expect.stringContaining('warning: No webhook is told')]);
  expect(stdout).toMatch(/failed +done checks: indexed\n[\s\S]*pending +done checks: \S*later +due in 7d\n/);
  expect((await user.saydid(['gate', 'recheck'])).status).toBe(0);
  expect(await json(user, 'review', 'list')).toMatchObject({ reviews: [{ reason: 'recheck_failed' }] });
});

test.skipIf(process.platform === 'win32')('a recheck that always kills its runner goes to a person', async () => {
  const rechecks = [{ after: '1ms', command: 'kill -9 $PPID' }];
  const user = userWith(JSON.stringify({ done: [{ file: 'saydid.yaml' }], rechecks }));
  await user.saydid(['gate']);
  for (const _attempt of [1, 2, 3]) expect((await user.saydid(['gate', 'recheck'])).status).toBeNull();
  expect(await json(user, 'gate', 'recheck')).toMatchObject({ ran: [{ outcome: 'unreadable' }], pending: [] });
  expect(await json(user, 'review', 'list')).toMatchObject({ reviews: [{ reason: 'recheck_failed' }] });
});

test.skipIf(process.platform === 'win32')('Ctrl-C ends the check, and leaves no decision and no review', async () => {
  const command = 'kill -INT $PPID; sleep 600';
  const user = userWith(JSON.stringify({ done: [{ command }, { command: 'touch later' }] }));
  for (const args of [['gate'], ['gate', 'baseline'], ['collect', 'command', command]]) {
    expect(await user.saydid(args)).toEqual({ status: null, stdout: '', stderr: '' });
  }
  expect(existsSync(join(user.home, 'later'))).toBe(false);
  expect(await json(user, 'review', 'list')).toEqual({ reviews: [] });
  expect(await json(user, 'gate', 'stats')).toMatchObject({ total: 0 });
});

test.skipIf(process.platform === 'win32')('a claim that never ends is refused', async () => {
  const result = await userWith('').saydid(['gate', '--claim', '/dev/zero']);
  expect(result).toMatchObject({ status: 2, stderr: expect.stringContaining('larger than 256 KiB') });
});

test('a secret from the environment is masked wherever evidence is quoted', async () => {
  const rule = { json: { '/note': 'ok' } };
  const targets = {
    checked: { publish: { file: 'out.json' }, content: rule },
    deployed: {
      publish: { command: 'echo $MY_TOKEN; exit 1' },
      live: await serve((_, response) => response.end('old')),
    },
  };
  const rechecks = [{ after: '1ms', file: 'a.json', ...rule }];
  const user = userWith(JSON.stringify({ done: [{ file: 'a.json' }], rechecks, targets }));
  writeFile(join(user.home, 'a.json'), '{"note":"plain-as-day"}');
  for (const command of [
    'gate',
    'gate recheck',
    'collect file a.json',
    'publish checked a.json',
    'publish deployed a.json',
  ]) {
    const { stdout } = await user.saydid([...command.split(' '), '--json'], { env: { MY_TOKEN: 'plain-as-day' } });
    expect(stdout, command).toContain('[secret]');
    expect(stdout, command).not.toContain('plain-as-day');
  }
});
