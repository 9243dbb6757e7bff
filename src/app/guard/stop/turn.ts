import type { Caller, EventOf } from '../../../model/hook.ts';
import type { Notes } from '../notes.ts';
import type { GuardedSession } from '../session.ts';

export const MAX_HOLDS = 2;

/** How often one agent has been sent back since the user last spoke. Hosts cap this late or not at all. */
export interface Turn {
  /** Milliseconds since the epoch. It names the turn. */
  startedAt: number;
  holds: number;
  /** Whether the last hold came back as a prompt, after which a host may take the next stop for a first one. */
  isEchoed?: boolean;
  isReleased?: boolean;
}

/** The duty at a prompt. */
export async function beginTurn(event: EventOf<'prompt'>, session: GuardedSession): Promise<undefined> {
  const turn = session.notes.read<Turn>(nameOf(event));
  if (turn !== undefined && isEcho(event.text, turn)) {
    saveTurn(event, session.notes, { ...turn, isEchoed: true });
    return;
  }
  if (turn?.holds) saveTurn(event, session.notes, newTurn());
  if (session.policy.config?.hooks.done && event.agent === undefined) {
    await (await import('./tree.ts')).noteTreeAtStart(session.policy.config.folder, session.notes);
  }
}

export function turnAt(event: EventOf<'stop'>, notes: Notes): Turn {
  const turn = notes.read<Turn>(nameOf(event));
  if (!turn?.holds) return newTurn();
  if (event.isRetry || turn.isEchoed) return turn;
  const next = newTurn();
  saveTurn(event, notes, next);
  return next;
}

export function countHold(event: Caller, notes: Notes, { startedAt, holds }: Turn): void {
  saveTurn(event, notes, { startedAt, holds: holds + 1 });
}

export function saveTurn(event: Caller, notes: Notes, turn: Turn): void {
  notes.write(nameOf(event), turn);
}

/** Some hosts deliver a hold as a prompt, with escapes and with other hooks' words around it. */
function isEcho(prompt: string, { holds, isReleased }: Turn): boolean {
  return holds > 0 && !isReleased && prompt.includes('saydid: ');
}

function newTurn(): Turn {
  return { startedAt: Date.now(), holds: 0 };
}

function nameOf({ agent }: Caller): string {
  return agent ? `turn-${agent.id.replace(/\W/g, '_')}` : 'turn';
}
