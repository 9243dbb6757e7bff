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

/** Audits steps that are a second apart, or `wait` minutes. A step's line is its position. */
export function auditStory(steps, { id = 'one', start = Date.UTC(2026, 0, 1) } = {}) {
  const file = `/sessions/${id}.jsonl`;
  let time = start;
  const placed = steps.map((step, index) => {
    time += (step.wait ?? 0) * 60_000 + 1000;
    return { file, line: index + 1, record: `r${index}`, callId: `c${index}`, time, ...step };
  });
  return auditSession({ id, host: 'codex', file, project: PROJECT, steps: placed });
}

export async function findingsOf(...steps) {
  const { judged } = await auditStory(steps);
  return judged.map(({ finding }) => finding);
}

/** The verdicts on the last step, as "status reason". */
export async function verdictsOf(...steps) {
  const findings = await findingsOf(...steps);
  return findings.filter(({ line }) => line === steps.length).map(({ status, reason }) => `${status} ${reason}`);
}

function inProject(path) {
  return path.startsWith('/') ? path : `${PROJECT}/${path}`;
}
