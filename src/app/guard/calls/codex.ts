import { statSync } from 'node:fs';
import { attempt } from '../../../model/attempt.ts';
import type { Caller, EventOf } from '../../../model/hook.ts';
import { readAnswer, readCompletion } from '../../../transcripts/codex/answer.ts';
import { patchResult } from '../../../transcripts/codex/edits.ts';
import { otherToolSteps } from '../../../transcripts/codex/other-tools.ts';
import { folderOf } from '../../../transcripts/codex/requests.ts';
import { readRange } from '../../../transcripts/input/side-file.ts';
import { asObject, asText, type Json, parseObject, textsOf } from '../../../transcripts/json.ts';
import { commandStep, editSteps, NO_STATUS, resolvePath } from '../../../transcripts/steps/build.ts';
import { toOutput } from '../../../transcripts/steps/output.ts';
import { changesOfPatch } from '../../../transcripts/steps/patch.ts';
import { originOfCall } from './origin.ts';

/** The record of a command's end is among the last. It holds the output, and so is now and then large. */
const TAIL_SIZES = [64 * 1024, 4 * 1024 * 1024];

/** The steps that the transcript will hold for the call that a post-tool hook is told of. */
export function codexSteps(payload: Json, caller: Caller): EventOf<'after_tool'>['steps'] {
  const { tool_name: name, tool_response: response } = payload;
  const callId = asText(payload.tool_use_id);
  const origin = originOfCall(caller, callId);
  const input = asObject(payload.tool_input);
  const answer = textsOf(asObject(response).content ?? response).join('\n');

  if (name === 'Bash') {
    const end = attempt(() => findEnd(origin.file, callId));
    const invocation = { callId, script: asText(input.command), cwd: folderOf(end?.cwd) ?? caller.cwd };
    return [commandStep(origin, invocation, end ? readCompletion(end) : { ending: NO_STATUS, ...toOutput(answer) })];
  }
  if (name === 'apply_patch') {
    return editSteps(origin, changesOfPatch(asText(input.command)), patchResult(readAnswer(answer).result), caller.cwd);
  }
  return otherToolSteps(asText(name), input, answer, origin, caller.cwd).filter((step) => step.type === 'tool');
}

export function patchedPaths(patch: string, cwd: string): string[] {
  return changesOfPatch(patch).map(({ path }) => resolvePath(cwd, path));
}

/** The hook is told only a command's output. Its exit code is in the transcript. */
function findEnd(transcript: string, callId: string): Json | undefined {
  const { size } = statSync(transcript);
  for (const tailSize of TAIL_SIZES) {
    const end = readRange(transcript, Math.max(0, size - tailSize), size)
      .split('\n')
      .filter((line) => line.includes(callId))
      .map((line) => asObject(asObject(parseObject(line)?.payload).item))
      .findLast((item) => item.type === 'CommandExecution' && item.id === callId);
    if (end !== undefined) return end;
  }
  return undefined;
}
