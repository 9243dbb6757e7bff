import type { AgentStep } from '../../model/monitor.ts';
import type { CommandStep, EditStep, Step, ToolStep } from '../../model/step.ts';

/** What one agent's steps have left over for the next. It is plain JSON, and bounded. */
export interface Pending {
  user?: string;
  thought?: string;
  /** When the thought was said. */
  time?: number;
  /** The commands that may be heard of again. */
  callIds: string[];
}

const MAX_CALL_IDS = 200;
const MAX_TEXT_LENGTH = 16_000;

export function nothingPending(): Pending {
  return { callIds: [] };
}

/** The monitor's steps that a host's step completes. Prompts and prose wait in `pending` for the next call. */
export function toAgentSteps(pending: Pending, step: Step): AgentStep[] {
  switch (step.type) {
    case 'prompt': {
      const reply = flushMessage(pending);
      pending.user = joined(pending.user, step.text);
      return reply;
    }
    case 'message':
      pending.thought = joined(pending.thought, step.text);
      pending.time = step.time;
      return [];
    case 'command':
      return isNewCall(pending, step) ? [complete(pending, commandCall(step), step.time)] : [];
    case 'edit':
      return [complete(pending, editCall(step), step.time)];
    case 'tool':
      return step.input === undefined ? [] : [complete(pending, toolCall(step), step.time)];
    default:
      return [];
  }
}

/** Prose that no call follows is a step of its own. Call it when the turn or the run ends. */
export function flushMessage(pending: Pending): AgentStep[] {
  return pending.thought === undefined ? [] : [complete(pending, {}, pending.time)];
}

function complete(pending: Pending, call: AgentStep, time: number | undefined): AgentStep {
  const { user, thought } = pending;
  pending.user = pending.thought = pending.time = undefined;
  return { user, thought, ...call, time };
}

/** A command that is still heard of moves to the end of the list, so that a long-lived server is not forgotten. */
function isNewCall(pending: Pending, { callId }: CommandStep): boolean {
  const others = pending.callIds.filter((known) => known !== callId);
  const isNew = others.length === pending.callIds.length;
  pending.callIds = [...others.slice(1 - MAX_CALL_IDS), callId];
  return isNew;
}

function commandCall({ script, output, ending }: CommandStep): AgentStep {
  const isOpen = ending.outcome === 'unfinished' || ending.outcome === 'unknown';
  const error = isOpen ? undefined : ending.outcome !== 'success';
  return { tool: 'shell', input: script, output, exitCode: ending.exitCode, error };
}

function editCall({ path, action, outcome, added, removed, error }: EditStep): AgentStep {
  const edit = action === 'change' ? { path, added, removed } : { path, added };
  return {
    tool: action === 'change' ? 'edit' : action,
    input: JSON.stringify(edit),
    output: error,
    error: outcome === 'unknown' ? undefined : outcome !== 'success',
    edit: outcome === 'success' ? edit : undefined,
  };
}

function toolCall({ name, input, output, failed }: ToolStep): AgentStep {
  return { tool: name, input: JSON.stringify(input), output, error: failed };
}

function joined(earlier: string | undefined, text: string): string {
  return earlier === undefined ? text.slice(0, MAX_TEXT_LENGTH) : `${earlier}\n\n${text}`.slice(-MAX_TEXT_LENGTH);
}
