import { homedir } from 'node:os';
import type { Caller, EventOf } from '../../../model/hook.ts';
import { asObject, asText, type Json } from '../../../transcripts/json.ts';
import { openCode } from '../../../transcripts/opencode/reader.ts';
import { toolSteps } from '../../../transcripts/opencode/tools.ts';
import { originOfCall } from './origin.ts';
import { evidenceAmong } from './steps.ts';

/** The steps of a call, which the plugin sends in the shape in which the host stores it. */
export function opencodeCallSteps(payload: Json, caller: Caller): EventOf<'after_tool'>['steps'] {
  const part = asObject(payload.part);
  const callId = asText(part.callID);
  return evidenceAmong(toolSteps(part, originOfCall(caller, callId), callId, caller.cwd));
}

export function opencodeDatabase(env: NodeJS.ProcessEnv): string | undefined {
  return openCode.usualPlaces({ env, home: homedir() })[0];
}
