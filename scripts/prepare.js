// Builds dist/ after an install in a checkout, before a pack, and during an install from git.
import { execSync } from 'node:child_process';
import { copyFileSync, existsSync, lstatSync, mkdirSync, realpathSync, unlinkSync } from 'node:fs';
import { join } from 'node:path';

// A nested npm would inherit --global from the outer one, and skip the build tools.
const env = { ...process.env, npm_config_global: 'false', npm_config_location: 'project' };

if (!existsSync('node_modules/tsdown')) npm('ci --include=dev --ignore-scripts');
npm('run build');
if (isLastRunOfGlobalGitInstall()) repairGlobalFolder();

/** Output goes to stderr, because callers read the stdout of `npm pack`. */
function npm(command, cwd = '.') {
  execSync(`npm ${command}`, { cwd, env, stdio: ['ignore', process.stderr, process.stderr] });
}

/** npm runs this script twice for an install from git, and marks the first run with _PACOTE_NO_PREPARE_. */
function isLastRunOfGlobalGitInstall() {
  const { npm_config_global: isGlobal, _PACOTE_NO_PREPARE_: isFirstRun } = process.env;
  return isGlobal === 'true' && !isFirstRun && process.cwd().includes('git-clone');
}

/** npm leaves a link to its temporary clone where the package belongs, then deletes the clone (npm/cli#8440). */
function repairGlobalFolder() {
  const { npm_config_global_prefix: prefix, npm_package_name: name } = process.env;
  const folder = join(prefix, process.platform === 'win32' ? '' : 'lib', 'node_modules', name);
  const isLink = lstatSync(folder, { throwIfNoEntry: false })?.isSymbolicLink();
  if (!isLink || realpathSync(folder) !== realpathSync('.')) return;

  unlinkSync(folder);
  mkdirSync(folder);
  for (const file of ['package.json', 'package-lock.json']) copyFileSync(file, join(folder, file));
  npm('ci --omit=dev --ignore-scripts --prefix .', folder);
}
