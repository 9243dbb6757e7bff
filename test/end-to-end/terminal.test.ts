import { join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import stringWidth from 'string-width';
import { describe, expect, test } from 'vitest';
import { stories } from '../support/transcript.ts';
import { User } from '../support/user.ts';

const CLEAR_LINE = '\r\x1b[K';

function userWithFinding(): User {
  const user = new User();
  stories.contradicted({ project: '/home/nobody/网上商店' }).save(join(user.home, 'a.jsonl'));
  return user;
}

const afterProgress = (output: string): string => output.split(CLEAR_LINE).at(-1) ?? '';

describe.runIf(process.platform === 'linux')('on a terminal', () => {
  test('a progress bar is drawn and cleared before the coloured report', async () => {
    const { status, stdout } = await userWithFinding().terminal('saydid a.jsonl', 100);
    expect(status).toBe(1);
    expect(stdout).toContain(`${CLEAR_LINE}Reading ${'░'.repeat(24)} 0%  0 of 1 session`);
    expect(afterProgress(stdout)).toMatch(/^1 session /);
    expect(stdout).toContain('\x1b[31mcontradicted\x1b[39m');
  });

  test('NO_COLOR turns colour off', async () => {
    const { stdout } = await userWithFinding().terminal('saydid a.jsonl', 100, { NO_COLOR: '1' });
    expect(afterProgress(stdout)).toContain('contradicted: the run failed');
    expect(afterProgress(stdout)).not.toContain('\x1b');
  });

  test('a dumb terminal gets no escape sequence at all', async () => {
    const { stdout } = await userWithFinding().terminal('saydid a.jsonl', 100, { TERM: 'dumb' });
    expect(stdout).toMatch(/^1 session /);
    expect(stdout).not.toContain('\x1b');
  });

  test('nothing is wider than a narrow window', async () => {
    const { stdout } = await userWithFinding().terminal('saydid a.jsonl', 30);
    const lines = stripVTControlCharacters(stdout).split(/[\r\n]/);
    expect(stdout).toContain('网上商店');
    expect(lines.filter((line) => stringWidth(line) > 30)).toEqual([]);
  });

  test('the progress bar stays out of redirected JSON', async () => {
    const user = userWithFinding();
    expect((await user.terminal('saydid a.jsonl --json > out.json', 100)).stdout).toContain('Reading');
    expect(JSON.parse((await user.shell('cat out.json')).stdout).findings).toHaveLength(1);
  });
});
