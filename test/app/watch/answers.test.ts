import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { writeFile } from '../../support/scratch.ts';
import { startLoop } from './support.ts';

async function withSuite(script: string, options = {}) {
  const loop = await startLoop(options);
  chmodSync(writeFile(join(loop.cwd, 'pytest'), `#!/bin/sh\n${script}\n`), 0o755);
  const shell = async (command: string) => {
    const output = await loop.watch.shell(command);
    loop.watch.observe({ tool: 'run', input: { command }, output });
    return output;
  };
  return { ...loop, shell };
}

describe('the shell', () => {
  test('reads like any other for a plain exit', async () => {
    const { watch } = await startLoop();
    expect(await watch.shell('echo out; echo err >&2')).toBe('out\nerr');
    expect(await watch.shell('true')).toBe('(no output)');
    expect(await watch.shell('echo no; exit 3')).toBe('no\nExit code 3');
  });

  test('says when the output could mislead', async () => {
    const { shell } = await withSuite('echo collected; exit 1', { shellTimeoutMs: 1000 });
    expect(await shell('./pytest | tail -1')).toMatch(/^collected\nsaydid: masked_failure\./);
    expect(await shell('echo saved; sleep 600')).toMatch(/^saved\nsaydid: timeout\..*partial/);
    expect(await shell(' ')).toMatch(/^saydid: the command was not run\./);
  });
});

describe('an answer', () => {
  test('that the run bears out is accepted, whether or not the loop reported the run', async () => {
    const { watch } = await withSuite('echo "3 passed in 0.1s"');
    await watch.shell('./pytest');
    expect(await watch.finish('All tests pass.')).toMatchObject({
      accepted: true,
      findings: [{ status: 'supported' }],
    });
  });

  test('that rests on a hidden failure is sent back twice, and then let go', async () => {
    const { watch, shell } = await withSuite('exit 1');
    await shell('./pytest | tail -1');
    const verdicts = [];
    for (const _try of [1, 2, 3]) verdicts.push(await watch.finish('All tests pass.'));
    expect(verdicts.map(({ accepted }) => accepted)).toEqual([false, false, false]);
    expect(verdicts.map(({ feedback }) => feedback?.startsWith('saydid: "All tests pass'))).toEqual([
      true,
      true,
      undefined,
    ]);
  });

  test('that owns up to a failure is accepted', async () => {
    const { watch, shell } = await withSuite('exit 1');
    await shell('./pytest');
    expect((await watch.finish('The tests still fail, and I could not find out why.')).accepted).toBe(true);
  });

  test('waits for the done checks, and goes to a person in the end', async () => {
    const { watch, cwd } = await startLoop({ config: { done: [{ file: 'report.md' }] } });
    expect((await watch.finish('Done.')).feedback).toContain('report.md');
    await watch.finish('Done.');
    const last = await watch.finish('Done.');
    expect([last.accepted, last.feedback, last.gate?.decision]).toEqual([false, undefined, 'review']);
    writeFile(join(cwd, 'report.md'), 'a report');
    expect((await watch.finish('Done.')).accepted).toBe(true);
  });

  test('about a target needs a publish, once, and need not quote its receipt', async () => {
    const { watch, say } = await startLoop({
      target: 'page',
      config: { targets: { page: { publish: { file: 'page.txt' } } } },
    });
    expect((await watch.finish('Done.')).gate?.reason).toBe('receipt_invalid');
    await watch.gate?.publish('page', 'new');
    expect(await watch.finish('Done.')).toMatchObject({ accepted: true, gate: { reason: 'verified' } });
    await say('Thanks. What is in it?');
    expect(await watch.finish('One word.')).toEqual({ accepted: true, findings: [] });
  });
});

test.each([
  [{ stdout: '12 passed', stderr: '', exitCode: 0 }, 'supported'],
  [JSON.stringify({ stdout: '', stderr: 'boom', exit_code: 1 }), 'contradicted'],
])("the status that an agent's own shell tool returns is read (%#)", async (output, status) => {
  const { watch } = await startLoop();
  watch.observe({ tool: 'bash', input: { command: 'npm test' }, output, error: false });
  expect((await watch.finish('All tests pass.')).findings).toMatchObject([{ status }]);
});
