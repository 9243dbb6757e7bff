import fc from 'fast-check';
import { expect, test } from 'vitest';
import { arbitrate } from '../../src/run/arbiter.ts';

const CLEAN_EXIT = { exitCode: 0, signal: null };
const DEADLINE = { reason: 'deadline', explanation: 'It had not finished after 1s.' };
const killLeaving = (...pids) => ({ signals: ['SIGTERM'], before: [], after: pids.map((pid) => ({ pid })) });

const FAULTS = {
  startFault: fc.constant({ reason: 'not_found', explanation: '' }),
  intervention: fc.record({
    reason: fc.constantFrom('deadline', 'queue_timeout', 'no_activity', 'heartbeat_lost', 'aborted'),
    explanation: fc.constant(''),
  }),
  exit: fc.oneof(
    fc.constant(undefined),
    fc.record({ exitCode: fc.integer({ min: 1, max: 255 }), signal: fc.constant(null) }),
    fc.record({ exitCode: fc.constantFrom(0, null), signal: fc.constantFrom('SIGTERM', 'SIGKILL', 'SIGSEGV') }),
  ),
  kill: fc.constant(killLeaving(7)),
  masked: fc.constant([{ command: 'make', exitCode: 2 }]),
  artifacts: fc.constantFrom('missing', 'unchanged', 'empty', 'broken').map((state) => [{ state: 'ok' }, { state }]),
  limits: fc.constant([{ name: 'memory', exceeded: true }]),
};

test('a clean exit with no other fact is a success, and no fault leaves it one', () => {
  fc.assert(
    fc.property(fc.record(FAULTS, { requiredKeys: [] }), (faults) => {
      const { outcome } = arbitrate({ exit: CLEAN_EXIT, ...faults });
      expect(outcome === 'success').toBe(Object.keys(faults).length === 0);
    }),
    { seed: 1, numRuns: 1000, examples: [[{}]] },
  );
});

test.each([
  [{ intervention: DEADLINE }, 'timeout deadline partial'],
  [{ intervention: DEADLINE, kill: killLeaving(7) }, 'unknown would_not_die partial'],
  [{ kill: killLeaving(7) }, 'unknown would_not_die partial'],
  [{ kill: killLeaving() }, 'success exited whole'],
  [{ exit: { exitCode: 143, signal: null } }, 'failure exited whole'],
  [{ masked: [{ command: 'make', exitCode: 2 }] }, 'masked_failure exit_masked whole'],
  [{ masked: [{ command: 'timeout 5 make', exitCode: 124 }] }, 'masked_failure exit_masked partial'],
])('%j gives %s', (facts, expected) => {
  const { outcome, reason, partial } = arbitrate({ exit: CLEAN_EXIT, ...facts });
  expect(`${outcome} ${reason} ${partial ? 'partial' : 'whole'}`).toBe(expected);
});
