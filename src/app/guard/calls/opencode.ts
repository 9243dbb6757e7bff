import type { Caller, EventOf } from '../../../model/hook.ts';
import { asText, type Json } from '../../../transcripts/json.ts';
import { toolSteps } from '../../../transcripts/opencode/tools.ts';
import { evidenceAmong } from './steps.ts';

/** The steps of a call, which the plugin sends in the shape in which the host stores it. */
export function opencodeCallSteps(part: Json, { cwd, transcript = '', agent }: Caller): EventOf<'after_tool'>['steps'] {
  const callId = asText(part.callID);
  const origin = { file: transcript, line: 0, record: callId, time: Date.now(), agent: agent?.id };
  return evidenceAmong(toolSteps(part, origin, callId, cwd));
}
