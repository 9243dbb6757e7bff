import { expect, test } from 'vitest';
import { parseCheck } from '../../src/app/config/check.ts';
import { COLLECTORS } from '../../src/evidence/collectors.ts';
import { type Collectors, examineWith } from '../../src/evidence/examine.ts';
import { scratchFolder } from '../support/scratch.ts';
import { look, statuses } from './support.ts';

const withFile = (changes: object) => ({ file: { ...COLLECTORS.file, ...changes } });
const lookWith = (check: object, collectors: Collectors) =>
  examineWith(collectors, parseCheck(check), { folder: '/nonexistent' } as never);

test('a collector that never answers is told to stop, and is unknown', async () => {
  let signal: AbortSignal | undefined;
  const observe = (_: unknown, bounds: { signal: AbortSignal }) => {
    signal = bounds.signal;
    return new Promise(() => {});
  };
  const result = await lookWith({ file: 'a', exists: false, timeout: '20ms' }, withFile({ observe }));
  expect(result.observation.failure).toEqual({ reason: 'timeout', explanation: 'There was no answer within 20ms.' });
  expect(statuses(result)).toEqual(['unknown']);
  expect(signal?.aborted).toBe(true);
});

test('a failure keeps the names and expectations of the check, and masks its message', async () => {
  const check = { file: 'a.json', maxAge: '1h', json: { '/n': { min: 1 } } };
  const observe = () => Promise.reject(new Error('password=hunter2222'));
  const failed = await lookWith(check, withFile({ observe }));
  const { comparisons } = await look(check, { folder: scratchFolder() });
  expect(failed.comparisons).toEqual(
    comparisons.map(({ name, expected }) => ({ name, expected, actual: 'password=[secret]', status: 'unknown' })),
  );
});

test.each([
  ['is missing', {}],
  ['gives no reading', withFile({ observe: async () => undefined })],
  ['compares nothing', withFile({ compare: async () => [] })],
  ['cannot compare', withFile({ compare: () => Promise.reject(new Error('no')) })],
])('a collector that %s gives one unknown comparison', async (_, collectors) => {
  const result = await lookWith({ file: 'a', exists: false }, collectors);
  expect(statuses(result)).toEqual(['unknown']);
  expect(result.observation.failure?.reason).toBe('unreadable');
});

test.each([
  [{ git: '.' }, 'could never fail'],
  [{ git: '.', clean: false }, 'clean'],
  [{ git: '.', pushed: 'main' }, 'origin/main'],
  [{ sql: 'select 1', database: 'a.db' }, 'could never fail'],
  [{ sql: 'select 1', database: 'a.db', values: {} }, 'could never fail'],
  [{ file: 'a', exists: false, contains: 'x' }, 'must not exist'],
  [{ file: 'a', timeout: '0s' }, 'above 0'],
  [{ command: 'npm test', tests: 3 }, 'Add junit'],
  [{ command: 'npm test', junit: 'out/*.xml' }, 'no wildcards'],
  [{ http: 'file:///a' }, 'http://'],
  [{ s3: 's3://bucket' }, 's3://bucket/key'],
  [{ s3: 's3://bucket/../other/key' }, 'out of the key'],
])('%j is a mistake', (check, fix) => {
  expect(() => parseCheck(check)).toThrow(fix);
});
