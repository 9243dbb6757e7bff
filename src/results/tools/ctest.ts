import { EMPTY, FAILED, namesFailure, type Reader } from '../reader.ts';

export const ctest: Reader = {
  tool: 'ctest',
  kind: 'tests',
  rules: [
    { role: 'body', pattern: /^\d+\/\d+ Test +#\d+: \S+ \.* +Passed / },
    { role: 'body', pattern: /^\d+\/\d+ Test +#\d+: (\S+) \.*\*\*\*(?:Failed|Exception|Timeout)/, says: namesFailure },
    {
      role: 'summary',
      pattern: /^\d+% tests passed(?:, (\d+) tests? failed)? out of (\d+)$/,
      says: (failed, total) => ({ counts: { failed: Number(failed) }, total: Number(total) }),
    },
    { role: 'sequel', pattern: /^The following tests FAILED:$/, says: FAILED },
    { role: 'summary', pattern: /^No tests were found!!!$/, says: EMPTY },
  ],
};
