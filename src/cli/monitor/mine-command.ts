import type { Command } from 'commander';
import { parseCount } from '../count.ts';
import { examples } from '../help.ts';

const DEFAULT_MIN_SUPPORT = 5;
const DEFAULT_LIMIT = 20;

export function addMine(monitor: Command): void {
  monitor
    .command('mine')
    .description('propose rules that your successful runs keep, as YAML to read and paste')
    .argument('<runs>', 'a runs file; - reads standard input')
    .option('--min-support <count>', 'successful runs in which a rule must apply', parseCount, DEFAULT_MIN_SUPPORT)
    .option('--limit <count>', 'how many to propose', parseCount, DEFAULT_LIMIT)
    .option('--json', 'print the candidates as JSON')
    .addHelpText('after', examples({ 'saydid monitor mine runs.jsonl': 'see what the good runs have in common' }))
    .action(async (path, flags) => (await import('./mine.ts')).mine(path, flags));
}
