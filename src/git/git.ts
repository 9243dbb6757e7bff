import { execFile } from 'node:child_process';
import { devNull } from 'node:os';

const DEADLINE_MS = 10_000;
const MAX_OUTPUT_BYTES = 32 * 1024 * 1024;

/** A repository's own configuration can name programs for git to run. */
export const SAFE_OPTIONS = ['--no-pager', '-c', `core.hooksPath=${devNull}`, '-c', 'core.fsmonitor=false'];

const SAFE_ENVIRONMENT = {
  GIT_OPTIONAL_LOCKS: '0',
  GIT_TERMINAL_PROMPT: '0',
  GIT_NO_LAZY_FETCH: '1',
  // Older versions of git ignore the line above. An empty list of protocols stops their fetch too.
  GIT_ALLOW_PROTOCOL: '',
  GIT_NO_REPLACE_OBJECTS: '1',
  LC_ALL: 'C',
};

/** A configuration key and its value. */
export type GitSetting = [key: string, value: string];

/**
 * Runs a read-only git command, offline and with no hooks, and returns its lines. Untrusted values belong in `input`,
 * never in `args`. Returns undefined if git is absent, fails or overruns, since none of these answers the question.
 */
export async function queryGit(
  folder: string,
  args: string[],
  input: string[] = [],
  settings: GitSetting[] = [],
): Promise<string[] | undefined> {
  const output = await readGit(folder, args, input, settings);
  return output?.toString().split('\n').filter(Boolean);
}

/** As `queryGit`, with the output as git wrote it. */
export function readGit(
  folder: string,
  args: string[],
  input: string[] = [],
  settings: GitSetting[] = [],
): Promise<Buffer | undefined> {
  const options = {
    encoding: 'buffer',
    env: gitEnvironment(settings),
    timeout: DEADLINE_MS,
    killSignal: 'SIGKILL',
    maxBuffer: MAX_OUTPUT_BYTES,
    windowsHide: true,
  } as const;

  return new Promise((resolve) => {
    const child = execFile('git', [...SAFE_OPTIONS, '-C', folder, ...args], options, (error, stdout) => {
      resolve(error ? undefined : stdout);
    });
    // Git may exit without reading. Its status reports that.
    child.stdin?.on('error', () => {});
    child.stdin?.end(input.map((line) => `${line}\n`).join(''));
  });
}

/** Settings go here and not in `-c`, where a key could not hold `=` and a value would show in the process list. */
export function gitEnvironment(settings: GitSetting[]): NodeJS.ProcessEnv {
  const variables = settings.flatMap(([key, value], index) => [
    [`GIT_CONFIG_KEY_${index}`, key],
    [`GIT_CONFIG_VALUE_${index}`, value],
  ]);
  const count = { GIT_CONFIG_COUNT: String(settings.length) };
  return { ...environmentWithoutGit(), ...SAFE_ENVIRONMENT, ...count, ...Object.fromEntries(variables) };
}

/** Inside a git hook, variables such as GIT_DIR would point every query at the hook's repository. */
function environmentWithoutGit(): NodeJS.ProcessEnv {
  return Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith('GIT_')));
}
