import { SaydidError } from '../model/errors.ts';
import { errorCode } from '../model/system-error.ts';
import { safeText } from './text.ts';

/** An unhandled stream error would crash with exit code 1, which means a verdict. `print` reports the real ones. */
export function guardStreams(): void {
  process.stdout.on('error', () => {});
  process.stderr.on('error', () => {});
}

/** Writes to stdout at the reader's pace. A reader that leaves early, such as `head`, is no error. */
export async function print(chunks: Iterable<string>): Promise<void> {
  for (const chunk of chunks) {
    const error = await new Promise<Error | null | undefined>((resolve) => process.stdout.write(chunk, resolve));
    if (errorCode(error) === 'EPIPE') return;
    if (error) throw new SaydidError('bad_state', `Cannot write the output: ${error.message}`, { cause: error });
  }
}

export function printLines(lines: readonly string[]): Promise<void> {
  return print([`${lines.join('\n')}\n`]);
}

/** Messages quote file names and arguments, so they are foreign text too. */
export function printError(message: string): void {
  process.stderr.write(`saydid: ${safeText(message)}\n`);
}
