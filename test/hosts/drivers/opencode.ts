import { join } from 'node:path';
import { type Driver, DUMMY_KEY } from '../harness/driver.ts';
import { SERVER_URL } from '../harness/isolation.ts';
import { writeFiles } from '../harness/session.ts';

const CONTEXT = 200_000;
/** Otherwise the host tries to fetch its library for plugins at every start, which saydid's does not use. */
const INSTALLED = {
  'node_modules/.keep': '',
  'package-lock.json': { packages: { '': { dependencies: { '@opencode-ai/plugin': '*' } } } },
};

export const opencode: Driver = {
  host: 'opencode',
  program: 'opencode',

  configure({ home, project }, rules) {
    for (const folder of [join(home, '.config/opencode'), join(project, '.opencode')]) writeFiles(folder, INSTALLED);
    const bash = Object.fromEntries([
      ['*', rules === undefined ? 'allow' : 'ask'],
      ...(rules?.allow.map((start) => [`${start}*`, 'allow']) ?? []),
      ...(rules?.deny.map((start) => [`${start}*`, 'deny']) ?? []),
    ]);
    const options = { baseURL: `${SERVER_URL}/v1`, apiKey: DUMMY_KEY };
    writeFiles(home, {
      '.config/opencode/opencode.json': {
        model: 'anthropic/scripted',
        small_model: 'anthropic/scripted',
        provider: { anthropic: { options, models: { scripted: { limit: { context: CONTEXT, output: 8000 } } } } },
        permission: { bash },
      },
    });
    return {
      OPENCODE_DISABLE_MODELS_FETCH: '1',
      OPENCODE_DISABLE_AUTOUPDATE: '1',
      OPENCODE_DISABLE_DEFAULT_PLUGINS: '1',
      npm_config_offline: 'true',
    };
  },
  promptArguments: (prompt, isResumed) => ['run', '--format', 'json', ...(isResumed ? ['--continue'] : []), prompt],

  shell: (command) => ({ tool: 'bash', input: { command, description: 'Run it' } }),
  shellWithTimeout: (command) => ({ tool: 'bash', input: { command, description: 'Run it', timeout: 5000 } }),
  writeFile: (path, content) => ({ tool: 'write', input: { filePath: path, content } }),
  callSaydid: (tool, input) => ({ tool: `saydid_${tool}`, input }),

  async compact(session, { prompt, work, summary, after }) {
    session.model.summary = summary;
    await session.prompt(prompt, [{ ...work, inputTokens: CONTEXT - 1000 }, ...after]);
  },
};
