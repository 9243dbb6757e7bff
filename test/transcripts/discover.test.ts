import { cpSync, rmSync, symlinkSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect, test } from 'vitest';
import { readSource } from '../../src/transcripts/read.ts';
import { scratchFolder, setModified, writeFile } from '../support/scratch.ts';
import { says } from './claude-records.ts';
import { consume, discover, fixture, jsonLines } from './support.ts';

const OF_AGENT = { isSidechain: true, agentId: 'a1' };

function transcript(path: string, fields: Record<string, unknown> = {}): string {
  return writeFile(path, jsonLines([says('Done.', fields)]));
}

test("each host's usual folder is searched, and listed whether it exists or not", async () => {
  const home = scratchFolder();
  cpSync(fixture('claude-code/subagent'), join(home, '.claude/projects/-shop'), { recursive: true });
  cpSync(fixture('codex/subagent'), join(home, '.codex/sessions/2026/12/25'), { recursive: true });
  cpSync(fixture('gemini-cli/subagent'), join(home, '.gemini/tmp/shop/chats'), { recursive: true });
  const { sources, searched } = await discover({ home });
  expect(sources.map(({ host, subagents }) => `${host} ${subagents.length}`)).toEqual([
    'codex 1',
    'gemini-cli 1',
    'claude-code 1',
  ]);
  expect(searched.filter(({ exists }) => !exists)).toEqual([
    { host: 'codex', path: join(home, '.codex/archived_sessions'), exists: false },
    { host: 'opencode', path: join(home, '.local/share/opencode/opencode.db'), exists: false },
  ]);
  expect(JSON.parse(JSON.stringify(sources))).toEqual(sources);
  expect((await discover({ home, hosts: ['codex'] })).sources).toMatchObject([{ host: 'codex' }]);
});

test("each host's variable moves its folder", async () => {
  const root = scratchFolder();
  const env = { CLAUDE_CONFIG_DIR: root, CODEX_HOME: root, GEMINI_CLI_HOME: root, XDG_DATA_HOME: root };
  expect((await discover({ env })).searched.map(({ path }) => path)).toEqual(
    ['projects', 'sessions', 'archived_sessions', '.gemini/tmp', 'opencode/opencode.db'].map((name) =>
      join(root, name),
    ),
  );
});

test('`since` leaves out old sessions, but not the old subagents of a recent one', async () => {
  const folder = scratchFolder();
  setModified(transcript(join(folder, 'old.jsonl'), { sessionId: 'old' }), '2025-01-01');
  setModified(transcript(join(folder, 's1.jsonl')), '2026-03-01');
  setModified(transcript(join(folder, 'agent-a1.jsonl'), OF_AGENT), '2026-01-02');
  expect(await discover({ paths: [folder], since: Date.parse('2026-02-01') })).toMatchObject({
    sources: [{ path: join(folder, 's1.jsonl'), subagents: [{ path: join(folder, 'agent-a1.jsonl') }] }],
    filteredOut: 1,
  });
});

test('`project` keeps a folder and those below it', async () => {
  const folder = scratchFolder();
  for (const cwd of ['/shop', '/shop/api', '/shopping']) transcript(join(folder, `${basename(cwd)}.jsonl`), { cwd });
  const { sources, filteredOut } = await discover({ paths: [folder], project: '/shop' });
  expect([sources.map(({ path }) => basename(path)), filteredOut]).toEqual([['shop.jsonl', 'api.jsonl'], 1]);
});

test('other files in a folder are passed over, and a transcript is known whatever its name', async () => {
  const folder = scratchFolder();
  writeFile(join(folder, 'hooks.jsonl'), '{"hook":"Stop"}\n');
  writeFile(join(folder, 'notes.md'), '# Notes');
  transcript(join(folder, 'node_modules/tool/sample.jsonl'));
  transcript(join(folder, 'saved.txt'));
  symlinkSync(folder, join(folder, 'loop'));
  symlinkSync(join(folder, 'gone'), join(folder, 'dangling.jsonl'));
  expect(await discover({ paths: [folder] })).toMatchObject({
    sources: [{ path: join(folder, 'saved.txt') }],
    passedOver: [{ path: join(folder, 'hooks.jsonl'), code: 'not_a_transcript' }],
  });
});

test('a file named alone brings its subagents and no other neighbour, and counts once', async () => {
  const folder = scratchFolder();
  const main = transcript(join(folder, 's1.jsonl'));
  transcript(join(folder, 'agent-a1.jsonl'), OF_AGENT);
  transcript(join(folder, 'agent-a2.jsonl'), { ...OF_AGENT, sessionId: 'other' });
  expect((await discover({ paths: [main, main] })).sources).toMatchObject([
    { subagents: [{ path: join(folder, 'agent-a1.jsonl') }] },
  ]);
  expect((await discover({ paths: [main, folder] })).sources).toHaveLength(2);
});

test('copies of a session each keep their own subagents', async () => {
  const folder = scratchFolder();
  for (const copy of ['a', 'b']) cpSync(fixture('codex/subagent'), join(folder, copy), { recursive: true });
  expect((await discover({ paths: [folder] })).sources.map(({ subagents }) => subagents.length)).toEqual([1, 1]);
});

test('a subagent that vanishes before it is read is damage', async () => {
  const folder = scratchFolder();
  transcript(join(folder, 's1.jsonl'));
  const subagent = transcript(join(folder, 'agent-a1.jsonl'), OF_AGENT);
  const { sources } = await discover({ paths: [folder] });
  rmSync(subagent);
  const sessions = await Promise.all(sources.map(async (source) => consume(await readSource(source))));
  expect(sessions).toMatchObject([{ steps: [{ text: 'Done.' }], damage: { files: [subagent] } }]);
});

test('a missing path is an error, and standard input is not looked at', async () => {
  await expect(discover({ paths: [join(scratchFolder(), 'gone')] })).rejects.toMatchObject({ code: 'not_found' });
  expect((await discover({ paths: ['-'] })).sources).toMatchObject([{ path: '-' }]);
});
