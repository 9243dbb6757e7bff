import type { CiAssertion } from '../../model/claim.ts';
import { anyOf, anyWord, pattern } from '../../model/pattern.ts';
import type { Finder } from '../finder.ts';
import type { Clause } from '../prose/clauses.ts';

const HOSTED = /\b(?:CI|GitHub|GitLab|PR checks)\b/;
const SUBJECT = anyWord('CI, checks, jobs?, Actions?, workflows?, pipeline, run');
const PASSED = /(?:green|pass(?:es|ed|ing)?\b(?! an?\b| the\b)|succeeded)/;
const SAYING = anyOf(
  pattern`${SUBJECT}(?: (?:is|are|was|has|have|now|all|still|fully|went))* ${PASSED}`,
  pattern`${PASSED} (?:in|on) (?:CI|GitHub)`,
  /CI.{0,6}(?:通过|全绿)/,
);
const SOME_JOBS = anyWord('other, job, some, remaining');

/** "CI is green". */
export const ciFinder: Finder = {
  cue: HOSTED,
  find: findCi,
};

function findCi({ words }: Clause): CiAssertion[] {
  return SAYING.test(words) ? [{ type: 'ci', isPartial: SOME_JOBS.test(words) }] : [];
}
