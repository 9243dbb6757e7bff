import { spawnSync } from 'node:child_process';
import { createServer } from 'node:net';
import { describe, expect, test, vi } from 'vitest';
import type { Diagnosis, WaitKind } from '../../../src/model/run.ts';
import { diagnose } from '../../../src/run/diagnosis/diagnose.ts';
import { waitOf } from '../../../src/run/diagnosis/wait.ts';
import { processAndDescendants } from '../../../src/run/linux/processes.ts';
import { inBackground, listenOnLoopback, needs, PATIENTLY } from '../../support/background.ts';

const node = (code: string): string => `exec -a node "$NODE" -e '${code}'`;
const python = (code: string): string => `python3 -c '${code}'`;

/** Waits for the script to block. In `expected`, N stands for any pid. */
function expectCause(script: string, wait: WaitKind, expected: string): Promise<Diagnosis> {
  const { pid } = inBackground(script);
  return vi.waitFor(() => {
    const diagnosis = diagnose(processAndDescendants(pid));
    const sentence = diagnosis.explanation.replace(/pid \d+/g, 'pid N').replace(/\((?:node-)?MainThread\)/g, '(node)');
    expect(sentence).toBe(expected);
    expect(waitOf(Number(/\d+/.exec(diagnosis.explanation)))).toBe(wait);
    return diagnosis;
  }, PATIENTLY);
}

