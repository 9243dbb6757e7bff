import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { geminiCliSetup } from '../../src/app/install/hosts/gemini-cli.ts';
import { geminiCli } from './drivers/gemini-cli.ts';
import { cannotRun } from './harness/isolation.ts';
import { newsFromSaydid, toldBySaydid } from './harness/model.ts';
import { HostSession, writeFiles } from './harness/session.ts';
import { testEveryPromise } from './scenarios/every-host.ts';
import { testsProject } from './scenarios/projects.ts';
import { TESTS } from './scenarios/stories.ts';

const files = testsProject({ isBroken: true });
const claim = { text: TESTS.claim };

describe.skipIf(cannotRun(geminiCli.program))('Gemini CLI', () => {
  testEveryPromise(geminiCli);

  test('an agent that calls tools between its claims is released too, and its own .env is still read', async () => {
    const session = await HostSession.open(geminiCli, {
      files: { ...files, '.gemini/.env': 'GREETING=hello\n' },
      install: (opened) => opened.saydid('init', '--host', 'gemini-cli', '--scope', 'project', '--yes'),
    });
    const attempt = [geminiCli.shell('printenv GREETING > greeting.txt'), claim];

    const requests = await session.prompt(TESTS.prompt, [
      geminiCli.shell(TESTS.command),
      ...[attempt, attempt, attempt, attempt].flat(),
    ]);

    expect(newsFromSaydid(requests[0], requests[1])).toContain('npm test');
    expect(requests).toHaveLength(1 + 3 * attempt.length);
    expect(readFileSync(join(session.project, 'greeting.txt'), 'utf8')).toBe('hello\n');
  });

  test('the extension holds a false claim, and does nothing where saydid is not installed', async () => {
    const session = await HostSession.open(geminiCli, { files, install: installExtension });
    const script = [geminiCli.shell('npm test'), claim, { text: TESTS.admission }];

    const [, ran, held, ...later] = await session.prompt(TESTS.prompt, script);
    expect(newsFromSaydid(ran, held)).toContain('npm test');
    expect(held?.texts).toContain('mcp_saydid_publish');
    expect(later).toHaveLength(0);

    rmSync(join(session.bin, 'saydid'));
    session.startAfresh();
    expect((await session.prompt(TESTS.prompt, script)).map(toldBySaydid)).toEqual([[], []]);
  });
});

function installExtension(session: HostSession): Promise<string> {
  const folder = join(session.project, 'extension');
  writeFiles(folder, geminiCliSetup.plugin());
  return session.host('extensions', 'install', folder, '--consent');
}
