import { SaydidError } from '../../model/errors.ts';
import { converse, isInteractive } from '../review/prompt.ts';
import type { SetupFlags } from './flags.ts';

export type Confirm = (question: string) => Promise<boolean>;

/** Anything but yes is no. Where nobody can be asked, a question is an error. */
export function withConsent<Result>(flags: SetupFlags, work: (confirm: Confirm) => Promise<Result>): Promise<Result> {
  if (flags.yes) return work(async () => true);
  if (flags.json || !isInteractive()) {
    return work(() => {
      throw new SaydidError('bad_usage', 'Nothing was changed. Add --yes to go ahead, or --dry-run only to look.');
    });
  }
  return converse((ask) => work(async (question) => /^y(?:es)?$/i.test(await ask(`${question} [y/N] `))));
}
