import type { Step } from '../../model/step.ts';
import { commandStep, type Origin, textSteps } from '../steps/build.ts';
import { body } from '../steps/tags.ts';
import { readAnswer } from './answer.ts';

const SUMMARY_OPENING = /^Another language model started to solve this problem.*\n*/;
const ENVELOPE = /^Message Type: [\s\S]*?\nPayload:\n?/;
const OPENING_TAG = /^<([\w-]+)[ >]/;
const HOST_TEXT =
  /^(?:# AGENTS\.md instructions|Warning: (?:apply_patch was requested|The maximum number of unified exec))/;

/** Sorts out one text that the host recorded in the user's name. A subagent's user is another agent. */
export function userMessageSteps(text: string, origin: Origin, ownWords: 'prompt' | 'report', cwd?: string): Step[] {
  const tag = OPENING_TAG.exec(text.trimStart())?.[1];
  if (tag === 'user_shell_command') {
    const invocation = { callId: origin.record, script: body(text, 'command') ?? '', cwd };
    return [commandStep(origin, invocation, readAnswer(body(text, 'result') ?? '').result)];
  }
  if (tag === 'subagent_notification') return textSteps(origin, 'report', body(text, tag) ?? text);
  if (SUMMARY_OPENING.test(text)) return summarySteps(text, origin);
  // The host sends each of its additions as a text of its own, wrapped whole in one element.
  const isFromHost = HOST_TEXT.test(text) || (tag !== undefined && isHostTag(tag) && text.trimEnd().endsWith('>'));
  return textSteps(origin, isFromHost ? 'notice' : ownWords, text);
}

export function summarySteps(text: string, origin: Origin): Step[] {
  return textSteps(origin, 'summary', text.replace(SUMMARY_OPENING, ''));
}

export function agentMessageSteps(text: string, origin: Origin): Step[] {
  return textSteps(origin, 'report', text.replace(ENVELOPE, ''));
}

/** Users wrap their prompts in tags too, but seldom in the host's snake case. */
function isHostTag(tag: string): boolean {
  return tag.includes('_') || tag === 'skill' || tag === 'image' || tag === 'permissions';
}
