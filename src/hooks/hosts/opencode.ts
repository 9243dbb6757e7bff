import { opencodeCallSteps, opencodeDatabase } from '../../app/guard/calls/opencode.ts';
import { intentOf } from '../../app/guard/calls/steps.ts';
import { shellPaths } from '../../app/guard/shell/paths.ts';
import type { Caller, HookEvent, HookReply } from '../../model/hook.ts';
import type { HookHost, Payload } from '../host.ts';
import { optionalText, requiredText, sourceOf } from './shared-protocol.ts';

const REACHING_MODEL = ['session_start', 'prompt', 'after_tool', 'after_compaction'];

/** OpenCode has no hook commands. These are the messages of saydid's own plugin, assets/opencode-plugin.js. */
export const opencode: HookHost = { read, write };

function read(payload: Payload, env: NodeJS.ProcessEnv): HookEvent | undefined {
  const caller = callerOf(payload, env);
  const { type } = payload;
  switch (type) {
    case 'session_start':
      return { ...caller, type, source: sourceOf(payload) };
    case 'prompt':
      return { ...caller, type, text: optionalText(payload, 'text') ?? '' };
    case 'before_tool':
      return { ...caller, type, ...intentOf(opencodeCallSteps(payload, caller)) };
    case 'after_tool':
      return { ...caller, type, steps: opencodeCallSteps(payload, caller) };
    case 'after_compaction':
      return { ...caller, type, summary: optionalText(payload, 'summary') };
    case 'stop':
      return { ...caller, type, message: optionalText(payload, 'message') ?? '', isRetry: payload.isRetry === true };
    case 'before_compaction':
    case 'session_end':
      return { ...caller, type };
    default:
      return undefined;
  }
}

/** The plugin may have been installed by the host, and then does not know where saydid keeps its files. */
function write(reply: HookReply): string {
  return JSON.stringify({ ...reply, shellPaths: shellPaths() });
}

function callerOf(payload: Payload, env: NodeJS.ProcessEnv): Caller {
  const agentId = optionalText(payload, 'agentId');
  return {
    host: 'opencode',
    sessionId: requiredText(payload, 'sessionId'),
    cwd: requiredText(payload, 'cwd'),
    transcript: opencodeDatabase(env),
    agent: agentId === undefined ? undefined : { id: agentId },
    reachesModel: REACHING_MODEL.includes(requiredText(payload, 'type')) && payload.isTooLate !== true,
  };
}
