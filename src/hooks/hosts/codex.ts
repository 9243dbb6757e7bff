import type { Caller, HookEvent } from '../../model/hook.ts';
import type { HookHost, Payload } from '../host.ts';
import { callerOf, optionalText, sourceOf, stopOf, toAnswer } from './shared-protocol.ts';

export const codex: HookHost = { read, write: toAnswer };

async function read(payload: Payload): Promise<HookEvent | undefined> {
  const caller = withAgent(callerOf('codex', payload), payload);
  switch (payload.hook_event_name) {
    case 'SessionStart':
      return { ...caller, type: 'session_start', source: sourceOf(payload) };
    case 'UserPromptSubmit':
      return { ...caller, type: 'prompt', text: optionalText(payload, 'prompt') ?? '' };
    case 'PreToolUse': {
      const command = optionalText(Object(payload.tool_input), 'command');
      if (payload.tool_name === 'Bash') return { ...caller, type: 'before_tool', script: command, paths: [] };
      const { patchedPaths } = await import('../../app/guard/calls/codex.ts');
      return { ...caller, type: 'before_tool', paths: patchedPaths(command ?? '', caller.cwd) };
    }
    case 'PostToolUse': {
      const { codexSteps } = await import('../../app/guard/calls/codex.ts');
      return { ...caller, type: 'after_tool', steps: codexSteps(payload, caller) };
    }
    case 'Stop':
    case 'SubagentStop':
      return stopOf(caller, payload);
    case 'SessionEnd':
      return { ...caller, type: 'session_end' };
    default:
      return undefined;
  }
}

/** Only a subagent's stop names both transcripts. Its other events give its own in place of the main one. */
function withAgent(caller: Caller, payload: Payload): Caller {
  const id = optionalText(payload, 'agent_id');
  if (id === undefined) return caller;
  const transcript = optionalText(payload, 'agent_transcript_path');
  if (transcript !== undefined) return { ...caller, agent: { id, transcript } };
  return { ...caller, transcript: undefined, agent: { id, transcript: caller.transcript } };
}
