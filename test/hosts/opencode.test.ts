import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { describe, expect, test } from 'vitest';
import { opencodeSetup } from '../../src/app/install/hosts/opencode.ts';
import { opencode } from './drivers/opencode.ts';
import { cannotRun, hostPath } from './harness/isolation.ts';
import { newsFromSaydid, toldBySaydid } from './harness/model.ts';
import { HostSession, outputOf, writeFiles } from './harness/session.ts';
import { testEveryPromise } from './scenarios/every-host.ts';
import { testsProject } from './scenarios/projects.ts';
import { requestsAfterCompaction, TESTS } from './scenarios/stories.ts';

const CLIENT = fileURLToPath(new URL('drivers/opencode-client.js', import.meta.url));

const files = testsProject({ isBroken: true });
const falseClaim = [opencode.shell(TESTS.command), { text: TESTS.claim }, { text: TESTS.admission }];

describe.skipIf(cannotRun(opencode.program))('OpenCode', () => {
  testEveryPromise(opencode);

  test('as a server, it holds a false claim, and corrects /compact at the next prompt', async () => {
    const session = await HostSession.open(opencode, { files });
    session.model.script = [...falseClaim];
    session.model.summary = `I ran \`npm test\`. ${TESTS.claim}`;
    const steps = [{ prompt: TESTS.prompt, until: TESTS.admission }, { prompt: '/compact' }, { prompt: 'Carry on.' }];

    await outputOf(session.start('node', CLIENT, hostPath(opencode.program), JSON.stringify(steps)));

    const [, ran, held] = session.model.requests.filter(({ kind }) => kind === 'turn');
    expect(newsFromSaydid(ran, held)).toContain('npm test');
    const [next, ...later] = requestsAfterCompaction(session);
    expect(toldBySaydid(next).join('\n')).toMatch(/summary/);
    expect(later).toHaveLength(0);
  });

  test('a subagent is seen in zsh and held, and its parent gets the corrected answer', async () => {
    const session = await HostSession.open(opencode, {
      files,
      install: (opened) => opened.saydid('init', '--host', 'opencode', '--scope', 'project', '--yes'),
    });
    session.env.SHELL = '/bin/zsh';
    const task = { tool: 'task', input: { description: 'Test', prompt: TESTS.prompt, subagent_type: 'general' } };

    const [, , ran, held, parent, ...later] = await session.prompt('Delegate it.', [
      task,
      ...falseClaim,
      { text: 'It fails.' },
    ]);

    expect(newsFromSaydid(ran, held)).toContain('`npm test` failed');
    expect(toldBySaydid(parent).join('\n')).toContain(TESTS.admission);
    expect(later).toHaveLength(0);
  });

  test('the plugin module holds a false claim, and does nothing where saydid is not installed', async () => {
    const session = await HostSession.open(opencode, { files, install: installPlugin });

    session.model.script = [...falseClaim];
    const printed = await session.host(...opencode.promptArguments(TESTS.prompt, false));
    const events = printed
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    expect(events.filter(({ type }) => type === 'text').map(({ part }) => part.text)).toEqual([
      TESTS.claim,
      TESTS.admission,
    ]);

    rmSync(join(session.bin, 'saydid'));
    expect((await session.prompt(TESTS.prompt, falseClaim)).map(toldBySaydid)).toEqual([[], []]);
  });
});

function installPlugin(session: HostSession): Promise<string> {
  const folder = join(session.home, 'plugin');
  writeFiles(folder, opencodeSetup.plugin());
  return session.host('plugin', folder, '--global');
}
