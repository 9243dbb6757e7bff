import { describe, expect, test } from 'vitest';
import { readGitEvents } from '../../src/results/git.ts';
import { fixture, lines } from './fixture.ts';

describe('git', () => {
  const remote = '../remote.git';

  test.each([
    [
      'first-push',
      [
        { type: 'committed', hash: '3f88776', branch: 'main', subject: 'Add the cart' },
        { type: 'pushed', branch: 'main', remote },
      ],
    ],
    [
      'rejected',
      [{ type: 'committed' }, { type: 'pushed', branch: 'topic', remote }, { type: 'push_failed', branch: 'main' }],
    ],
    [
      'pull-push',
      [
        { type: 'tracking', branch: 'main', ahead: 1 },
        { type: 'pushed', branch: 'main', hash: '129dc7f' },
        { type: 'pushed', summary: 'Everything up-to-date' },
      ],
    ],
    ['fetch', [{ type: 'tracking', ahead: 1 }, { type: 'tracking', ahead: 1 }, { cause: 'nothing_to_commit' }]],
    ['nothing', [{ type: 'tracking', branch: 'main', ahead: 0 }, { cause: 'nothing_to_commit' }]],
    ['forced', [{ type: 'pushed', branch: 'main', hash: '3241600' }]],
    ['declined', [{ type: 'push_failed', branch: 'new' }]],
    ['no-upstream', [{ type: 'push_failed', branch: 'topic' }]],
  ])('reads %s', (name, expected) => {
    expect(readGitEvents(fixture(`git/${name}`))).toMatchObject(expected);
  });

  test.each([
    ['   ae28de4..8e78b8b  main -> main', [{ type: 'pushed', branch: 'main', hash: '8e78b8b' }]],
    ['   ae28de4..8e78b8b  main -> origin/main', []],
    [' * [new tag]  v1 -> v1', []],
    ["error: failed to push some refs to 'origin'", [{ type: 'push_failed' }]],
    ['husky - pre-commit script failed (code 1)', [{ type: 'commit_failed', cause: 'hook' }]],
    ['[detached HEAD 0f69b0a5] Fix', [{ type: 'committed', branch: 'detached HEAD' }]],
    ["Your branch is behind 'origin/main' by 3 commits, and can be fast-forwarded.", [{ ahead: 0 }]],
  ])('reads %j alone', (line, expected) => {
    expect(readGitEvents(line)).toMatchObject(expected);
  });
});

describe('gh', () => {
  const passed = (name: string): object => ({ name, state: 'passed' });

  test('a new pull request is an address alone on its line', () => {
    const url = 'https://github.com/shop/cart/pull/7';
    expect(readGitEvents(lines(`see ${url}`, url))).toEqual([{ type: 'pull_request', url, summary: url }]);
  });

  test('the last table of a watch counts, and the worst job sums it up', () => {
    const output = lines(
      'Lint\tpending\t0\turl',
      'Test\tpending\t0\turl',
      'Test\tfail\t1m2s\turl',
      'Lint\tpass\t9s\turl',
    );
    expect(readGitEvents(output)).toEqual([
      { type: 'ci', jobs: [passed('Lint'), { name: 'Test', state: 'failed' }], summary: 'Test\tfail\t1m2s\turl' },
    ]);
  });

  test("a run's jobs count, and their steps do not", () => {
    const output = lines('✓ build in 31s (ID 1)', '  ✓ Set up job', '* publish (ID 2)');
    expect(readGitEvents(output)).toMatchObject([{ jobs: [passed('build'), { name: 'publish', state: 'pending' }] }]);
  });

  test("a list gives each workflow's newest run", () => {
    const output = lines(
      'in_progress\t\tFix\tDeploy\tmain\tpush\t22265479266\t1s\t2026-02-21',
      'completed\tsuccess\tFix\tCI\tmain\tpush\t22265479265\t1m\t2026-02-21',
      'completed\tfailure\tBreak\tCI\tmain\tpush\t22265479264\t1m\t2026-02-20',
    );
    expect(readGitEvents(output)).toMatchObject([{ jobs: [{ name: 'Deploy', state: 'pending' }, passed('CI')] }]);
  });

  test.each([
    [{ conclusion: 'success', status: 'completed' }, [passed('run')]],
    [{ conclusion: 'success', jobs: [{ name: 'test', conclusion: 'success' }] }, [passed('test')]],
    [[{ name: 'CI', conclusion: '', status: 'queued' }], [{ name: 'CI', state: 'pending' }]],
    [{ statusCheckRollup: [{ name: 'Lint', conclusion: 'FAILURE' }] }, [{ name: 'Lint', state: 'failed' }]],
  ])('reads the JSON %j', (document, jobs) => {
    expect(readGitEvents(JSON.stringify(document))).toMatchObject([{ type: 'ci', jobs }]);
  });

  test('other JSON with a conclusion is not CI', () => {
    expect(readGitEvents('{"conclusion":"The cache is too small."}')).toEqual([]);
  });
});
