import { describe } from 'vitest';
import { geminiCli } from './drivers/gemini-cli.ts';
import { cannotRun } from './harness/isolation.ts';
import { testEveryPromise } from './scenarios/every-host.ts';

describe.skipIf(cannotRun(geminiCli.program))('Gemini CLI', () => {
  testEveryPromise(geminiCli);
});
