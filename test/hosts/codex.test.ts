import { describe } from 'vitest';
import { codexWith } from './drivers/codex.ts';
import { cannotRun } from './harness/isolation.ts';
import { testEveryPromise } from './scenarios/every-host.ts';

const codex = codexWith('scripted');

describe.skipIf(cannotRun(codex.program))('Codex', () => {
  testEveryPromise(codex);
});
