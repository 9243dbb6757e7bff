import { CommanderError } from 'commander';
import { SaydidError } from '../model/errors.ts';
import { EXIT, RUN_EXIT } from './exit.ts';
import { guardStreams, printError } from './output.ts';
import { createProgram } from './program.ts';

guardStreams();
try {
  await createProgram().parseAsync();
} catch (error) {
  const status = reportFailure(error);
  process.exitCode = status !== EXIT.ok && process.argv[2] === 'run' ? RUN_EXIT.noVerdict : status;
}

function reportFailure(error: unknown): number {
  // Commander has printed its own message, and throws after help too.
  if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.ok : EXIT.badInput;
  if (error instanceof SaydidError) {
    printError(error.message);
    return EXIT.badInput;
  }
  printError(`This is a fault in saydid itself.\n${error instanceof Error ? error.stack : error}`);
  return EXIT.fault;
}
