import { tmpdir, userInfo } from 'node:os';
import { join } from 'node:path';
import { attempt } from '../../model/attempt.ts';
import type { Caller, HookReply } from '../../model/hook.ts';
import { escapeControls, maskSecrets } from '../../model/redact.ts';
import { errorMessage } from '../../model/system-error.ts';
import { Notes } from './notes.ts';
import { sharedNotes } from './session.ts';

const MAX_MESSAGE_LENGTH = 300;
const MAX_SESSIONS = 50;
/** For a fault that comes before the session is known. */
const ANY_SESSION_MS = 3_600_000;

/** The latest fault, which `saydid doctor` shows, and the sessions that have been told of one. */
export interface Faults {
  message: string;
  at: string;
  told: string[];
}

/** Tells the user of a session's first fault. It never throws. */
export function reportFault(error: unknown, caller: Pick<Caller, 'host'> & Partial<Caller>): HookReply | undefined {
  const message = escapeControls(maskSecrets(errorMessage(error))).slice(0, MAX_MESSAGE_LENGTH);
  const session = `${caller.host} ${caller.sessionId ?? Math.floor(Date.now() / ANY_SESSION_MS)}`;
  // The fault may be that the state folder cannot be written.
  const spare = (): Notes => new Notes(join(tmpdir(), `saydid-${userInfo().uid}`));
  const isFirst = attempt(() => note(sharedNotes(), session, message)) ?? attempt(() => note(spare(), session, ''));
  if (isFirst === false) return undefined;
  return { notice: `saydid could not check, and let the agent go on: ${message} See: saydid doctor` };
}

function note(notes: Notes, session: string, message: string): boolean {
  const told = notes.read<Faults>('faults')?.told ?? [];
  const faults: Faults = {
    message,
    at: new Date().toISOString(),
    told: [...new Set([...told, session])].slice(-MAX_SESSIONS),
  };
  notes.write('faults', faults);
  return !told.includes(session);
}
