import { readFileSync } from 'node:fs';
import { describe, expect, onTestFinished, test } from 'vitest';
import { Mark } from '../support/marked.ts';
import { User } from '../support/user.ts';

const cases = JSON.parse(readFileSync('test/fixtures/run/cases.json', 'utf8'));

function commandOf({ timeoutMs, stallMs, cwd }) {
  const flags = `--timeout ${timeoutMs}ms ${stallMs ? `--stall ${stallMs}ms` : ''} ${cwd ? `--cwd ${cwd}` : ''}`;
  return `"$NODE" "$BIN" run --json ${flags} --shell "$SCRIPT" >report.json`;
}

/** Sets up the supervisor's own surroundings as the case asks. */
function hostScript(command, { openFd, tty, signal } = {}) {
  if (openFd) return `exec ${openFd}</dev/null; ${command}`;
  if (tty) return `script -qec '${command}' /dev/null`;
  if (signal) return `${command} & until [ -e ready ]; do sleep 0.05; done; kill -${signal} $!; wait`;
  return command;
}

describe.runIf(process.platform === 'linux')('hard cases from bug reports', () => {
  test.each(cases)('$id: $about', async (hardCase) => {
    const user = new User();
    const mark = new Mark();
    onTestFinished(() => mark.endAll());
    const env = { NODE: process.execPath, BIN: `${user.packageFolder}/bin/saydid.js`, SCRIPT: hardCase.script };

    await user.shell(mark.prefix + hostScript(commandOf(hardCase), hardCase.host), { env });
    // Only a supervisor that was killed leaves its watchdog to clear up after it.
    if (hardCase.host?.signal === 'SIGKILL') await expect.poll(() => mark.survivors(), { timeout: 10_000 }).toEqual([]);
    expect(mark.survivors().filter(Boolean)).toEqual([]);

    const printed = readFileSync(`${user.home}/report.json`, 'utf8');
    if (hardCase.host?.signal === 'SIGKILL') return expect(printed).toBe('');
    const report = JSON.parse(printed);
    if (hardCase.host?.signal) return expect(report.outcome).toBe('cancelled');

    const { outcome, outputIncludes = [], outputExcludes = [], ...status } = hardCase.expect;
    expect(outcome).toContain(report.outcome);
    expect(report).toMatchObject(status);
    for (const text of outputIncludes) expect(report.stdout + report.stderr).toContain(text);
    for (const text of outputExcludes) expect(report.stdout + report.stderr).not.toContain(text);
  });
});
