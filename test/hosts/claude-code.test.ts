import { describe } from 'vitest';
import { claudeCode } from './drivers/claude-code.ts';
import { cannotRun } from './harness/isolation.ts';
import { testEveryPromise } from './scenarios/every-host.ts';

describe.skipIf(cannotRun(claudeCode.program))('Claude Code', () => {
  testEveryPromise(claudeCode);
});
