import type { Caller, EventOf } from '../../../model/hook.ts';
import { bashResult } from '../../../transcripts/claude-code/bash.ts';
import type { Call, Result } from '../../../transcripts/claude-code/call.ts';
import { changesOf, editResult, otherToolStep } from '../../../transcripts/claude-code/tools.ts';
import { asName, asNumber, asObject, asText, type Json, textsOf } from '../../../transcripts/json.ts';
import { commandStep, editSteps, INTERRUPTED, type Origin } from '../../../transcripts/steps/build.ts';
import { joinLines } from '../../../transcripts/steps/output.ts';
import { originOfCall } from './origin.ts';

/** The steps that the transcript will hold for the call that a post-tool hook is told of. */
export function claudeCodeSteps(payload: Json, caller: Caller): EventOf<'after_tool'>['steps'] {
  const { cwd } = caller;
  const id = asText(payload.tool_use_id);
  const origin = originOfCall(caller, id);
  const input = asObject(payload.tool_input);
  const call: Call = { id, name: asText(payload.tool_name), input, origin, reply: '', cwd, progress: '' };
  const result = resultOf(payload, origin);

  if (call.name === 'Bash') {
    const ran = { ...bashResult(call, result), durationMs: asNumber(payload.duration_ms) };
    const ending = payload.is_interrupt === true ? INTERRUPTED : ran.ending;
    return [commandStep(origin, { callId: id, script: asText(input.command), cwd }, { ...ran, ending })];
  }
  const changes = changesOf(call);
  return changes.length > 0 ? editSteps(origin, changes, editResult(result), cwd) : [otherToolStep(call, result)];
}

function resultOf({ hook_event_name: event, error, tool_response: response }: Json, origin: Origin): Result {
  const isError = event === 'PostToolUseFailure';
  return { text: isError ? asText(error) : textOf(response), isError, details: asObject(response), record: {}, origin };
}

/** A hook gets a tool's structured result, and not the text that the model is shown. */
function textOf(response: unknown): string {
  const { stdout, stderr, file, content, persistedOutputPath: savedAs } = asObject(response);
  if (asName(savedAs)) return `<persisted-output>\nOutput saved to: ${savedAs}\n`;
  if (typeof stdout === 'string') return joinLines(stdout, asText(stderr));
  return textsOf(asObject(file).content ?? content ?? response).join('\n') || (JSON.stringify(response) ?? '');
}
