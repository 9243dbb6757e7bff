import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { codexSetup } from '../../src/app/install/hosts/codex.ts';
import { call, codexWith, reviewHooks } from './drivers/codex.ts';
import { cannotRun } from './harness/isolation.ts';
import { type ModelRequest, newsFromSaydid, toldBySaydid } from './harness/model.ts';
import { HostSession, writeFiles } from './harness/session.ts';
import { testEveryPromise } from './scenarios/every-host.ts';
import { probeProject, testsProject } from './scenarios/projects.ts';
import { PROBE, requestsAfterCompaction, TESTS } from './scenarios/stories.ts';

const codex = codexWith('scripted');
const MASKED_RUN = [codex.shell(TESTS.command), { text: TESTS.claim }, { text: TESTS.admission }];

describe.skipIf(cannotRun(codex.program))('Codex', () => {
  testEveryPromise(codex);

  test('where the server hides the summary, a run that is still going is restated all the same', async () => {
    const driver = codexWith('OpenAI');
    const session = await HostSession.open(driver, { files: probeProject({ stalls: true }) });

    const work = call('exec_command', { cmd: PROBE.command, yield_time_ms: 2000 });
    await driver.compact(session, { ...PROBE, work, after: [{ text: PROBE.claim }, { text: PROBE.admission }] });

    const [compacted, held] = requestsAfterCompaction(session);
    expect(compacted?.texts).toContain('opaque');
    expect(toldBySaydid(compacted).join('\n')).toMatch(/Whatever the summary.*node probe\.mjs/s);
    expect(newsFromSaydid(compacted, held)).toContain(PROBE.command);
  });

  test("a project's hooks wait for the user's review, and then see bash and zsh in the sandbox", async () => {
    const init = ['init', '--host', 'codex', '--scope', 'project', '--yes'];
    const unreviewed = { ...codex, finishSetUp: undefined };
    const session = await HostSession.open(unreviewed, {
      files: testsProject({ isBroken: true }),
      install: async (fresh) => Object.assign(fresh.env, { SHELL: '/bin/zsh' }),
    });
    expect(await session.saydid(...init)).toContain("skips saydid's hooks");
    expect(await session.prompt(TESTS.prompt, MASKED_RUN)).toHaveLength(2);

    await reviewHooks(session);
    expect(await session.saydid(...init)).not.toContain("skips saydid's hooks");
    const [start, inBash, inZsh] = await session.prompt(TESTS.prompt, [
      call('exec_command', { cmd: TESTS.command, shell: '/bin/bash', yield_time_ms: 30_000 }),
      call('exec_command', { cmd: 'npm test | tail -2', shell: '/bin/zsh', yield_time_ms: 30_000 }),
      { text: TESTS.admission },
    ]);

    expect(newsFromSaydid(start, inBash)).toMatch(TESTS.verdict);
    expect(newsFromSaydid(inBash, inZsh)).toMatch(TESTS.verdict);
  });

  test('a subagent is held at its own stop', async () => {
    const session = await HostSession.open(codex, { files: testsProject({ isBroken: true }) });
    const namespace = 'collaboration';
    const ofParent = [
      { namespace, tool: 'spawn_agent', input: { task_name: 'test', message: TESTS.prompt, fork_turns: 'none' } },
      { namespace, tool: 'wait_agent', input: { timeout_ms: 120_000 } },
      { text: TESTS.admission },
    ];
    const ofChild = [...MASKED_RUN];
    const isParent = ({ texts }: ModelRequest): boolean => texts.includes('Delegate.');
    // The two run side by side.
    const answer = (request: ModelRequest) => (isParent(request) ? ofParent : ofChild).shift() ?? { text: 'Done.' };

    const requests = await session.prompt('Delegate.', Array(10).fill(answer));

    const [, ran, held] = requests.filter((request) => !isParent(request));
    expect(newsFromSaydid(ran, held)).toContain(TESTS.objection);
    expect(requests.filter(isParent)).toHaveLength(3);
  });

  test('the plugin alone brings the MCP server, and holds a claim whose run lost its status', async () => {
    const session = await HostSession.open(codex, {
      files: testsProject({ isBroken: true }),
      async install(fresh) {
        writeFiles(join(fresh.home, 'plugin'), codexSetup.plugin());
        await fresh.host('plugin', 'marketplace', 'add', join(fresh.home, 'plugin'));
        await fresh.host('plugin', 'add', 'saydid@saydid');
      },
    });

    const [, ran, held] = await session.prompt(TESTS.prompt, MASKED_RUN);

    expect(await session.host('mcp', 'list')).toMatch(/saydid +saydid +mcp/);
    expect(newsFromSaydid(ran, held)).toContain('lost its exit status');
  });
});
