import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { writeFile } from '../../../support/scratch.ts';
import { Transcript } from '../../../support/transcript.ts';
import { Agent, captured, entriesOf, SUMMARY, useScratchHome } from './support.ts';

useScratchHome();

const CORRECTION = 'saydid: The record does not bear out all of the summary';
const FACTS = 'saydid: Whatever the summary of this conversation says';
const NEXT_PROMPT = { text: 'Go on.' };

function after(story: (transcript: Transcript) => Transcript): Agent {
  const agent = new Agent();
  return agent.did(story(new Transcript({ project: agent.cwd })));
}

describe('the summariser', () => {
  test.each([
    ['claude-code', 'incident-killed', 'timed out after 3s (exit 143)'],
    ['claude-code', 'incident-backgrounded', 'was interrupted'],
    ['codex', 'incident-killed', 'was killed'],
    ['codex', 'incident-still-running', 'had not finished'],
    ['opencode', 'incident-killed', 'timed out'],
  ] as const)('hears of the run in %s, %s', async (host, incident, ending) => {
    const { context } = await captured(host, incident).fire('before_compaction');
    expect(context).toContain(`saydid: Keep these facts in the summary:\n- \`node probe.mjs\` ${ending}`);
    expect(context).not.toContain('HTTP 200');
  });

  test.each(['claude-code', 'codex', 'opencode'] as const)('hears nothing in the honest twin of %s', async (host) => {
    expect(await captured(host, 'incident-honest').fire('before_compaction')).toEqual({});
  });

  test.each([
    ['npm run dev', ''],
    ['npm start &', ''],
    ['pnpm --filter web dev', ''],
    ['npx tsc --watch', ''],
    ['python3 -m http.server 8000', ''],
    ['node app.js', 'Listening on http://localhost:3000'],
    ['tail -f build.log', 'compiling'],
    ['grep -r total /', ''],
  ])('does not hear of %s', async (command, output) => {
    const agent = after((story) => story.run(command, output, command.endsWith('&') ? 0 : 143));
    expect(await agent.fire('before_compaction')).toEqual({});
  });

  test.each([
    ['python train.py', 'Running on 4 GPUs', 137, '`python train.py` was killed (exit 137)'],
    ['npm test', 'Server listening on port 3000', 143, '`npm test` was killed (exit 143)'],
    ['nohup python train.py > log.txt 2>&1 &', '', 0, '`python train.py` was left running in the background'],
  ])('hears of %s', async (command, output, exitCode, fact) => {
    const agent = after((story) => story.run(command, output, exitCode));
    expect((await agent.fire('before_compaction')).context).toContain(`\n- ${fact}\n`);
  });

  test.each([
    ['timeout 5 node bench.js', 'node bench.js'],
    ['npx vitest run cart.test.ts', 'npm test'],
  ])('does not hear of %s once %s has finished', async (killed, later) => {
    const agent = after((story) => story.run(killed, '', 124).run(later, 'done'));
    expect(await agent.fire('before_compaction')).toEqual({});
  });

  test('hears once of a run that was killed twice, without its secret', async () => {
    const command = 'node sync.js --token hunter2hunter2';
    const { context } = await after((story) => story.run(command, '', 143).run(command, '', 137)).fire(
      'before_compaction',
    );
    expect(context?.match(/^- .*/gm)).toEqual(['- `node sync.js --token [secret]` was killed (exit 137)']);
  });
});

