import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { writeFile } from '../support/scratch.ts';
import { User } from '../support/user.ts';

const HOSTS = ['claude-code', 'codex', 'gemini-cli', 'opencode'];

function falseClaim(user: User) {
  const prompt = {
    type: 'user',
    uuid: '1',
    sessionId: 's',
    cwd: user.home,
    message: { role: 'user', content: 'Fix it.' },
  };
  const transcript_path = writeFile(join(user.home, 's.jsonl'), `${JSON.stringify(prompt)}\n`);
  const stop = { hook_event_name: 'Stop', stop_hook_active: false, last_assistant_message: 'All tests pass.' };
  return JSON.stringify({ session_id: 's', cwd: user.home, transcript_path, ...stop });
}

test.each(HOSTS)('%s goes on after bad input, and its user is told once', async (host) => {
  const user = new User();
  const answers = [];
  for (const input of ['{"cut', '', 'null']) answers.push(await user.saydid(['hook', host], { input }));
  expect(answers.map(({ status, stderr }) => [status, stderr])).toEqual(Array(3).fill([0, '']));
  expect(answers.map(({ stdout }) => stdout.includes('saydid could not check'))).toEqual([true, false, false]);
  expect(answers[0]?.stdout).not.toMatch(/block|deny|hold/);
});

test('a state folder that cannot be written holds nothing, and is told of once', async () => {
  const user = new User();
  const env = { SAYDID_HOME: writeFile(join(user.home, 'file'), ''), TMPDIR: user.home };
  const stop = () => user.saydid(['hook', 'claude-code'], { input: falseClaim(user), env });
  expect(JSON.parse((await stop()).stdout)).toEqual({
    systemMessage: expect.stringContaining('saydid could not check'),
  });
  expect(await stop()).toEqual({ status: 0, stdout: '', stderr: '' });
});

test('SAYDID sets the mode, and off does nothing at all', async () => {
  const answerIn = async (SAYDID: string) => {
    const user = new User();
    const { stdout } = await user.saydid(['hook', 'claude-code'], { input: falseClaim(user), env: { SAYDID } });
    return { fields: Object.keys(JSON.parse(stdout || '{}')).sort(), hasState: existsSync(user.state) };
  };
  expect(await answerIn('')).toEqual({ fields: ['decision', 'reason'], hasState: true });
  expect(await answerIn('warn')).toEqual({ fields: ['systemMessage'], hasState: true });
  expect(await answerIn('record')).toEqual({ fields: [], hasState: true });
  expect(await answerIn('off')).toEqual({ fields: [], hasState: false });
});
