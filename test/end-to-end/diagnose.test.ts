import { spawnSync } from 'node:child_process';
import { chmodSync, cpSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { inBackground, needs, PATIENTLY } from '../support/background.ts';
import { User } from '../support/user.ts';

const NOBODY = 65_534;

describe.runIf(process.platform === 'linux')('saydid diagnose', () => {
  test('prints the cause and the tree', async () => {
    const { pid } = inBackground('mkfifo queue; cat queue; :');
    const user = new User();
    await vi.waitFor(async () => {
      const { status, stdout, stderr } = await user.saydid(['diagnose', String(pid)]);
      expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
      const lines = stdout.replace(/\d+/g, 'N').replace(/^ +/gm, '').split('\n');
      // Whatever started the tests may have handed down descriptors of its own.
      expect(lines.filter((line) => !line.startsWith('shares '))).toEqual([
        'pid N (cat) is opening the FIFO queue, whose other end nobody has opened.',
        '',
        'N  bash --norc -c mkfifo queue; cat queue; :',
        'waiting for pid N (cat) to end',
        'N  cat queue',
        'opening the FIFO queue, whose other end nobody has opened',
        '',
      ]);
    }, PATIENTLY);
  });

  test('prints JSON with secrets masked', async () => {
    const { pid } = inBackground('exec -a "deploy --token hunter2hunter2" sleep 600');
    const user = new User();
    await vi.waitFor(async () => {
      const { stdout } = await user.saydid(['diagnose', '--json', String(pid)]);
      expect(JSON.parse(stdout)).toMatchObject({
        explanation: `pid ${pid} (sleep) is sleeping.`,
        processes: [{ pid, command: 'deploy --token [secret] 600', wait: 'sleep' }],
      });
    }, PATIENTLY);
  });

  test('leaves itself out when a shell asks about itself', async () => {
    const { stdout } = await new User().shell('saydid diagnose --json $$; :');
    expect(JSON.parse(stdout).processes).toMatchObject([{ wait: 'child' }]);
  });

  test.for(['make', '0', '1.5', '12 13'])('refuses the pid %s', async (pid) => {
    expect(await new User().saydid(['diagnose', pid])).toEqual({
      status: 2,
      stdout: '',
      stderr: `saydid: "${pid}" is not a pid. Give one process's number, as ps or pgrep prints it.\n`,
    });
  });

  test('says so when there is no such process', async () => {
    const { pid } = spawnSync('true');
    const stderr = `saydid: There is no process with pid ${pid}.\n`;
    expect(await new User().saydid(['diagnose', String(pid)])).toEqual({ status: 2, stdout: '', stderr });
  });

  // Only root can start the two processes as different users.
  test.runIf(process.getuid?.() === 0)("refuses another user's process", async (context) => {
    needs(context, 'setpriv');
    const { pid } = inBackground('exec sleep 600');
    const user = new User();
    cpSync(user.packageFolder, user.home, { recursive: true });
    cpSync(process.execPath, join(user.home, 'node'));
    chmodSync(user.home, 0o755);

    const asNobody = [`--reuid=${NOBODY}`, `--regid=${NOBODY}`, '--clear-groups'];
    // Some builds of Node look for their libraries beside themselves.
    const env = { LD_LIBRARY_PATH: join(process.execPath, '../../lib') };
    const args = [...asNobody, './node', 'bin/saydid.js', 'diagnose', String(pid)];
    expect(await user.run('setpriv', args, { env })).toEqual({
      status: 2,
      stdout: '',
      stderr: `saydid: Cannot look into pid ${pid}: it is another user's, or protected. Run this as its owner or as root.\n`,
    });
  });
});
