import { answerHook } from './answer.ts';
import { readInput, writeOutput } from './stdio.ts';

// Whatever happens, the exit code is 0. Hosts take 2 for a refusal, and show any other as an error at every call.
process.on('uncaughtException', () => process.exit(0));
void answerHook(process.argv.at(-1), readInput).then((answer) => {
  writeOutput(answer);
  process.exit(0);
});
