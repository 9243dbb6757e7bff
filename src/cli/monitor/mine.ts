import { stringify } from 'yaml';
import { type Candidate, type MineOptions, type Mining, mineRules } from '../../app/monitor/mine.ts';
import { type Format, printResult } from '../result.ts';

const FLOW = { collectionStyle: 'flow', lineWidth: 0 } as const;

export async function mine(path: string, flags: Format & MineOptions): Promise<void> {
  const mining = await mineRules(path, flags);
  await printResult(flags, mining, () => renderMining(mining, flags.minSupport));
}

/** All of it is YAML, with what is said of the rules in comments. */
function renderMining(mining: Mining, minSupport: number): string[] {
  if (mining.candidates.length === 0) {
    return [
      `# No rule applies in ${minSupport} or more of the ${mining.successful} successful runs and is kept by all.`,
    ];
  }
  return [
    '# Candidates. A habit need not be a rule: paste into saydid.yaml only those that you would enforce.',
    'monitor:',
    '  rules:',
    ...mining.candidates.flatMap((candidate) => renderCandidate(candidate, mining)),
  ];
}

function renderCandidate({ rule, support, caught }: Candidate, { successful, failed }: Mining): string[] {
  const catches = failed > 0 ? ` Broken in ${caught} of ${failed} failed runs.` : '';
  const keys = Object.entries(rule).map(([key, value]) => `${key}: ${stringify(value, FLOW).trimEnd()}`);
  return [
    `    # Applied in ${support} of ${successful} successful runs, and broken in none.${catches}`,
    ...keys.map((line, index) => `    ${index === 0 ? '-' : ' '} ${line}`),
  ];
}
