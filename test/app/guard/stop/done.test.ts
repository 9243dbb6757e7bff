import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { acceptPolicy, describePolicy } from '../../../../src/app/trust/accept.ts';
import { isAlive } from '../../../support/marked.ts';
import { createRepository } from '../../../support/repository.ts';
import { scratchFolder, writeFile } from '../../../support/scratch.ts';
import { entriesOf, Session, useScratchHome } from './support.ts';

useScratchHome();

const DONE = 'I have fixed the total.';

/** Its one check passes if cart.py says "good". A turn has begun. */
async function project({ hooks = { done: true }, check = 'grep -q good cart.py', isAccepted = true, folder } = {}) {
  const cwd = folder ?? createRepository().folder;
  const runs = join(scratchFolder(), 'runs');
  writeFile(join(cwd, 'cart.py'), 'old');
  writeFile(join(cwd, 'check.sh'), `echo $$ >> ${runs}\n${check}\n`);
  writeFile(join(cwd, 'saydid.yaml'), JSON.stringify({ done: [{ command: 'sh check.sh' }], hooks }));
  if (isAccepted) await acceptPolicy(cwd, (await describePolicy(cwd)).sha256);
  const session = new Session(cwd);
  await session.prompt('Fix the total.');
  return {
    session,
    change: (text: string, name = 'cart.py') => writeFile(join(cwd, name), text),
    runs: () => (existsSync(runs) ? readFileSync(runs, 'utf8').trim().split('\n').map(Number) : []),
  };
}

test('a failing check holds the agent until it passes, and is not run again on the same tree', async () => {
  const { session, change, runs } = await project();
  change('bad');
  expect((await session.stop(DONE)).hold).toMatch(/^saydid: A done check fails: .*sh check\.sh.*\nMend it/);
  change('good');
  expect(await session.retry(DONE)).toEqual({});
  expect(await session.retry(DONE)).toEqual({});
  expect(runs()).toHaveLength(2);

  const decided = (await entriesOf('gate.decided')).map(({ facts }) => [facts.decision, facts.id]);
  expect((await entriesOf('stop.judged')).map(({ facts }) => [facts.done, facts.decisionId])).toEqual(decided);
  expect(decided.map(([decision]) => decision)).toEqual(['deny', 'allow']);
});

test('an agent that never mends it is released with one review, and the next turn is its own', async () => {
  const { session, change, runs } = await project();
  change('bad');
  await session.stop(DONE);
  await session.retry(DONE);
  expect((await session.retry(DONE)).notice).toContain('- A done check fails');
  expect(await entriesOf('review.opened')).toMatchObject([
    { payload: { evidence: { checks: [{ status: 'failed' }] } } },
  ]);
  await session.prompt('What is a cart?');
  expect(await session.stop('A list of items.')).toEqual({});
  expect(runs()).toHaveLength(3);
});

test.each([
  ['no change', {}, undefined, DONE],
  ['a change to documents', {}, 'README.md', DONE],
  ['a question', {}, 'cart.py', 'Should the total include tax?'],
  ['a question about work so far', {}, 'cart.py', 'I changed the total. Is tax included, or listed apart?'],
  ['a failure report', {}, 'cart.py', 'I could not fix the total.'],
  ['a failure report with counts', {}, 'cart.py', 'I changed the total, and 2 tests fail.'],
  ['no opt-in', { hooks: {} }, 'cart.py', DONE],
  ['a file that is not accepted', { isAccepted: false }, 'cart.py', DONE],
])('nothing runs after %s', async (_title, options, name, message) => {
  const { session, change, runs } = await project(options);
  if (name) change('bad', name);
  expect((await session.stop(message)).hold).toBeUndefined();
  expect(runs()).toEqual([]);
});

test('nothing runs for a subagent', async () => {
  const { session, change, runs } = await project();
  change('bad');
  expect(await session.stop(DONE, { agent: { id: 'a1' } })).toEqual({});
  expect(runs()).toEqual([]);
});

test.each(['Done. Shall I commit?', 'Fixed the bug where the build failed.'])('they run after %j', async (message) => {
  const { session, change } = await project();
  change('bad');
  expect((await session.stop(message)).hold).toContain('A done check fails');
});

test('a change that ended in a question is checked when the answering turn ends', async () => {
  const { session, change } = await project();
  change('bad');
  await session.stop('Should the total include tax?');
  await session.prompt('No.');
  expect((await session.stop('Then it is done.')).hold).toContain('A done check fails');
});

test("the user's own change between turns is not the agent's", async () => {
  const { session, change, runs } = await project();
  await session.stop('Which total do you mean?');
  change('bad');
  await session.prompt('Never mind.');
  expect(await session.stop('All right.')).toEqual({});
  expect(runs()).toEqual([]);
});

test('outside a repository, the transcript tells whether code changed', async () => {
  const { session } = await project({ folder: scratchFolder() });
  expect(await session.edit('README.md').stop(DONE)).toEqual({});
  expect((await session.run('echo bad > cart.py', '').stop(DONE)).hold).toContain('A done check fails');
});

test('out of time, the agent stops, the user is told and no process is left', async () => {
  const hooks = { done: true, doneBudget: '2s' };
  const { session, change, runs } = await project({ hooks, check: "trap '' TERM; exec sleep 600" });
  change('bad');
  expect(await session.stop(DONE)).toEqual({
    notice: 'saydid: the done checks were stopped after 2s, so the work is unchecked. Run them with: saydid gate',
  });
  expect(runs().map(isAlive)).toEqual([false]);
}, 60_000);

test('the mode warn runs the checks and tells the user, and the gate decides nothing', async () => {
  vi.stubEnv('SAYDID', 'warn');
  const { session, change } = await project();
  change('bad');
  expect(await session.stop(DONE)).toEqual({ notice: expect.stringContaining('- A done check fails') });
  expect(await entriesOf('gate.decided')).toEqual([]);
});
