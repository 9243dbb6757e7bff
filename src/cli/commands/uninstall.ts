import type { Command } from 'commander';
import { examples } from '../help.ts';
import { addSetupFlags, type SetupFlags } from '../install/flags.ts';

export function addUninstallCommand(program: Command): void {
  const command = program.command('uninstall').description("take saydid out of your agents' settings");
  addSetupFlags(command, { hosts: 'all', scope: 'both' })
    .addHelpText(
      'after',
      examples({
        'saydid uninstall': 'restore the settings of every host',
        'saydid uninstall --host codex --dry-run': 'see what it would change for one',
      }),
    )
    .action(async (flags: SetupFlags) => (await import('../install/uninstall.ts')).uninstall(flags));
}
