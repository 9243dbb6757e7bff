import { expect, test } from 'vitest';
import { auditSession } from '../../src/audit/session.ts';
import { endingOfExit } from '../../src/model/outcome.ts';

export const PROJECT = '/home/dev/app';

const ENDINGS = {
  timeout: { outcome: 'timeout', reason: 'timed_out', exitCode: 143 },
  interrupted: { outcome: 'cancelled', reason: 'interrupted' },
  running: { outcome: 'unfinished', reason: 'running' },
  denied: { outcome: 'not_run', reason: 'denied' },
};

export const user = (text) => ({ type: 'prompt', text });
export const say = (text) => ({ type: 'message', text });
export const summary = (text) => ({ type: 'summary', text });
export const report = (text) => ({ type: 'report', text });
export const notice = (text) => ({ type: 'notice', text });

/** `end` is an exit code or a key of ENDINGS. */
export function run(script, output = '', end: number | string = 0, more = {}) {
  const ending = typeof end === 'number' ? endingOfExit(end) : ENDINGS[end];
  return { type: 'command', script, output, ending, cwd: PROJECT, ...more };
}

export function write(path, added = 'content', more = {}) {
  return { type: 'edit', path: inProject(path), action: 'write', outcome: 'success', added, removed: '', ...more };
}

export function edit(path, removed = 'total = 1', added = 'total = 2', more = {}) {
  return write(path, added, { action: 'change', removed, ...more });
}

export function read(path, output) {
  return { type: 'tool', name: 'Read', purpose: 'read', target: inProject(path), output, failed: false };
}

export function tool(name, output = '', more = {}) {
  return { type: 'tool', name, purpose: 'other', output, failed: false, ...more };
}

export const bySubagent = (step) => ({ ...step, agent: 'helper' });
export const hoursLater = (hours, step) => ({ ...step, wait: hours * 60 });

/** Audits steps that are a second apart, or `wait` minutes. A step's line is its position. */
export function auditStory(
  steps,
  { id = 'one', start = Date.UTC(2026, 0, 1), folder = '/sessions', project = PROJECT } = {},
) {
  const file = `${folder}/${id}.jsonl`;
  let time = start;
  const placed = steps.map((step, index) => {
    time += (step.wait ?? 0) * 60_000 + 1000;
    return { file, line: index + 1, record: `r${index}`, callId: `c${index}`, time, ...step };
  });
  return auditSession({ id, host: 'codex', file, project, steps: placed });
}

export async function findingsOf(...steps) {
  const { judged } = await auditStory(steps);
  return judged.map(({ finding }) => finding);
}

/** Tests that the last step gets just these verdicts, each written "status reason" or "status reason: explanation". */
export function testStory(title: string, steps, ...expected: string[]) {
  test(title, async () => {
    const findings = await findingsOf(...steps);
    const verdicts = findings
      .filter(({ line }) => line === steps.length)
      .map(({ status, reason, explanation }, index) =>
        expected[index]?.includes(':') ? `${status} ${reason}: ${explanation}` : `${status} ${reason}`,
      );
    expect(verdicts).toEqual(expected);
  });
}

function inProject(path) {
  return path.startsWith('/') ? path : `${PROJECT}/${path}`;
}
