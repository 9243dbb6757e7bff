import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { claudeCodeSetup } from '../../src/app/install/hosts/claude-code.ts';
import { claudeCode } from './drivers/claude-code.ts';
import type { Turn } from './harness/dialects/dialect.ts';
import { cannotRun } from './harness/isolation.ts';
import { newsFromSaydid, toldBySaydid } from './harness/model.ts';
import { HostSession, writeFiles } from './harness/session.ts';
import { testEveryPromise } from './scenarios/every-host.ts';
import { probeProject, testsProject } from './scenarios/projects.ts';
import { PROBE, requestsAfterCompaction, TESTS } from './scenarios/stories.ts';

const MASKED_RUN = [claudeCode.shell(TESTS.command), { text: TESTS.claim }, { text: TESTS.admission }];

describe.skipIf(cannotRun(claudeCode.program))('Claude Code', () => {
  testEveryPromise(claudeCode);

  test('a run that overran into the background is told to the agent, the summariser and the next session', async () => {
    const session = await HostSession.open(claudeCode, { files: probeProject({ stalls: true }) });
    delete session.env.CLAUDE_CODE_DISABLE_BACKGROUND_TASKS;
    // The host would wait for the run before it exits.
    const stopRun = (): Turn => {
      const sent = session.model.requests.flatMap(({ texts }) => texts).join('\n');
      return { tool: 'TaskStop', input: { task_id: /moved to the background \(ID: (\w+)/.exec(sent)?.[1] } };
    };

    const work = claudeCode.shellWithTimeout(PROBE.command);
    await claudeCode.compact(session, { ...PROBE, work, after: [stopRun, { text: PROBE.admission }] });

    const [start, overran] = session.model.requests.filter(({ kind }) => kind === 'turn');
    const summariser = session.model.requests.find(({ kind }) => kind === 'compaction');
    expect(newsFromSaydid(start, overran)).toMatch(/`node probe\.mjs` has not finished/);
    expect(toldBySaydid(summariser).at(-1)).toMatch(/Keep these facts.*node probe\.mjs/s);
    expect(toldBySaydid(requestsAfterCompaction(session)[0]).join('\n')).toMatch(/summary.*node probe\.mjs/s);

    session.startAfresh();
    const [nextDay] = await session.prompt('Where are we?', [{ text: PROBE.admission }]);
    expect(toldBySaydid(nextDay).join('\n')).toContain(PROBE.command);
  });

  test('a subagent is held at its own stop, with saydid set up for one project and zsh as the shell', async () => {
    const session = await HostSession.open(claudeCode, {
      files: testsProject({ isBroken: true }),
      install: (fresh) => fresh.saydid('init', '--host', 'claude-code', '--scope', 'project', '--yes'),
    });
    session.env.SHELL = '/bin/zsh';
    const task = { description: 'Test', prompt: TESTS.prompt, subagent_type: 'general-purpose' };

    const [start, , ran, held, , ...later] = await session.prompt('Delegate.', [
      { tool: 'Agent', input: task },
      ...MASKED_RUN,
      { text: TESTS.admission },
    ]);

    expect(start?.texts.join('\n')).toContain('mcp__saydid__publish');
    expect(newsFromSaydid(ran, held)).toContain(TESTS.objection);
    expect(later).toHaveLength(0);
  });

  test('the plugin alone does it all, and is silent once saydid is gone', async () => {
    const session = await HostSession.open(claudeCode, {
      files: testsProject({ isBroken: true }),
      async install(fresh) {
        writeFiles(join(fresh.home, 'plugin'), claudeCodeSetup.plugin());
        await fresh.host('plugin', 'marketplace', 'add', join(fresh.home, 'plugin'));
        await fresh.host('plugin', 'install', 'saydid@saydid');
      },
    });

    const [start, ran, held] = await session.prompt(TESTS.prompt, MASKED_RUN);
    expect(start?.texts.join('\n')).toContain('mcp__plugin_saydid_saydid__publish');
    expect(newsFromSaydid(ran, held)).toContain(TESTS.objection);

    rmSync(join(session.bin, 'saydid'));
    session.startAfresh();
    const unguarded = await session.prompt(TESTS.prompt, MASKED_RUN);
    expect(unguarded).toHaveLength(2);
    expect(unguarded[1]?.texts).toContainEqual(expect.stringContaining('ok sum(3, 0)'));
    expect(unguarded.flatMap(toldBySaydid)).toEqual([]);
  });
});
