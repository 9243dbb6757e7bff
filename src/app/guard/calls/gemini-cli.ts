import type { Caller, EventOf } from '../../../model/hook.ts';
import { noDamage } from '../../../transcripts/damage.ts';
import { Tools } from '../../../transcripts/gemini-cli/tools.ts';
import { asObject, asText, type Json, textsOf } from '../../../transcripts/json.ts';
import { originOfCall } from './origin.ts';
import { evidenceAmong } from './steps.ts';

/** The steps of the call in a `BeforeTool` or `AfterTool` payload, as the transcript's reader will find them. */
export function geminiCallSteps(payload: Json, caller: Caller): EventOf<'after_tool'>['steps'] {
  const { llmContent, returnDisplay, error } = asObject(payload.tool_response);
  const output = textsOf(llmContent).join('\n');
  const entry = {
    name: payload.tool_name,
    args: payload.tool_input,
    status: error ? 'error' : 'success',
    result: { functionResponse: { response: { output, error: asObject(error).message } } },
    resultDisplay: returnDisplay,
  };
  // Hooks are given no id for a call, so its time names it.
  const origin = originOfCall(caller, asText(payload.timestamp));
  const tools = new Tools({
    file: origin.file,
    header: { project: caller.cwd },
    joinedAgents: new Set(),
    seen: new Set(),
    damage: noDamage(),
  });
  return evidenceAmong(tools.read(entry, origin, 0));
}