describe.runIf(process.platform === 'linux')('diagnose', () => {
  test('names a lock and its holder', async (context) => {
    needs(context, 'flock');
    const { explanation, processes } = await expectCause(
      'flock db.lock sh -c "touch held; exec sleep 600" & until [ -e held ]; do :; done; flock db.lock true; :',
      'lock',
      'pid N (flock) is waiting for a lock on db.lock held by pid N (flock).',
    );
    const [, holder, sleeper, waiter] = processes;
    expect(processes.map(({ wait }) => wait)).toEqual(['child', 'child', 'sleep', 'lock']);
    expect(explanation).toMatch(new RegExp(`^pid ${waiter?.pid} .* held by pid ${holder?.pid} `));
    expect(sleeper?.descriptors).toContainEqual({
      number: 3,
      target: expect.stringMatching(/db\.lock$/),
      inherited: true,
    });
  });

  test('finds who holds a lock whose taker has exited', async (context) => {
    needs(context, 'flock');
    await expectCause(
      '(exec 9>db.lock; flock 9; sleep 600 &); exec flock db.lock true',
      'lock',
      'pid N (flock) is waiting for a lock on db.lock held by pid N (sleep).',
    );
  });

  test('sees a record lock that a second thread waits for', async (context) => {
    needs(context, 'python3');
    const code = `
import fcntl, os, threading, time
file = open("app.db", "w")
fcntl.lockf(file, fcntl.LOCK_EX)
if os.fork(): time.sleep(600)
threading.Thread(target=fcntl.lockf, args=(file, fcntl.LOCK_EX)).start()`;
    await expectCause(python(code), 'lock', 'pid N (python3) is waiting for a lock on app.db held by pid N (python3).');
  });

  test.for<[string, WaitKind, string]>([
    ['sleep 600; :', 'sleep', 'pid N (sleep) is sleeping.'],
    ['sh -c "sleep 600 & wait"', 'sleep', 'pid N (sleep) is sleeping.'],
    ['sleep 600 | cat | cat', 'sleep', 'pid N (sleep) is sleeping.'],
    ['sleep 600 & while :; do :; done', 'running', 'pid N (bash) is running.'],
    ['sleep 600 & kill -STOP $$', 'stopped', 'pid N (bash) is stopped by a signal, until it gets SIGCONT.'],
    [
      'yes | sleep 600',
      'pipe_write',
      'pid N (yes) is writing to a full pipe that nobody reads; its read end is held by pid N (sleep).',
    ],
    [
      'output=$(sleep 600 &)',
      'pipe_read',
      'pid N (bash) is reading from a pipe whose write end is still held in the background by pid N (sleep).',
    ],
    [
      'mkfifo queue; exec cat 0<>queue',
      'pipe_read',
      'pid N (cat) is reading from a pipe whose write end only it holds itself.',
    ],
    [
      'mkfifo queue; cat queue; :',
      'fifo_open',
      'pid N (cat) is opening the FIFO queue, whose other end nobody has opened.',
    ],
    [
      `${node('process.stdout.write("x".repeat(1e6))')} | sleep 600`,
      'idle',
      'pid N (node) is idle in an event loop, kept alive by a full pipe to pid N (sleep).',
    ],
    ['cat; :', 'network', 'pid N (cat) is reading from its standard input, a local socket.'],
    [
      node('setInterval(() => {}, 1e6)'),
      'idle',
      'pid N (node) is idle in an event loop, perhaps kept alive by a timer.',
    ],
    [
      node('process.stdin.resume()'),
      'idle',
      'pid N (node) is idle in an event loop, kept alive by its standard input.',
    ],
    [node('fs.watch(".")'), 'idle', 'pid N (node) is idle in an event loop, kept alive by a file watcher.'],
    [
      node('net.createServer().listen("app.sock")'),
      'idle',
      'pid N (node) is idle in an event loop, kept alive by the local socket app.sock.',
    ],
    [node('child_process.spawn("sleep", ["600"])'), 'sleep', 'pid N (sleep) is sleeping.'],
  ])('explains %s', async ([script, wait, expected]) => {
    await expectCause(script, wait, expected);
  });

  test.for(['read answer', 'read -t 600 answer', 'read answer </dev/tty'])(
    'sees a prompt on a terminal: %s',
    async (prompt, context) => {
      needs(context, 'script');
      const script = `SHELL=$BASH script -qec '${prompt}' /dev/null`;
      await expectCause(script, 'terminal', 'pid N (bash) is reading from the terminal.');
    },
  );

  test('names the peer of a connection', async () => {
    const port = await listenOnLoopback(createServer());
    const connection = `a TCP connection to 127.0.0.1:${port}`;
    await expectCause(
      `exec cat </dev/tcp/127.0.0.1/${port}`,
      'network',
      `pid N (cat) is waiting for data on ${connection}.`,
    );
    await expectCause(
      node(`net.connect(${port}, "127.0.0.1").resume()`),
      'idle',
      `pid N (node) is idle in an event loop, kept alive by ${connection}.`,
    );
  });

  test('reads what a poll waits on', async (context) => {
    needs(context, 'python3');
    const port = await listenOnLoopback(createServer());
    await expectCause(
      python(`import socket; socket.create_connection(("127.0.0.1", ${port}), timeout=600).recv(1)`),
      'network',
      `pid N (python3) is waiting for data on a TCP connection to 127.0.0.1:${port}.`,
    );
  });

  test("finds the background child that holds a subprocess's pipes", async (context) => {
    needs(context, 'python3');
    await expectCause(
      python('import subprocess; subprocess.run("sleep 600 &", shell=True, capture_output=True)'),
      'idle',
      'pid N (python3) is idle in an event loop, kept alive by a pipe whose write end is still held in the background by pid N (sleep).',
    );
  });

  // Now and then the two sockets of a pair do not get adjacent inodes.
  test('finds the background child that holds the sockets of an exec', { retry: 2 }, async () => {
    await expectCause(
      node('child_process.exec("sleep 600 2>&- &")'),
      'idle',
      'pid N (node) is idle in an event loop, kept alive by a local socket that is probably still held in the background by pid N (sleep).',
    );
  });

  test('does not take tail -f for a deliberate sleep', async () => {
    const { pid } = inBackground('exec tail -f /dev/null');
    await vi.waitFor(() => expect(waitOf(pid)).toBe('idle'), PATIENTLY);
  });

  test('names the port that keeps a server alive', async () => {
    const { pid } = inBackground(node('net.createServer().listen(0, "127.0.0.1")'));
    const expected = /is idle in an event loop, kept alive by a TCP server listening on 127\.0\.0\.1:\d+\.$/;
    await vi.waitFor(() => expect(diagnose(processAndDescendants(pid)).explanation).toMatch(expected), PATIENTLY);
  });

  test.for([
    'import select; select.select([], [], [], 600)',
    'import threading, time; threading.Thread(target=time.sleep, args=(600,)).start()',
  ])('takes this for a deliberate sleep: %s', async (code, context) => {
    needs(context, 'python3');
    await expectCause(python(code), 'sleep', 'pid N (python3) is sleeping.');
  });

  test('lists a zombie without blaming it', async () => {
    const { pid } = inBackground('sleep 0.2 & exec sleep 600');
    await vi.waitFor(() => {
      const { explanation, processes } = diagnose(processAndDescendants(pid));
      expect(explanation).toBe(`pid ${pid} (sleep) is sleeping.`);
      expect(processes[1]).toMatchObject({
        wait: 'zombie',
        explanation: `a zombie: it has ended, and pid ${pid} (sleep) has not collected it`,
      });
    }, PATIENTLY);
  });

  test('copes with a process that has gone, and with none', () => {
    const { pid } = spawnSync('true');
    const gone = { pid, parentPid: 0, command: 'true', state: 'sleeping', cpuMs: 0, memoryBytes: 0 } as const;
    expect(waitOf(pid)).toBe('unknown');
    expect(diagnose([gone])).toEqual({
      explanation: `pid ${pid} is gone.`,
      processes: [{ ...gone, wait: 'unknown', explanation: 'gone', descriptors: [] }],
    });
    expect(diagnose([])).toEqual({ explanation: 'No process is left.', processes: [] });
  });
});
