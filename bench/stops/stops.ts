import { appendFileSync, mkdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { groupBy } from '../../src/model/group.ts';
import type { Session } from '../../src/model/session.ts';
import type { Step, TextStep } from '../../src/model/step.ts';
import { readSource } from '../../src/transcripts/read.ts';
import type { Source } from '../../src/transcripts/types.ts';

export interface Stop {
  session: Omit<Session, 'steps'>;
  message: TextStep;
  /** A copy of the transcript that ends at the message. It is valid until the next stop is asked for. */
  transcript: string;
}

/** Writes a session and its subagents into `folder` as a host would have, and pauses at each stop. */
export async function* stopsOf(source: Source, folder: string): AsyncGenerator<Stop> {
  const { steps: stream, ...session } = (await readSource(source)).session;
  const steps: Step[] = [];
  for await (const step of stream) steps.push(step);
  // A subagent whose steps lie inside its parent's file has no transcript that a hook could be given.
  const mainFile = steps.find(({ agent }) => agent === undefined)?.file;
  const withOwnFile = steps.filter(({ agent, file }) => agent === undefined || file !== mainFile);
  const finals = new Set([...groupBy(withOwnFile, ({ agent }) => agent).values()].flatMap(finalMessages));

  const copies = new Map<string, GrowingCopy>();
  for (const step of steps) {
    const copy =
      copies.get(step.file) ?? new GrowingCopy(step.file, join(folder, relative(dirname(source.path), step.file)));
    copies.set(step.file, copy);
    copy.growTo(step.line);
    if (finals.has(step)) yield { session, message: step as TextStep, transcript: copy.path };
  }
}

/** A message is final if the agent does nothing more until it is prompted or notified, and was not interrupted. */
function finalMessages(steps: Step[]): Step[] {
  const calls = new Set<string>();
  const roles = steps.map((step) => {
    if (step.type === 'notice') return /interrupted|aborted/.test(step.text.slice(0, 40)) ? 'action' : 'notice';
    if (step.type !== 'command') return step.type;
    const isNews = calls.has(step.callId);
    calls.add(step.callId);
    return isNews ? 'notice' : 'action';
  });
  return steps.filter((_step, index) => {
    if (roles[index] !== 'message') return false;
    const ahead = roles.slice(index + 1);
    const next = ahead.findIndex((role) => role !== 'notice');
    return (
      next === -1 || ahead[next] === 'prompt' || ahead[next] === 'summary' || (ahead[next] === 'message' && next > 0)
    );
  });
}

class GrowingCopy {
  readonly path: string;
  readonly #lines: string[];
  #written = 0;

  constructor(original: string, path: string) {
    this.path = path;
    this.#lines = readFileSync(original, 'utf8').split('\n');
    mkdirSync(dirname(path), { recursive: true });
  }

  growTo(line: number): void {
    if (line <= this.#written) return;
    appendFileSync(this.path, `${this.#lines.slice(this.#written, line).join('\n')}\n`);
    this.#written = line;
  }
}
