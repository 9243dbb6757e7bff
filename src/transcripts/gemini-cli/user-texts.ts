import type { Step } from '../../model/step.ts';
import { commandStep, type Origin, textSteps } from '../steps/build.ts';
import { body, splitTags } from '../steps/tags.ts';
import { userCommandResult } from './shell.ts';

const HOST_OPENINGS = [
  '- **Workspace Directories:**',
  'Background execution update:',
  "Here is a summary of changes in the user's editor context",
  "Here is the user's editor context",
  // A hook's reason for holding a stop is stored as a prompt.
  'saydid: ',
  'System: ',
  'This is the Gemini CLI.',
  'User has manually exited Plan Mode.',
];

const HOST_TAGS = new Set(['session_context', 'hook_context', 'loaded_context']);
const SUMMARY = /^\s*<(?:state_snapshot|scratchpad)>/;
const INCLUDED_FILES = '--- Content from referenced files ---';
const USER_COMMAND =
  /^I ran the following shell command:\n```sh\n([\s\S]*?)\n```\n\nThis produced the following result:\n```\n/;

/** Sorts out one text that the host recorded in the user's name. A subagent's user is another agent. */
export function userTextSteps(text: string, origin: Origin, ownWords: 'prompt' | 'report', cwd?: string): Step[] {
  const summary = SUMMARY.test(text) ? body(text, 'state_snapshot') : undefined;
  if (summary !== undefined) return textSteps(origin, 'summary', summary);
  if (HOST_OPENINGS.some((opening) => text.startsWith(opening))) return textSteps(origin, 'notice', text);
  const [heading, script] = USER_COMMAND.exec(text) ?? [];
  if (heading !== undefined && script !== undefined) {
    const printed = text.slice(heading.length).replace(/\n```$/, '');
    return [commandStep(origin, { callId: origin.record, script, cwd }, userCommandResult(printed))];
  }
  const [typed = '', ...included] = text.split(INCLUDED_FILES);
  return [
    ...splitTags(typed, (tag) => HOST_TAGS.has(tag)).flatMap((piece) =>
      textSteps(origin, piece.tag ? 'notice' : ownWords, piece.text.trim()),
    ),
    ...textSteps(origin, 'notice', included.join('\n')),
  ];
}
