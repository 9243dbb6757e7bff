import type { Command } from 'commander';
import { examples } from '../help.ts';
import type { Format } from '../result.ts';

export function addDoctorCommand(program: Command): void {
  program
    .command('doctor')
    .description("prove that each host's hook holds a false claim, and find what would go unseen")
    .option('--json', 'print the checks as JSON')
    .addHelpText(
      'after',
      examples({
        'saydid doctor': 'check the set-up, and exit with 1 if there is a problem',
        'saydid doctor --json': 'the same, for a script',
      }),
    )
    .action(async (format: Format) => (await import('../install/doctor.ts')).doctor(format));
}
