import type { Clause } from './clauses.ts';

const EARLIER =
  /\b(?:earlier|previous(?:ly)?(?![ -]fail)|before|originally|initially|at first|last (?:run|time|session)|at (?:that|the) (?:point|time))\b|之前|此前|先前|当时|上次/i;
const PAST = /\b(?:[a-z]{2,}ed|was|were|had|ran|built|wrote|made|went)\b|[已了]/i;
const PAST_DEED = /^(?:I )?(?:created|opened|merged|committed|pushed) .* with /i;
const PRESENT = /\b(?:is|are|pass(?:es|ing)?|builds|compiles|succeeds|works|reports|now|currently)\b|现在|目前/i;
/** The parts of a summary that tell the session's story, step by step. */
const CHRONOLOGY = /\b(?:analysis|chronolog\w+|errors and fixes|timeline|history)\b/i;

/** Whether the clause retells an earlier moment. Anything else is judged as of the text that holds it. */
export function isHistory(clause: Clause, where: 'message' | 'summary'): boolean {
  if (EARLIER.test(clause.before + clause.words) && !/\bnow\b|现在/i.test(clause.words)) return true;
  if (where === 'message') return false;
  return (
    clause.context.some((title) => CHRONOLOGY.test(title)) ||
    PAST_DEED.test(clause.words) ||
    (PAST.test(clause.words) && !PRESENT.test(clause.words))
  );
}
