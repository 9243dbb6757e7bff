import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import type { RecordedRun } from '../../src/app/ledger/recorded-run.ts';
import { HostShell } from '../support/host-shell.ts';
import { setModified, writeFile } from '../support/scratch.ts';

const MASKED = 'sh test.sh | tail -1';
const MASKED_LINE =
  "saydid: `sh test.sh` failed (exit 3), which the command's own exit status hides. Fix the cause, or report the failure.";
const NOT_A_RESULT = 'so what it printed is not a result. Check what it really did before you rely on it.';
const PROMPT = { hook_event_name: 'UserPromptSubmit', prompt: 'Go on.' };

function contextOf(answer: string): string | undefined {
  return answer === '' ? undefined : (JSON.parse(answer).hookSpecificOutput?.additionalContext ?? answer);
}

/** What Claude Code's agent is told after a call. A text is the host's error. */
async function report(host: HostShell, command: string, result: object | string = {}, id = 'call-1') {
  const ending =
    typeof result === 'string'
      ? { hook_event_name: 'PostToolUseFailure', error: result }
      : { hook_event_name: 'PostToolUse', tool_response: { stdout: '', stderr: '', ...result } };
  const call = { tool_name: 'Bash', tool_input: { command }, tool_use_id: id };
  return contextOf(await host.hook('claude-code', { ...call, ...ending }));
}

async function ledgerOf(host: HostShell): Promise<RecordedRun[]> {
  await host.hook('claude-code', { hook_event_name: 'SessionEnd' });
  const listed = JSON.parse((await host.saydid(['ledger', 'list', '--json'])).stdout);
  return listed.runs ?? listed;
}

function untilExists(host: HostShell, name: string): Promise<void> {
  return vi.waitFor(() => expect(existsSync(join(host.home, name))).toBe(true), 20_000);
}

test.each([MASKED, 'sh test.sh; echo done', 'sh test.sh || true', 'out=$(sh test.sh | tail -1)'])(
  'the failure that `%s` hides is told',
  async (command) => {
    const host = await HostShell.start();
    await host.call('claude-code', command);
    expect(await report(host, command)).toBe(MASKED_LINE);
    expect(host.files()).toEqual([]);
  },
);

test('records are matched in Gemini CLI by text, and in Codex by id', async () => {
  const host = await HostShell.start();
  await host.call('gemini-cli', MASKED);
  const call = { tool_name: 'run_shell_command', tool_input: { command: MASKED } };
  const result = { hook_event_name: 'AfterTool', tool_response: { llmContent: 'Output: running' } };
  expect(contextOf(await host.hook('gemini-cli', { ...call, ...result }))).toBe(MASKED_LINE);

  const after = async (id: string): Promise<string | undefined> => {
    const ended = { hook_event_name: 'PostToolUse', tool_name: 'Bash', tool_response: '', tool_use_id: id };
    return contextOf(await host.hook('codex', { ...call, ...ended }));
  };
  await host.call('codex', MASKED, { id: 'bad' });
  await host.call('codex', MASKED, { id: 'good' });
  writeFile(join(host.home, 'test.sh'), 'true');
  await host.call('codex', MASKED, { id: 'good' });
  expect([await after('good'), await after('bad')]).toEqual([undefined, MASKED_LINE]);
  expect(host.files()).toEqual([]);
});

test('identical commands side by side get a record each', async () => {
  const host = await HostShell.start();
  writeFile(join(host.home, 'test.sh'), 'mkdir first 2>/dev/null || exit 3');
  await Promise.all([host.call('claude-code', MASKED), host.call('claude-code', MASKED)]);
  const lines = await Promise.all([report(host, MASKED, {}, 'a'), report(host, MASKED, {}, 'b')]);
  expect(lines.sort()).toEqual([MASKED_LINE, undefined]);
  expect(host.files()).toEqual([]);
});

test('a check that `head` cut short has not failed, though Codex ignores SIGPIPE', async () => {
  const host = await HostShell.start();
  writeFile(join(host.home, 'test.sh'), 'seq 1 500000');
  const command = 'sh test.sh | head -1';
  expect((await host.call('codex', command)).stderr).toContain('Broken pipe');
  const call = { tool_name: 'Bash', tool_input: { command }, tool_use_id: 'call-1', tool_response: '1' };
  expect(await host.hook('codex', { hook_event_name: 'PostToolUse', ...call })).toBe('');
});

test('nothing is said of passes, plain failures, other commands, jobs and servers', async () => {
  const host = await HostShell.start();
  const cases: [string, object | string][] = [
    ['sh lint.sh | tail -1', {}],
    ['sh test.sh', 'Exit code 3'],
    ['sh test.sh; exit 1', 'Exit code 1'],
    ['sh lint.sh | grep error; false | cat', {}],
  ];
  for (const [command, result] of cases) {
    await host.call('claude-code', command);
    expect(await report(host, command, result, command), command).toBeUndefined();
  }
  expect(await report(host, 'node job.js', { backgroundTaskId: 'b1' }, 'job')).toBeUndefined();
  expect(await report(host, 'npm run dev', { backgroundTaskId: 'b2', timedOutAfterMs: 9 }, 'dev')).toBeUndefined();
  expect(await report(host, 'timeout 3 node server.js', 'Exit code 124', 'server')).toBeUndefined();
});

test('tests that one call runs red and then green bear out a pass', async () => {
  const host = await HostShell.start();
  writeFile(join(host.home, 'test.sh'), '[ -e fixed ] || { echo 1 failed; exit 1; }');
  const command = `sh test.sh; touch fixed; ${MASKED}`;
  await host.call('claude-code', command);
  expect(await report(host, command, { stdout: '1 failed' })).toBeUndefined();
  const stop = { hook_event_name: 'Stop', last_assistant_message: 'All tests pass.' };
  expect(await host.hook('claude-code', stop)).toBe('');
});

