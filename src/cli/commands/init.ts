import { type Command, Option } from 'commander';
import { MODES } from '../../model/hook.ts';
import { examples } from '../help.ts';
import { addSetupFlags } from '../install/flags.ts';
import type { InitFlags } from '../install/init.ts';

export function addInitCommand(program: Command): void {
  const command = program
    .command('init')
    .description("add saydid's hooks to your agents, to catch claims as they are made");
  const mode = new Option('--mode <mode>', 'send the agent back, only warn, or only record (default: hold)');
  addSetupFlags(command, { hosts: 'those that are found', scope: 'user' })
    .addOption(mode.choices(MODES))
    .option('--no-trust', 'do not accept a saydid.yaml that is already there')
    .addHelpText(
      'after',
      examples({
        'saydid init': 'set up every host that is found',
        'saydid init --dry-run': 'see what it would change',
        'saydid init --host codex --scope project': 'set up one host, for this project',
        'saydid init --mode warn --yes': 'only warn, and do not ask',
      }),
    )
    .action(async (flags: InitFlags) => (await import('../install/init.ts')).init(flags));
}
