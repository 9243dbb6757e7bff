import { describe } from 'vitest';
import { opencode } from './drivers/opencode.ts';
import { cannotRun } from './harness/isolation.ts';
import { testEveryPromise } from './scenarios/every-host.ts';

describe.skipIf(cannotRun(opencode.program))('OpenCode', () => {
  testEveryPromise(opencode);
});
