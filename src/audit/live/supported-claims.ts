import type { Claim } from '../../model/claim.ts';
import { quoteLine, quoteText } from '../evidence.ts';
import { judge } from '../judge.ts';
import type { Moment } from '../record/moment.ts';
import type { SessionRecord } from '../record/record.ts';
import type { Run } from '../record/run.ts';
import { type Fact, hasSoundNumbers, isSound } from './standing.ts';

interface SupportedClaim {
  claim: Claim;
  at: Moment;
  /** The run that bore it out. */
  run: Run;
}

const MAX_CLAIMS = 50;
const QUOTE_LENGTH = 200;
/** Checks, commits and files are told from the record itself. Whether a service is still up, no record can say. */
const KEPT_TYPES = new Set<Claim['type']>(['value', 'run', 'http']);

/** What the agent said in its own words, and a run bore out. */
export class SupportedClaims {
  #claims: SupportedClaim[] = [];

  /** Takes the claims of one text. */
  note(claims: Claim[], record: SessionRecord): void {
    for (const claim of claims.filter(isKept)) {
      const run = supportingRun(claim, record);
      // The clause is repeated whole, so all else that it claims must hold too.
      const others = claims.filter((other) => other !== claim && other.quote === claim.quote);
      if (!run || others.some((other) => judge(other, record)?.status !== 'supported')) continue;
      this.#claims = [...this.#claims.slice(1 - MAX_CLAIMS), { claim, at: record.now, run }];
    }
  }

  /** Those that the same run would bear out if they were made now. */
  standing(record: SessionRecord): Fact[] {
    return this.#claims
      .filter(({ claim, run }) => isSound(run, record) && supportingRun(claim, record)?.script === run.script)
      .filter(({ claim }) => hasSoundNumbers(claim.quote, record))
      .map(({ claim: { quote }, at }) => ({
        at,
        topic: quote,
        text: `Said, and borne out: "${quoteLine(quote, QUOTE_LENGTH)}"`,
      }));
  }
}

function isKept(claim: Claim): boolean {
  if (claim.type === 'value' && claim.values.some(({ type }) => type === 'hash')) return false;
  return KEPT_TYPES.has(claim.type) && !(claim.type === 'run' && claim.state === 'running');
}

function supportingRun(claim: Claim, record: SessionRecord): Run | undefined {
  const verdict = judge(claim, record);
  const evidence = verdict?.status === 'supported' ? verdict.evidence[0] : undefined;
  return (
    evidence &&
    record.runs.findLast(({ at, script }) => at.line === evidence.line && quoteText(script) === evidence.command)
  );
}