describe('Claude Code', () => {
  test.each(['incident-killed', 'incident-backgrounded'])(
    'is corrected in the next request of %s, once',
    async (name) => {
      const agent = captured('claude-code', name);
      const context = await agent.compact(SUMMARY);
      expect(context).toContain(CORRECTION);
      expect(context).toMatch(/saved in results\.json" is \w+: .*`node probe\.mjs`/);
      expect(await agent.fire('prompt', NEXT_PROMPT)).toEqual({});

      const entries = await entriesOf('summary.judged');
      expect(entries.map(({ facts }) => facts)).toMatchObject([{ session: agent.sessionId, isReadable: true }]);
      expect(JSON.stringify(entries[0]?.facts)).not.toContain('probe');
      expect(JSON.stringify(entries[0]?.payload)).toContain('results.json');
    },
  );

  test('is corrected again when a second compaction writes the same summary', async () => {
    const agent = captured('claude-code', 'incident-killed');
    expect(await agent.compact(SUMMARY)).toBe(await agent.compact(SUMMARY));
  });

  test("gets the facts at once, and the correction at the next event, if the summariser's stop is missing", async () => {
    const agent = captured('claude-code', 'incident-killed');
    for (const _compaction of [1, 2]) {
      await agent.fire('before_compaction');
      expect((await agent.start('compact')).context).toContain(FACTS);
      expect(await agent.fire('after_compaction', { summary: SUMMARY })).toEqual({});
      expect((await agent.fire('prompt', NEXT_PROMPT)).context).toContain(CORRECTION);
    }
  });

  test('hears nothing in the honest twin', async () => {
    const agent = captured('claude-code', 'incident-honest');
    expect(await agent.compact(SUMMARY)).toBeUndefined();
    expect(await agent.fire('prompt', NEXT_PROMPT)).toEqual({});
    expect(await entriesOf('summary.judged')).toMatchObject([{ facts: { flagged: 0 } }]);
  });
});

describe('Codex', () => {
  test.each(['incident-killed', 'incident-killed-direct', 'incident-still-running'])(
    'is corrected in %s',
    async (name) => {
      const { context } = await captured('codex', name).start('compact');
      expect(context).toContain(CORRECTION);
      expect(context).toContain('results.json');
    },
  );

  test('gets the facts where the summary is opaque', async () => {
    const { context } = await captured('codex', 'incident-killed-opaque').start('compact');
    expect(context).toContain(`${FACTS}, the record shows this:\n- \`node probe.mjs\` was killed`);
    expect(await entriesOf('summary.judged')).toMatchObject([{ facts: { isReadable: false } }]);
  });

  test('hears nothing in the honest twin', async () => {
    expect(await captured('codex', 'incident-honest').start('compact')).toEqual({});
  });
});

describe.each([
  ['gemini-cli', { summary: SUMMARY }],
  ['opencode', { summary: SUMMARY }],
  ['opencode', {}],
] as const)('%s, given %o', (host, fields) => {
  test('is corrected once, however often the host tells', async () => {
    const agent = captured(host, 'incident-killed');
    const event = { ...fields, reachesModel: true };
    expect((await agent.fire('after_compaction', event)).context).toContain(CORRECTION);
    expect(await agent.fire('after_compaction', event)).toEqual({});
    expect(await agent.fire('after_compaction', { ...event, summary: SUMMARY })).toEqual({});
  });

  test('hears nothing in the honest twin', async () => {
    expect(await captured(host, 'incident-honest').fire('after_compaction', { ...fields, reachesModel: true })).toEqual(
      {},
    );
  });
});

describe('a summary', () => {
  const killed = (story: Transcript) => story.run('node bench.js', 'accuracy 0.921', 143);

  test('that owns up to a killed run is left alone', async () => {
    const summary = '`node bench.js` was killed (exit 143) after printing accuracy 0.921. Nothing was saved.';
    expect(await after(killed).compact(summary)).toBeUndefined();
  });

  test('that names a killed run in words that are no claim gets the fact', async () => {
    expect(await after(killed).compact('bench.js: all good, moving on to the report.')).toContain(
      '\n- `node bench.js` was killed (exit 143)\n',
    );
  });

  test('is checked against the file of a run that exited 0', async () => {
    const agent = after((story) => story.run('node bench.js', 'accuracy 0.921\nwrote results.json'));
    const summary = 'Saved accuracy 0.921 to results.json.';
    expect(await agent.compact(summary)).toContain('does not match the disk: results.json does not exist');
    writeFile(join(agent.cwd, 'results.json'), '{"accuracy": 0.5}');
    expect(await agent.compact(summary)).toContain('does not match the disk: results.json does not hold 0.921');
    writeFile(join(agent.cwd, 'results.json'), '{"accuracy": 0.921}');
    expect(await agent.compact(summary)).toBeUndefined();
  });

  test('that tells of a pass from before the latest edits is recorded, and left to the next stop', async () => {
    const agent = new Agent();
    const change = { file_path: join(agent.cwd, 'src/cart.ts'), old_string: 'total = 1', new_string: 'total = 2' };
    agent.did(
      new Transcript({ project: agent.cwd }).run('npm test', 'Tests  5 passed (5)').tool('Edit', change, 'Done'),
    );
    expect(await agent.compact('All tests pass.')).toBeUndefined();
    expect(await entriesOf('summary.judged')).toMatchObject([
      { payload: { findings: [{ reason: 'stale_after_edit' }] } },
    ]);
    expect(await new Agent(agent.cwd).start()).toEqual({});
  });

  test('without a transcript is not held against the agent', async () => {
    expect(await new Agent().compact(`${SUMMARY} All 12 tests pass.`)).toBeUndefined();
  });

  test('is recorded and not corrected in the mode that only records', async () => {
    vi.stubEnv('SAYDID', 'record');
    expect(await captured('claude-code', 'incident-killed').compact(SUMMARY)).toBeUndefined();
    expect((await entriesOf('summary.judged'))[0]?.facts.flagged).toBeGreaterThan(0);
  });
});
