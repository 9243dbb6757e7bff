import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createRunPool } from '../../src/app/run/pool.ts';
import { scratchFolder } from '../support/scratch.ts';

const STUCK = { shell: 'kill -STOP $$' };

test('runs no more than its concurrency at once, in the order asked', async () => {
  const pool = createRunPool({ concurrency: 1 });
  const log = join(scratchFolder(), 'log');
  const runs = [1, 2, 3].map((turn) =>
    pool.run({ shell: `printf '(${turn}' >> ${log}; sleep 0.05; printf ')' >> ${log}; cat ${log}` }),
  );
  expect([pool.running, pool.waiting]).toEqual([1, 2]);
  expect((await Promise.all(runs)).at(-1)?.stdout).toBe('(1)(2)(3)');
  expect([pool.running, pool.waiting]).toEqual([0, 0]);
});

test.runIf(process.platform === 'linux')(
  'ends one stuck command, and only one, to let the others through',
  async () => {
    const pool = createRunPool({ concurrency: 2, stuckAfterMs: 300 });
    const controller = new AbortController();
    const stuck = [1, 2].map(() => pool.run(STUCK, { signal: controller.signal }));
    const others = await Promise.all([1, 2, 3].map(() => pool.run(['true'])));
    controller.abort();
    expect(others.map(({ outcome }) => outcome)).toEqual(['success', 'success', 'success']);
    expect((await Promise.all(stuck)).map(({ outcome }) => outcome).sort()).toEqual(['cancelled', 'stalled']);
  },
);

test('leaves a stuck command alone while nothing waits', async () => {
  const report = await createRunPool({ concurrency: 1, stuckAfterMs: 1 }).run(STUCK, { timeoutMs: 800 });
  expect(report.outcome).toBe('timeout');
});

test('a wait in the queue ends at its deadline, or when it is cancelled', async () => {
  const pool = createRunPool({ concurrency: 1, queueTimeoutMs: 100 });
  const [holder, waiter] = [new AbortController(), new AbortController()];
  const holding = pool.run(['sleep', '20'], { signal: holder.signal });
  const waiting = [pool.run(['true']), pool.run(['true'], { signal: waiter.signal })];
  waiter.abort();
  expect(await Promise.all(waiting)).toMatchObject([
    { outcome: 'timeout', reason: 'queue_timeout', pid: null },
    { outcome: 'cancelled', pid: null },
  ]);
  holder.abort();
  await holding;
  expect((await pool.run(['true'])).outcome).toBe('success');
});

test('refuses a concurrency of 0', () => {
  expect(() => createRunPool({ concurrency: 0 })).toThrow('concurrency must be a whole number from 1');
});
