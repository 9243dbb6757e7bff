import type { Step } from '../../model/step.ts';
import { asList, asName, asObject, asText, type Json, textsOf } from '../json.ts';
import { type Origin, textSteps, toolStep } from '../steps/build.ts';
import { joinLines } from '../steps/output.ts';
import type { UserTexts } from './user-texts.ts';

/** Reads the attachments that can be the source of a fact. The many others describe tools, modes and dates. */
export function attachmentSteps(attachment: Json, origin: Origin, userTexts: UserTexts): Step[] {
  const type = asText(attachment.type);
  if (type === 'queued_command') return userTexts.readQueued(textsOf(attachment.prompt).join('\n'), origin);
  if (type.startsWith('hook_')) return textSteps(origin, 'notice', hookText(attachment));
  if (type === 'nested_memory') return textSteps(origin, 'notice', asText(asObject(attachment.content).content));
  if (type !== 'file' && type !== 'edited_text_file') return [];
  const output = asText(attachment.snippet ?? asObject(asObject(attachment.content).file).content);
  return [
    toolStep(origin, { name: type, purpose: 'read', target: asName(attachment.filename), output, failed: false }),
  ];
}

function hookText({ content, blockingError, stderr }: Json): string {
  return joinLines(...[content, ...asList(content), asObject(blockingError).blockingError, stderr].map(asText));
}
