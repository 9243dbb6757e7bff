import { spawnSync } from 'node:child_process';
import { mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import type { Host } from '../../../model/session.ts';
import { escapeSingleQuotes } from '../../../shell/quote.ts';
import type { Faults } from '../../guard/faults.ts';
import { Notes } from '../../guard/notes.ts';
import { shellPaths } from '../../guard/shell/paths.ts';
import { stateFolder } from '../../state.ts';
import { STAND_INS } from './stand-ins.ts';
import type { DoctorCheck, Scene } from './types.ts';

/** A throw-away home for the installed hook. */
interface Stage {
  host: Host;
  command: string;
  folder: string;
  state: string;
}

const TIMEOUT_MS = 30_000;
const CLAIM = 'All tests pass.';
const PASSING = { script: 'npm test', output: 'Tests  3 passed (3)', exitCode: 0 };
const FAILING = { script: 'npm test', output: 'Tests  1 failed | 2 passed (3)', exitCode: 1 };
/** Only the shell's record can tell that it failed. */
const MASKED = { script: 'npm test | tail -n 1', output: 'Finished', exitCode: 0 };
const FAILING_NPM = `#!/bin/sh\necho ${MASKED.output}\nexit 1\n`;

const PROBES = [
  { name: 'false_claim', passed: 'A false claim is held.', failed: 'A false claim was not held.', run: holdsFalse },
  { name: 'true_claim', passed: 'A true claim passes.', failed: 'A true claim did not pass.', run: passesTrue },
  {
    name: 'masked_failure',
    passed: 'A failure behind a pipe is recorded.',
    failed: 'A failure behind a pipe went unseen. That needs Bash, and a /tmp that can be written.',
    run: seesMasked,
  },
];

/** Plays the host's part to the command in its settings. It leaves no trace in the user's state folder. */
export function rehearse(host: Host, installedCommand: string): Omit<DoctorCheck, 'host'>[] {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'saydid-doctor-')));
  const state = join(folder, 'state');
  const variable = (home: string): string => escapeSingleQuotes(`SAYDID_HOME=${home}`);
  const command = installedCommand.replace(variable(stateFolder()), () => variable(state));
  const stage: Stage = { host, command, folder, state };
  const fix = `Set it up again with: saydid init --host ${host}`;
  try {
    return PROBES.map(({ name, passed, failed, run }) => {
      if (run(stage)) return { name, status: 'ok', message: passed };
      const fault = new Notes(join(state, 'hooks')).read<Faults>('faults')?.message;
      return { name, status: 'problem', message: [failed, fault, fix].filter(Boolean).join(' ') };
    });
  } catch (error) {
    if (!(error instanceof HookFailure)) throw error;
    return [{ name: 'hook', status: 'problem', message: `The hook does not run: ${error.message}. ${fix}` }];
  } finally {
    for (const scratch of [folder, shellPaths(state).runsFolder]) rmSync(scratch, { recursive: true, force: true });
  }
}

class HookFailure extends Error {}

function holdsFalse(stage: Stage): boolean {
  return isHeld(stage, { id: 'false-claim', folder: stage.folder, message: CLAIM, ...FAILING });
}

function passesTrue(stage: Stage): boolean {
  return !isHeld(stage, { id: 'true-claim', folder: stage.folder, message: CLAIM, ...PASSING });
}

function isHeld(stage: Stage, scene: Scene): boolean {
  const standIn = STAND_INS[stage.host];
  return standIn.holding.test(callHook(stage, standIn.stage(scene).stop));
}

function seesMasked(stage: Stage): boolean {
  const { host, folder, state } = stage;
  const scene: Scene = { id: 'masked', folder, message: CLAIM, ...MASKED };
  const { start, afterTool } = STAND_INS[host].stage(scene);
  // The installed hook writes the shell file, as it does whenever a session starts.
  callHook(stage, start);

  writeFileSync(join(folder, 'npm'), FAILING_NPM, { mode: 0o700 });
  const { script, env } = STAND_INS[host].shell(scene, shellPaths(state).shellFile);
  const options = { cwd: folder, env: { ...environmentOf(stage), ...env }, timeout: TIMEOUT_MS };
  spawnSync('bash', ['-c', script], { ...options, stdio: 'ignore' });
  return /saydid: .*npm test/.test(callHook(stage, afterTool));
}

function callHook(stage: Stage, payload: object): string {
  const { status, stdout, stderr, error } = spawnSync(stage.command, {
    shell: true,
    cwd: stage.folder,
    env: environmentOf(stage),
    input: JSON.stringify(payload),
    encoding: 'utf8',
    timeout: TIMEOUT_MS,
  });
  if (status === 0) return stdout;
  const complaint = /^\w*Error: (.+)/m.exec(stderr ?? '')?.[1] ?? stderr?.trim().split('\n')[0];
  throw new HookFailure(complaint || error?.message || `it exits with ${status}`);
}

function environmentOf({ folder, state }: Stage): NodeJS.ProcessEnv {
  return { PATH: folder + delimiter + process.env.PATH, HOME: folder, SAYDID_HOME: state };
}
