import type { CiAssertion } from '../../model/claim.ts';
import type { Clause } from '../prose/clauses.ts';

const HOSTED_CHECKS = /\b(?:CI|GitHub|GitLab|PR checks)\b/;
const PASSED =
  /\b(?:CI|checks|jobs?|Actions?|workflows?|pipeline|run)(?: (?:is|are|was|has|have|now|all|still|fully|went))* (?:green|pass(?:es|ed|ing)?\b(?! an?\b| the\b)|succeeded)|(?:pass(?:es|ed|ing)?|green) (?:in|on) (?:CI|GitHub)|CI.{0,6}(?:通过|全绿)/;

/** "CI is green". */
export function findCi(clause: Clause): CiAssertion[] {
  if (!HOSTED_CHECKS.test(clause.words) || !PASSED.test(clause.words)) return [];
  return [{ type: 'ci', isPartial: /\b(?:other|job|some|remaining)\b/i.test(clause.words) }];
}
