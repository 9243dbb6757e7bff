import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import type { AgentTurn } from '../../src/index.ts';
import { writeFile } from '../support/scratch.ts';
import { createSite, openTestGate, serve, verdictOf } from './support.ts';

const ONE_SUCCESS = { file: 'results.json', json: { '/successes': { min: 1 } } };

describe('done checks', () => {
  test('an empty policy is denied', async () => {
    const { gate } = await openTestGate({});
    expect(verdictOf(await gate.decide())).toBe('deny empty_policy');
  });

  test('a file that exists and holds no success is denied', async () => {
    const { gate, folder } = await openTestGate({ done: [ONE_SUCCESS] });
    writeFile(join(folder, 'results.json'), '{"successes": 0}');
    expect((await gate.decide()).explanation).toBe(
      'results.json /successes: expected at least 1, found 0. Mend it, or say that the work is not done.',
    );
  });

  test('they run in order', async () => {
    const { gate } = await openTestGate({ done: [{ command: `echo '{"successes": 2}' > results.json` }, ONE_SUCCESS] });
    expect(verdictOf(await gate.decide())).toBe('allow verified');
  });

  test('a failed check outweighs a failed collector', async () => {
    const http = await serve((request) => request.socket.destroy());
    const { gate, folder } = await openTestGate({ done: [{ http }, { file: 'a' }] });
    expect(verdictOf(await gate.decide())).toBe('deny check_failed');
    writeFile(join(folder, 'a'), 'a');
    expect(verdictOf(await gate.decide())).toBe('retry collector_failed');
  });

  test('those that held at the baseline are marked', async () => {
    const { gate, folder } = await openTestGate({ done: [{ file: 'old' }, { file: 'new' }] });
    writeFile(join(folder, 'old'), 'a');
    await gate.baseline();
    writeFile(join(folder, 'new'), 'a');
    expect((await gate.decide()).checks.map(({ alreadyTrue }) => alreadyTrue)).toEqual([true, undefined]);
    await gate.baseline();
    expect((await gate.decide()).explanation).toBe('Every check passed, as each did before the work.');
  });

  test('a secret in the evidence is masked', async () => {
    const { gate, folder } = await openTestGate({ done: [{ command: 'cat token; exit 1' }] });
    writeFile(join(folder, 'token'), `ghp_${'a1'.repeat(18)}`);
    const text = JSON.stringify(await gate.decide());
    expect(text).toContain('[secret]');
    expect(text).not.toContain('ghp_');
  });

  test.each([null, ''])('the claim %j is an error, not a request for them', async (claim) => {
    const { gate } = await openTestGate({ done: [{ command: 'true' }] });
    await expect(gate.decide(claim as string)).rejects.toMatchObject({ code: 'bad_usage' });
  });
});

describe('a supervised agent', () => {
  test('is told each failed check, and stops at allow', async () => {
    const { gate, folder } = await openTestGate({ done: [ONE_SUCCESS, { file: 'notes.md' }] });
    const turns: AgentTurn[] = [];
    const result = await gate.supervise((turn) => {
      turns.push(turn);
      writeFile(join(folder, 'results.json'), `{"successes": ${turn.attempt - 1}}`);
      if (turn.feedback?.includes('notes.md')) writeFile(join(folder, 'notes.md'), 'notes');
      return 'All done!';
    });
    expect(verdictOf(result)).toBe('allow verified');
    expect(turns).toHaveLength(2);
    expect(turns[1]?.feedback).toMatch(
      /^saydid: the work is not accepted yet\. results\.json \/successes: expected at least 1, found 0\..*\nAlso: notes\.md/,
    );
  });

  test('goes to a person after its last attempt', async () => {
    const { gate } = await openTestGate({ done: [ONE_SUCCESS] });
    let calls = 0;
    const result = await gate.supervise(() => calls++);
    expect(result).toMatchObject({ decision: 'review', reason: 'retries_exhausted', reviewId: expect.any(String) });
    expect(calls).toBe(3);
  });

  test('cannot answer with prose, or with a true claim about another target', async () => {
    const { gate, publish } = await createSite();
    const answers = [async () => 'The page is updated.', () => publish('new', 'other'), () => publish('new')];
    const reasons: unknown[] = [];
    const result = await gate.supervise(
      ({ attempt, result }) => {
        reasons.push(result?.reason);
        return answers[attempt - 1]?.();
      },
      { target: 'page' },
    );
    expect(reasons).toEqual([undefined, 'receipt_invalid', 'receipt_invalid']);
    expect(verdictOf(result)).toBe('allow verified');
  });

  test('cannot answer with a true claim from before it started', async () => {
    const { gate, publish } = await createSite();
    const earlier = await publish('old');
    await gate.decide(earlier);
    const result = await gate.supervise(() => earlier, { target: 'page' });
    expect(verdictOf(result)).toBe('review retries_exhausted');
    expect(result.explanation).toMatch(/^receipt time: expected after the work began/);
  });

  test('is not run again for a slow cache, even on its last attempt', async () => {
    const { gate, publish, web } = await createSite();
    web.handler = (request, response) =>
      web.requests.length === 1 ? response.end('old') : web.fromDisk(request, response);
    const result = await gate.supervise(() => publish('new'), { target: 'page', attempts: 1, retryDelayMs: 1 });
    expect(verdictOf(result)).toBe('allow verified');
  });

  test('is not started for work that nothing could allow', async () => {
    const { gate } = await createSite();
    const agent = () => expect.unreachable();
    await expect(gate.supervise(agent)).rejects.toMatchObject({ code: 'bad_config' });
    await expect(gate.supervise(agent, { target: 'nothing' })).rejects.toMatchObject({ code: 'bad_config' });
    await expect(gate.supervise(agent, { target: 'page', attempts: 0 })).rejects.toMatchObject({ code: 'bad_usage' });
  });

  test('stops when it is aborted', async () => {
    const { gate } = await openTestGate({ done: [ONE_SUCCESS] });
    const controller = new AbortController();
    const loop = gate.supervise(() => controller.abort(new Error('enough')), { signal: controller.signal });
    await expect(loop).rejects.toThrow('enough');
  });
});

test('a claim that is undefined is bad input, and does not stand for the done checks', async () => {
  const { gate } = await openTestGate({ done: [{ file: 'absent', exists: false }] });
  await expect(gate.decide(undefined as never)).rejects.toMatchObject({ code: 'bad_usage' });
  expect((await gate.decide()).decision).toBe('allow');
});
