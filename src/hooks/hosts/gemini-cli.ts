import { correctedOpening, newSummary } from '../../app/guard/calls/gemini-summary.ts';
import { isFromUser, latestAnswer } from '../../app/guard/calls/gemini-turn.ts';
import { intentOf } from '../../app/guard/calls/steps.ts';
import { attempt } from '../../model/attempt.ts';
import type { Caller, EventOf, HookEvent, HookReply } from '../../model/hook.ts';
import type { HookHost, Payload } from '../host.ts';
import { callerOf, optionalText, sourceOf } from './shared-protocol.ts';

const REACHING_MODEL = new Set<unknown>(['SessionStart', 'BeforeAgent', 'BeforeModel', 'AfterTool']);

export const geminiCli: HookHost = { read, write };

async function read(payload: Payload): Promise<HookEvent | undefined> {
  const caller = geminiCaller(payload);
  switch (payload.hook_event_name) {
    case 'SessionStart':
      return { ...caller, type: 'session_start', source: sourceOf(payload) };
    case 'BeforeAgent': {
      const text = optionalText(payload, 'prompt') ?? '';
      return isFromUser(text, caller) ? { ...caller, type: 'prompt', text } : undefined;
    }
    case 'BeforeModel': {
      const summary = newSummary(payload, caller);
      return summary === undefined ? undefined : { ...caller, type: 'after_compaction', summary };
    }
    case 'BeforeTool':
      return { ...caller, type: 'before_tool', ...intentOf(await stepsOf(payload, caller)) };
    case 'AfterTool':
      return { ...caller, type: 'after_tool', steps: await stepsOf(payload, caller) };
    case 'AfterAgent': {
      const { message, isRetry } = latestAnswer(optionalText(payload, 'prompt_response') ?? '', caller);
      return { ...caller, type: 'stop', message, isRetry: isRetry || payload.stop_hook_active === true };
    }
    case 'SessionEnd':
      return { ...caller, type: 'session_end' };
    default:
      return undefined;
  }
}

function write(reply: HookReply, payload: Payload): string {
  const answer = JSON.stringify({ ...wordsForModel(reply, payload), systemMessage: reply.notice });
  return answer === '{}' ? '' : answer;
}

/** It never allows a call and never changes one: either would get round the user's rules. */
function wordsForModel({ hold, context }: HookReply, payload: Payload): Payload {
  const { hook_event_name: hookEventName } = payload;
  if (hold !== undefined) return { decision: 'deny', reason: hold };
  if (hookEventName === 'BeforeModel') {
    // The host leaves the later messages as they are.
    const messages = attempt(() => correctedOpening(payload, geminiCaller(payload), context));
    return messages === undefined ? {} : { hookSpecificOutput: { hookEventName, llm_request: { messages } } };
  }
  return context === undefined ? {} : { hookSpecificOutput: { hookEventName, additionalContext: context } };
}

function geminiCaller(payload: Payload): Caller {
  return { ...callerOf('gemini-cli', payload), reachesModel: REACHING_MODEL.has(payload.hook_event_name) };
}

async function stepsOf(payload: Payload, caller: Caller): Promise<EventOf<'after_tool'>['steps']> {
  return (await import('../../app/guard/calls/gemini-cli.ts')).geminiCallSteps(payload, caller);
}
