import { chmodSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { HOSTS } from '../../src/model/session.ts';
import { HostShell } from '../support/host-shell.ts';
import { writeFile } from '../support/scratch.ts';
import { lacks } from '../support/servers/installed.ts';

const MASKED = 'sh test.sh 2>&1 | tail -1';
const PROBED = ['.log', '.probes', '.start'];

const COMMANDS = [
  MASKED,
  'sh test.sh; echo "status $?"; exit 7',
  `sh test.sh || true; echo 'it'\\''s' "é $0 $#"\n\n`,
  'set -e; sh test.sh; echo after',
  'set -eu; f() { sh test.sh; echo on; }; f; echo after',
  "cat <<'END'\n$HOME\nEND\nsh test.sh | cat; no-such-program",
  `sh test.sh | cat; bash -c 'echo "\${BASH_ENV-unset}"'; env | grep -c __saydid`,
  '(sleep 0.1; echo late) & sh test.sh | cat; wait # a comment',
];

function replaceRewriter(host: HostShell, source: string): void {
  const script = readFileSync(host.paths.shellFile, 'utf8');
  writeFileSync(host.paths.shellFile, script.replace(/[^']*rewrite\.cjs/, writeFile(join(host.home, 'x.cjs'), source)));
}

describe.each(HOSTS)('in the shell of %s', (name) => {
  test('commands behave as without saydid', async () => {
    const host = await HostShell.start();
    for (const command of COMMANDS) {
      expect(await host.call(name, command), command).toEqual(await host.call(name, command, { isPlain: true }));
    }
    expect(host.files().filter((ending) => ending === '.start')).toHaveLength(COMMANDS.length);
    expect(host.files().filter((ending) => ending === '.probes')).toHaveLength(COMMANDS.length);
  });

  test("the user's own BASH_ENV is read once by each shell", async () => {
    const host = await HostShell.start();
    const env = { BASH_ENV: writeFile(join(host.home, 'own.sh'), 'declare word=mine; greet() { echo "$word"; }') };
    for (const command of ['greet', `${MASKED}; greet; bash -c 'greet; echo "$BASH_ENV"'`]) {
      const plain = await host.call(name, command, { env, isPlain: true });
      expect(plain.stdout).toContain('mine');
      expect(await host.call(name, command, { env })).toEqual(plain);
    }
  });
});

// Gemini CLI always uses bash.
test.skipIf(lacks('zsh')).each(HOSTS.filter((name) => name !== 'gemini-cli'))(
  'under %s, zsh behaves as without saydid, and is probed',
  async (name) => {
    const host = await HostShell.start();
    writeFile(join(host.home, '.zshenv'), 'word=mine');
    const commands = [...COMMANDS, `${MASKED}; echo $word \${ZDOTDIR-unset}`, `${MASKED}; echo $pipestatus`];
    for (const command of commands) {
      const plain = await host.call(name, command, { shell: 'zsh', isPlain: true });
      expect(await host.call(name, command, { shell: 'zsh' }), command).toEqual(plain);
    }
    rmSync(host.paths.runsFolder, { recursive: true });
    await host.call(name, MASKED, { shell: 'zsh' });
    const log = readdirSync(host.paths.runsFolder).find((file) => file.endsWith('.log')) ?? '';
    expect(readFileSync(join(host.paths.runsFolder, log), 'utf8')).toBe('<0 0 3 0>\n');
  },
);

test("a probed command still changes Claude Code's folder", async () => {
  const host = await HostShell.start();
  await host.call('claude-code', `${MASKED}; cd /usr`);
  expect(readFileSync(join(host.home, 'cwd'), 'utf8')).toBe('/usr\n');
  expect(host.files()).toEqual(PROBED);
});

test('the options and the profile of a shell reach a probed command', async () => {
  const host = await HostShell.start();
  writeFile(join(host.home, '.bash_profile'), 'greet() { echo hello; }');
  const command = `${MASKED}; greet; echo "$nothing"`;
  const plain = await host.call('opencode', command, { flags: '-leuc', isPlain: true });
  expect(plain).toMatchObject({ stdout: 'warned\nhello\n', stderr: expect.stringContaining('unbound') });
  expect(await host.call('opencode', command, { flags: '-leuc' })).toEqual(plain);
  expect(host.files()).toEqual(PROBED);
});

test("nothing happens outside a host's call, in Codex's outer shell, or when saydid is off", async () => {
  const host = await HostShell.start();
  const env = { BASH_ENV: host.paths.shellFile, SHLVL: '2' };
  const outside = await host.run('bash', ['-c', `${MASKED}; echo "$BASH_ENV"; set | grep -c '^__saydi[d]'`], { env });
  expect(outside.stdout).toBe(`warned\n${host.paths.shellFile}\n0\n`);
  const outer = await host.call('codex', '__CODEX_SNAPSHOT_OVERRIDE=1; echo "$BASH_ENV"');
  expect(outer.stdout).toBe(`${host.paths.shellFile}\n`);
  expect((await host.call('opencode', MASKED, { env: { SAYDID: 'off' } })).stdout).toBe('warned\n');
  expect(host.files()).toEqual([]);
});

test('Node is started only for a script that may hide the status of a check', async () => {
  const host = await HostShell.start();
  replaceRewriter(host, `require('fs').appendFileSync('started', 'x')`);
  for (const name of HOSTS) {
    for (const command of ['sh test.sh', 'cd . && sh test.sh', 'ls | wc -l; pwd', MASKED])
      await host.call(name, command);
  }
  expect(readFileSync(join(host.home, 'started'), 'utf8')).toBe('xxxx');
});

const FAULTS: Record<string, (host: HostShell) => void> = {
  'the rewriter crashes': (host) => replaceRewriter(host, 'console.log("exit 9"); throw new Error("no")'),
  'the rewriter stops halfway': (host) => replaceRewriter(host, 'process.stdout.write(": saydid; exit 9")'),
  'the rewriter hangs': (host) => replaceRewriter(host, 'setTimeout(() => console.log(": saydid; exit 9\\0"), 5000)'),
  'Node is gone': ({ paths: { shellFile } }) =>
    writeFileSync(shellFile, readFileSync(shellFile, 'utf8').replace(process.execPath, '/no/node')),
  'the shell file is gone': ({ paths }) => rmSync(paths.shellFile),
  'the folder cannot be written': ({ paths }) => chmodSync(paths.runsFolder, 0o500),
};

test.each(Object.keys(FAULTS))('the command runs in silence when %s', async (fault) => {
  const host = await HostShell.start();
  FAULTS[fault]?.(host);
  for (const name of ['claude-code', 'opencode'] as const) {
    expect(await host.call(name, MASKED, { flags: '-euc' })).toEqual({ status: 0, stdout: 'warned\n', stderr: '' });
  }
});

test('a script that is too long for probes runs as it is', async () => {
  const host = await HostShell.start();
  const result = await host.call('claude-code', `: ${'x'.repeat(125_000)}; ${MASKED}`);
  expect(result).toEqual({ status: 0, stdout: 'warned\n', stderr: '' });
});

test('the runs folder is private, comes back, and is refused if it is a link', async () => {
  const host = await HostShell.start();
  const { runsFolder } = host.paths;
  expect(statSync(runsFolder).mode & 0o777).toBe(0o700);
  rmSync(runsFolder, { recursive: true });
  await host.call('opencode', 'true');
  expect([statSync(runsFolder).mode & 0o777, host.files()]).toEqual([0o700, ['.start']]);

  rmSync(runsFolder, { recursive: true });
  mkdirSync(join(host.home, 'other'), 0o700);
  symlinkSync(join(host.home, 'other'), runsFolder);
  expect((await host.call('opencode', MASKED)).stdout).toBe('warned\n');
  expect(host.files()).toEqual([]);
  expect(await host.hook('claude-code', { hook_event_name: 'SessionStart' })).toContain('yours alone');
  expect(readFileSync(host.envFile, 'utf8').trim().split('\n')).toHaveLength(1);
});
