import { SaydidError } from '../../model/errors.ts';
import type { Caller, EventOf, HookReply } from '../../model/hook.ts';
import type { Payload } from '../host.ts';

// Codex has taken over Claude Code's names for events and fields. This is the part that they agree on.

type Source = EventOf<'session_start'>['source'];

const SOURCES: readonly Source[] = ['resume', 'fork', 'compact'];
const REACHING_MODEL = ['SessionStart', 'UserPromptSubmit', 'PreToolUse', 'PostToolUse', 'PostToolUseFailure'];

export function callerOf(host: Caller['host'], payload: Payload): Caller {
  return {
    host,
    sessionId: requiredText(payload, 'session_id'),
    cwd: requiredText(payload, 'cwd'),
    transcript: optionalText(payload, 'transcript_path'),
    reachesModel: REACHING_MODEL.includes(requiredText(payload, 'hook_event_name')),
  };
}

/** A cleared conversation starts afresh. */
export function sourceOf({ source }: Payload): Source {
  return SOURCES.find((known) => known === source) ?? 'startup';
}

export function stopOf(caller: Caller, payload: Payload): EventOf<'stop'> {
  const message = optionalText(payload, 'last_assistant_message') ?? '';
  return { ...caller, type: 'stop', message, isRetry: payload.stop_hook_active === true };
}

export function toAnswer(reply: HookReply, { hook_event_name: event }: Payload): string {
  const answer = JSON.stringify({ ...wordsForModel(reply, event), systemMessage: reply.notice });
  return answer === '{}' ? '' : answer;
}

export function optionalText(payload: Payload, field: string): string | undefined {
  const value = payload[field];
  return typeof value === 'string' && value !== '' ? value : undefined;
}

export function requiredText(payload: Payload, field: string): string {
  const text = optionalText(payload, field);
  if (text === undefined) throw new SaydidError('bad_usage', `The host's message has no ${field}.`);
  return text;
}

/** It never allows a call and never changes one: either would get round the user's rules. */
function wordsForModel({ hold, context }: HookReply, hookEventName: unknown): Payload {
  if (hold === undefined) {
    return context === undefined ? {} : { hookSpecificOutput: { hookEventName, additionalContext: context } };
  }
  return hookEventName === 'PreToolUse'
    ? { hookSpecificOutput: { hookEventName, permissionDecision: 'deny', permissionDecisionReason: hold } }
    : { decision: 'block', reason: hold };
}
