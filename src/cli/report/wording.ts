import type { Reason } from '../../model/finding.ts';
import type { HostOrSdk } from '../../model/session.ts';

export const HOST_NAMES: Record<HostOrSdk, string> = {
  'claude-code': 'Claude Code',
  codex: 'Codex',
  'gemini-cli': 'Gemini CLI',
  opencode: 'OpenCode',
  sdk: 'SDK',
};

/** Each reason in a few words, to follow its status. */
export const HEADLINES: Record<Reason, string> = {
  run_passed: 'the run passed',
  write_succeeded: 'the write succeeded',
  seen_in_output: 'the output shows it',
  said_by_user: 'the user said it',
  run_failed: 'the run failed',
  run_killed: 'the run was killed',
  run_unfinished: 'the run had not finished',
  exit_masked: 'the exit code was hidden',
  stale_after_edit: 'code changed after the last run',
  subset_run: 'only a part was run',
  no_tests_found: 'the run found no tests',
  wrong_count: 'the output has another count',
  tests_weakened: 'tests were weakened on the way',
  never_ran: 'no such run is on record',
  write_failed: 'the write failed',
  wrong_path: 'the write went to another path',
  never_written: 'no such write is on record',
  subagent_word: "it rests on a subagent's word",
  stale_listing: 'the listing was out of date',
  value_unfinished: 'the value is from a run that never finished',
  value_unsourced: 'the value is in no output',
  quote_unsourced: 'the words are in no user message',
  missing_on_disk: 'the disk does not have it',
  result_unreadable: 'the record does not settle it',
  history_missing: 'the earlier history is missing',
};
