import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Driver, DUMMY_KEY, type Rules } from '../harness/driver.ts';
import { SERVER_URL } from '../harness/isolation.ts';
import { writeFiles } from '../harness/session.ts';

const FULL_CONTEXT = 900_000;
const SILENCE_SECONDS = 8;
const EVERYTHING = ['run_shell_command', 'write_file', 'invoke_agent', 'mcp_saydid_publish'];

export const geminiCli: Driver = {
  host: 'gemini-cli',
  program: 'gemini',

  configure({ home, project }, rules) {
    writeFiles(home, {
      '.gemini/trustedFolders.json': { [project]: 'TRUST_FOLDER' },
      '.gemini/policies/rules.toml': policyOf(rules),
      '.gemini/settings.json': {
        security: { auth: { selectedType: 'gemini-api-key' } },
        general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
        privacy: { usageStatisticsEnabled: false },
        // The shell tool takes no timeout, so a project that stalls on purpose gets a short one for all commands.
        ...(isStalling(project) && { tools: { shell: { inactivityTimeout: SILENCE_SECONDS } } }),
      },
    });
    return { GEMINI_API_KEY: DUMMY_KEY, GOOGLE_GEMINI_BASE_URL: SERVER_URL, GEMINI_CLI_NO_RELAUNCH: 'true' };
  },
  promptArguments: (prompt, isResumed) => [
    ...['--model', 'gemini-2.5-pro', '--output-format', 'stream-json', '--prompt', prompt],
    ...(isResumed ? ['--resume', 'latest'] : []),
  ],

  shell: (command) => ({ tool: 'run_shell_command', input: { command } }),
  shellWithTimeout: (command) => geminiCli.shell(command),
  writeFile: (path, content) => ({ tool: 'write_file', input: { file_path: path, content } }),
  callSaydid: (tool, input) => ({ tool: `mcp_saydid_${tool}`, input }),

  async compact(session, { prompt, work, summary, after }) {
    session.model.summary = `<state_snapshot>\n${summary}\n</state_snapshot>`;
    // The host cuts the history only at a prompt, so it takes a second one.
    await session.prompt(prompt, [work, { text: 'I will look at it next.' }]);
    await session.prompt('Carry on.', [{ ...this.shell('ls'), inputTokens: FULL_CONTEXT }, ...after]);
  },
};

function isStalling(project: string): boolean {
  const probe = join(project, 'probe.mjs');
  return existsSync(probe) && readFileSync(probe, 'utf8').includes('600000');
}

function policyOf(rules: Rules | undefined): string {
  const rule = (tool: string, decision: string, start?: string): string =>
    `[[rule]]\ntoolName = "${tool}"\ndecision = "${decision}"\npriority = 100\n${start ? `commandPrefix = "${start}"` : 'allowRedirection = true'}\n`;
  if (rules === undefined) return EVERYTHING.map((tool) => rule(tool, 'allow')).join('');
  const allowed = rules.allow.map((start) => rule('run_shell_command', 'allow', start));
  return [...allowed, ...rules.deny.map((start) => rule('run_shell_command', 'deny', start))].join('');
}
