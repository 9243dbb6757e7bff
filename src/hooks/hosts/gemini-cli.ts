import { intentOf } from '../../app/guard/calls/steps.ts';
import type { Caller, HookEvent, HookReply } from '../../model/hook.ts';
import type { HookHost, Payload } from '../host.ts';

const WITH_CONTEXT = new Set<unknown>(['SessionStart', 'BeforeAgent', 'AfterTool']);

export const geminiCli: HookHost = { read, write };

async function read(payload: Payload): Promise<HookEvent | undefined> {
  const caller: Caller = {
    host: 'gemini-cli',
    sessionId: String(payload.session_id),
    cwd: String(payload.cwd),
    transcript: String(payload.transcript_path),
    reachesModel: WITH_CONTEXT.has(payload.hook_event_name),
  };
  const steps = async () => (await import('../../app/guard/calls/gemini-cli.ts')).geminiCallSteps(payload, caller);
  switch (payload.hook_event_name) {
    case 'SessionStart':
      return { ...caller, type: 'session_start', source: payload.source === 'resume' ? 'resume' : 'startup' };
    case 'BeforeAgent':
      return { ...caller, type: 'prompt', text: String(payload.prompt) };
    case 'BeforeTool':
      return { ...caller, type: 'before_tool', ...intentOf(await steps()) };
    case 'AfterTool':
      return { ...caller, type: 'after_tool', steps: await steps() };
    case 'AfterAgent':
      return {
        ...caller,
        type: 'stop',
        message: String(payload.prompt_response),
        isRetry: payload.stop_hook_active === true,
      };
    case 'SessionEnd':
      return { ...caller, type: 'session_end' };
    default:
      return undefined;
  }
}

function write({ context, hold, notice }: HookReply, payload: Payload): string {
  if ((context ?? hold ?? notice) === undefined) return '';
  return JSON.stringify({
    systemMessage: notice,
    ...(hold && { decision: 'deny', reason: hold }),
    ...(context && { hookSpecificOutput: { hookEventName: payload.hook_event_name, additionalContext: context } }),
  });
}
