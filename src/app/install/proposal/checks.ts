import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { attempt } from '../../../model/attempt.ts';
import { readText } from '../files.ts';

const PACKAGE_MANAGERS = { 'pnpm-lock.yaml': 'pnpm', 'yarn.lock': 'yarn', 'bun.lock': 'bun', 'bun.lockb': 'bun' };
const SCRIPTS = ['test', 'typecheck', 'type-check', 'check-types', 'lint'];
/** npm's placeholder, and scripts that never end or that rewrite files. */
const UNFIT_SCRIPT = /no test specified|--watch(?:All)?(?:\s|$)|--fix\b|--write\b/;

const PYTHON_RUNNERS = { 'uv.lock': 'uv run ', 'poetry.lock': 'poetry run ', 'Pipfile.lock': 'pipenv run ' };
const PYTHON_SETTINGS = ['pyproject.toml', 'setup.cfg', 'tox.ini', 'requirements.txt', 'requirements-dev.txt'];

const COMMAND_BY_FILE = {
  'Cargo.toml': 'cargo test',
  'go.mod': 'go test ./...',
  'pom.xml': 'mvn test',
  gradlew: './gradlew test',
  'mix.exs': 'mix test',
  '.rspec': 'bundle exec rspec',
  'Package.swift': 'swift test',
};

/** The commands with which a project seems to check itself. None of their text is taken from its files. */
export function proposeChecks(project: string): string[] {
  const commands = [...packageScripts(project), ...pytest(project), ...choose(project, COMMAND_BY_FILE)];
  // Beside another tool, make mostly calls that tool.
  return commands.length > 0 ? commands : makeTargets(project);
}

function packageScripts(project: string): string[] {
  const manifest = attempt(() => JSON.parse(textOf(project, 'package.json').trim()));
  const declared = /^(npm|pnpm|yarn|bun)@/.exec(String(manifest?.packageManager))?.[1];
  const manager = declared ?? choose(project, PACKAGE_MANAGERS)[0] ?? 'npm';
  const names = SCRIPTS.filter((name) => {
    const script: unknown = manifest?.scripts?.[name];
    return typeof script === 'string' && !UNFIT_SCRIPT.test(script);
  });
  // `bun test` is Bun's own runner, not the script.
  return names.map((name) => (name === 'test' && manager !== 'bun' ? `${manager} test` : `${manager} run ${name}`));
}

function pytest(project: string): string[] {
  const isUsed =
    ['pytest.ini', 'conftest.py', 'tests/conftest.py'].some((name) => existsSync(join(project, name))) ||
    PYTHON_SETTINGS.some((name) => /\bpytest\b/.test(textOf(project, name)));
  return isUsed ? [`${choose(project, PYTHON_RUNNERS)[0] ?? ''}pytest`] : [];
}

function makeTargets(project: string): string[] {
  const makefile = ['GNUmakefile', 'makefile', 'Makefile'].map((name) => textOf(project, name)).find(Boolean) ?? '';
  const targets = ['test', 'check', 'lint'].filter((name) => new RegExp(`^${name} *:(?!=)`, 'm').test(makefile));
  return targets.map((target) => `make ${target}`);
}

function choose(project: string, byFile: Record<string, string>): string[] {
  return Object.entries(byFile).flatMap(([name, choice]) => (existsSync(join(project, name)) ? [choice] : []));
}

function textOf(project: string, name: string): string {
  return attempt(() => readText(join(project, name))) ?? '';
}
