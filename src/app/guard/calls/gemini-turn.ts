import { statSync } from 'node:fs';
import { attempt } from '../../../model/attempt.ts';
import type { Caller, EventOf } from '../../../model/hook.ts';
import { readRange } from '../../../transcripts/input/side-file.ts';
import { parseObject, textsOf } from '../../../transcripts/json.ts';
import { notesOf } from '../session.ts';

const NOTE = 'gemini-turn';
const TAIL_BYTES = 256 * 1024;
/** The host joins the reasons of all hooks that held the stop, a line each. */
const OUR_HOLD = /^saydid:/m;
const NO_ANSWER = '[no response text]';

/** What has happened since the user last spoke. */
interface Turn {
  isHeld: boolean;
  /** The length of the text that earlier stops were given. */
  answered: number;
}

/** The host announces a hold as a new prompt. This tells the two apart, and notes which it was. */
export function isFromUser(prompt: string, caller: Caller): boolean {
  const notes = notesOf(caller);
  const answered = notes.read<Turn>(NOTE)?.answered ?? 0;
  const isHeld = answered > 0 && OUR_HOLD.test(prompt);
  notes.write(NOTE, { isHeld, answered: isHeld ? answered : 0 } satisfies Turn);
  return !isHeld;
}

/**
 * `response` is all that the agent has said since the user's prompt, of which only the last message is its answer.
 * The host's own flag for a retry is lost once the agent calls a tool.
 */
export function latestAnswer(response: string, caller: Caller): Pick<EventOf<'stop'>, 'message' | 'isRetry'> {
  const notes = notesOf(caller);
  const { isHeld, answered } = notes.read<Turn>(NOTE) ?? { isHeld: false, answered: 0 };
  notes.write(NOTE, { isHeld, answered: response.length } satisfies Turn);
  const stored = attempt(() => lastStoredMessage(caller.transcript ?? ''));
  const isStored = stored !== undefined && response.trimEnd().endsWith(stored);
  const message = isStored ? stored : response.slice(answered).trim();
  return { message: message === NO_ANSWER ? '' : message, isRetry: isHeld };
}

function lastStoredMessage(transcript: string): string | undefined {
  const { size } = statSync(transcript);
  const lines = readRange(transcript, Math.max(0, size - TAIL_BYTES), size).split('\n');
  const record = parseObject(lines.findLast((line) => parseObject(line)?.type === 'gemini') ?? '');
  return textsOf(record?.content).join('').trim() || undefined;
}
