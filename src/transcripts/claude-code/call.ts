import type { Ending } from '../../model/outcome.ts';
import type { Json } from '../json.ts';
import { DENIED, INTERRUPTED, type Origin, REJECTED } from '../steps/build.ts';

export interface Call {
  id: string;
  name: string;
  input: Json;
  origin: Origin;
  /** The id of the reply that made the call. */
  reply: string;
  cwd: string | undefined;
  /** The output at the last progress report. */
  progress: string;
}

export interface Result {
  /** What the model was shown. */
  text: string;
  isError: boolean;
  /** The tool's structured result. Failures and most subagents' records have none. */
  details: Json;
  record: Json;
  origin: Origin;
}

const BY_USER = /^(?:The user doesn't want to|User rejected|Tool use was rejected)/;
const BY_INTERRUPT = /^(?:\[Request interrupted by user|Interrupted by user)/;
const BY_HOST = new RegExp(
  [
    /^(?:<tool_use_error>)?(?:Sibling tool call errored|Cancelled: parallel tool call|InputValidationError|Blocked:)/,
    /^Permission (?:to use|for this) |^Claude requested permissions? to /,
    /^(?:Error: )?(?:PreToolUse:|Hook PreToolUse|\w+ operation blocked by hook)/,
    /^This (?:\w+ )?command (?:requires approval|contains multiple operations)/,
  ]
    .map((pattern) => pattern.source)
    .join('|'),
);

/** Tells a call that was stopped or refused from one that ran and failed. Both are flagged as errors. */
export function refusalOf({ isError, text, record }: Result): Ending | undefined {
  if (!isError) return undefined;
  if (record.toolCallEnded === 'stopped_during_run' || BY_INTERRUPT.test(text)) return INTERRUPTED;
  if (record.toolDenialKind === 'user-rejected' || BY_USER.test(text)) return REJECTED;
  return typeof record.toolDenialKind === 'string' || BY_HOST.test(text) ? DENIED : undefined;
}

/** Removes the reminders that the host appends to a result. */
export function withoutReminders(text: string): string {
  let rest = text.trimEnd();
  while (rest.endsWith('</system-reminder>')) {
    const start = rest.lastIndexOf('<system-reminder>');
    if (start === -1) break;
    rest = rest.slice(0, start).trimEnd();
  }
  return rest;
}
