import { createInterface } from 'node:readline';

/** Gives the answer, trimmed. It is empty if the input has ended. */
type Ask = (question: string) => Promise<string>;

/** Questions go to stderr, which leaves stdout to the result. */
export function isInteractive(): boolean {
  return process.stdin.isTTY === true && process.stderr.isTTY === true;
}

export async function converse<Result>(conversation: (ask: Ask) => Promise<Result>): Promise<Result> {
  // The terminal edits the line itself, and Ctrl-C keeps its meaning.
  const reader = createInterface({ input: process.stdin, terminal: false });
  const lines = reader[Symbol.asyncIterator]();
  try {
    return await conversation(async (question) => {
      process.stderr.write(question);
      const { value = '' } = await lines.next();
      return value.trim();
    });
  } finally {
    reader.close();
  }
}