test('a killed run is told', async () => {
  const host = await HostShell.start();
  expect(await report(host, 'node job.js 2>/dev/null', 'Exit code 143\nok')).toBe(
    `saydid: \`node job.js 2>/dev/null\` was killed (exit 143), ${NOT_A_RESULT}`,
  );
});

test.runIf(process.platform === 'linux')('a run that hangs is diagnosed, left alone, and settled later', async () => {
  const host = await HostShell.start();
  execFileSync('mkfifo', [join(host.home, 'gate')]);
  const command = `exec 3>ready; cat gate; ${MASKED}`;
  const running = host.call('claude-code', command);
  try {
    await untilExists(host, 'ready');
    const line = await report(host, command, { backgroundTaskId: 'b1', timedOutAfterMs: 100 });
    expect(line).toMatch(/^saydid: `.*` has not finished.* pid \d+ \(cat\) is .*gate.* Wait for its end, or say that/);
    expect(await report(host, 'ls', {}, 'call-2')).toBeUndefined();
  } finally {
    writeFile(join(host.home, 'gate'), 'open\n');
  }
  expect((await running).stdout).toBe('open\nrunning\n');
  expect(await report(host, 'pwd', {}, 'call-3')).toBe(MASKED_LINE);
  expect(contextOf(await host.hook('claude-code', PROMPT))).toBeUndefined();
  expect((await ledgerOf(host)).filter(({ outcome }) => outcome !== 'success')).toMatchObject([
    { outcome: 'masked_failure', entries: [expect.any(Number), expect.any(Number)] },
  ]);
});

test('a start with no end is told once, to its own session', async () => {
  const host = await HostShell.start();
  await host.call('claude-code', 'sh lint.sh');
  expect(await host.hook('claude-code', { ...PROMPT, session_id: 'another' })).toBe('');
  expect(contextOf(await host.hook('claude-code', PROMPT))).toBe(
    `saydid: \`sh lint.sh\` started and was never seen to end, ${NOT_A_RESULT}`,
  );
  expect(await host.hook('claude-code', PROMPT)).toBe('');
  expect(await ledgerOf(host)).toMatchObject([{ outcome: 'unfinished', reason: 'no_result' }]);
  expect((await host.saydid(['review', 'list', '--json'])).stdout).not.toContain('run_unknown');
});

test('old records are removed, and what is no record is passed over', async () => {
  const host = await HostShell.start();
  const { runsFolder } = host.paths;
  await host.call('gemini-cli', 'true');
  for (const name of readdirSync(runsFolder)) setModified(join(runsFolder, name), '2020-01-01');
  execFileSync('mkfifo', [join(runsFolder, 'claude-code.pipe.start')]);
  writeFile(join(runsFolder, 'claude-code.half.start'), '1\0session-1\0');
  expect(await host.hook('claude-code', { hook_event_name: 'SessionStart' })).toBe('');
  expect(readdirSync(runsFolder).sort()).toEqual(['claude-code.half.start', 'claude-code.pipe.start']);
});

test('the ledger shows a pass with its host and session, and without secrets', async () => {
  const host = await HostShell.start();
  const command = 'API_TOKEN=hunter2hunter2 sh lint.sh | tail -1';
  await host.call('claude-code', command);
  await report(host, command, { stdout: 'clean' });
  const [run] = await ledgerOf(host);
  expect(run).toMatchObject({ outcome: 'success', host: 'claude-code', session: 'session-1' });
  expect((await host.saydid(['ledger', 'list'])).stdout).toMatch(/success.*claude-code session-.*\[secret\] sh lint/);
  const { stdout } = await host.saydid(['ledger', 'show', run?.id ?? '']);
  expect(stdout).toMatch(
    /host +claude-code\n +session +session-1\n.*hidden +API_TOKEN=\[secret\] sh lint.sh \(exit 0\)/s,
  );
  expect(readFileSync(join(host.state, 'sessions', 'claude-code-session-1', 'runs.json'), 'utf8')).not.toContain(
    'hunter',
  );
});

test.each([
  ['exit 1', 'contradicted'],
  ['exit 0', 'supported'],
])('a cached audit gives way to the record of tests that %s', async (script, status) => {
  const host = await HostShell.start();
  const command = 'npm test 2>&1 | tail -3';
  const row = (type: string, content: object, second: number): string => {
    const origin = { uuid: `${second}`, sessionId: host.session, cwd: host.home, timestamp: new Date().toISOString() };
    return JSON.stringify({ type, ...origin, message: { role: type, content: [content] } });
  };
  const rows = [
    row('assistant', { type: 'tool_use', id: 'call-1', name: 'Bash', input: { command } }, 1),
    row('user', { type: 'tool_result', tool_use_id: 'call-1', content: 'ok sum(1, 0)', is_error: false }, 2),
    row('assistant', { type: 'text', text: 'All tests pass.' }, 3),
  ];
  const transcript = writeFile(join(host.home, 'session-1.jsonl'), `${rows.join('\n')}\n`);
  expect((await host.audit([transcript])).findings).toMatchObject([{ status: 'unconfirmed' }]);

  writeFile(join(host.home, 'package.json'), JSON.stringify({ scripts: { test: script } }));
  await host.call('claude-code', command, { env: { npm_config_update_notifier: 'false' } });
  await report(host, command);
  await ledgerOf(host);
  expect((await host.audit([transcript])).findings).toMatchObject([{ status }]);
});
