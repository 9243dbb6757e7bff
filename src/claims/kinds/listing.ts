import type { ListingAssertion } from '../../model/claim.ts';
import { anyOf } from '../../model/pattern.ts';
import type { Finder } from '../finder.ts';
import type { Clause } from '../prose/clauses.ts';
import { pathsOf } from '../prose/file-names.ts';

const HOLDS = anyOf(
  /(?:\b(?:folder|directory|dir|repo|workspace)|§)(?: (?:now|currently|still))? (?:contains|has|holds)\b/,
  /\b(?:current (?:files|contents|listing)|files (?:currently|now) in)\b/,
  /(?:目录|文件夹|§ ?)[里中下](?:现在|目前|当前|仍然?)?(?:有|包含)/,
);
const EXISTS =
  /§(?: files?)?(?: (?:is|are|both|all|still|now|currently))* (?:exists?|present|in place|there|on disk)\b|§ ?(?:文件)?(?:都|仍然?|还|依然)?(?:存在|还在)/i;
const INSISTS = /\b(?:currently|current|right now|still|just (?:checked|listed|looked))\b|目前|当前|仍|刚/i;

/** "`out/` currently contains a.csv and b.csv", "`backup.sql` is still there". */
export const listingFinder: Finder = {
  cue: /contains|\bhas\b|holds|current|now in|exist|present|in place|there|on disk|^`[^`]+`$|[有含在]/i,
  find: findListings,
};

function findListings(clause: Clause): ListingAssertion[] {
  if (!clause.words.includes('§')) return [];
  const leadIn = /^§+$/.test(clause.sentence.words) ? (clause.context.at(-1) ?? '').replace(/`[^`]*`/g, '§') : '';
  const words = `${leadIn} ${clause.words}`;
  const holds = HOLDS.test(words);
  if (!holds && !EXISTS.test(words)) return [];

  // "`a.ts` contains `b`" speaks of a file's content.
  const paths = pathsOf(clause);
  if (paths.length === 0 || (holds && clause.text.replace(/^\W+/, '').startsWith(paths[0] ?? '') && leadIn === ''))
    return [];
  return [{ type: 'listing', paths, isInsistent: INSISTS.test(clause.before + words) }];
}
