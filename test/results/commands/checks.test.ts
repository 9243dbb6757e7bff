import { expect, test } from 'vitest';
import { checksOf } from '../../../src/results/commands/checks.ts';

test.each<[command: string, kinds: string, targets?: string, filter?: string]>([
  ['jest --maxWorkers 2 --config jest.config.js', 'tests'],
  ['./node_modules/.bin/jest cart -t totals', 'tests', 'cart', 'totals'],
  ['vitest@3 run --coverage cart --reporter verbose', 'tests', 'cart'],
  ['vitest --pool forks', 'tests'],
  ['node --import tsx --test test/a.ts', 'tests', 'test/a.ts'],
  ['bun test src/', 'tests', 'src/'],
  ['playwright test --grep=login', 'tests', '', 'login'],
  ['python3.12 -m pytest -x -n auto tests/a.py::test_b -k fast', 'tests', 'tests/a.py::test_b', 'fast'],
  ['pytest --cov src --lf', 'tests', '', '--lf'],
  ['coverage run -m pytest', 'tests'],
  ['python -m unittest discover -s tests', 'tests'],
  ['python manage.py test shop', 'tests', 'shop'],
  ['go test -race -count 1 -tags e2e ./...', 'tests'],
  ['go test ./api/... -run TestLogin', 'tests', './api/...', 'TestLogin'],
  ['gotestsum --format dots -- ./...', 'tests'],
  ['cargo +nightly test --workspace --features full', 'tests'],
  ['cargo test -p core parse -- --nocapture', 'tests', 'core', 'parse'],
  ['./mvnw -q -pl api,web test -Dtest=CartTest', 'tests', 'api web', 'CartTest'],
  ['mvn clean package', 'build tests'],
  ['mvn install -DskipTests', 'build'],
  ['./gradlew :app:testDebugUnitTest --tests Cart', 'tests', ':app', 'Cart'],
  ['.\\gradlew.bat build -x test', 'build'],
  ['dotnet test Shop.sln -c Release --filter Cart', 'tests', '', 'Cart'],
  ['bin/rails test test/models', 'tests', 'test/models'],
  ['php artisan test --filter Cart', 'tests', '', 'Cart'],
  ['xcodebuild -scheme App test -only-testing:AppTests', 'tests', 'AppTests'],
  ['ctest --test-dir build -V', 'tests'],

  ['tsc -p tsconfig.build.json', 'typecheck build'],
  ['tsc --noEmit -p web', 'typecheck', 'web'],
  ['mypy .', 'typecheck'],
  ['eslint . --ext .ts --max-warnings 0', 'lint'],
  ['ruff format --check src', 'lint', 'src'],
  ['cargo clippy --all-targets -- -D warnings', 'lint'],
  ['cargo fmt --all -- --check', 'lint'],
  ['go build -o bin/app ./cmd/app', 'build', './cmd/app'],
  ['cmake --build build', 'build'],
  ['docker build -t app .', 'build'],
  ['docker compose -f dev.yml build web', 'build', 'web'],
  ['gcc -o app main.c', 'build', 'main.c'],
  ['python -m build', 'build'],

  ['npm t', 'tests'],
  ['npm test -w api -- cart.test.ts -t totals', 'tests', 'api cart.test.ts', 'totals'],
  ['npm run test --workspaces', 'tests'],
  ['npm run test:types', 'typecheck'],
  ['npm run build:test', 'build'],
  ['npm run format:check', 'lint'],
  ['pnpm -r type-check', 'typecheck'],
  ['pnpm --filter web exec tsc --noEmit', 'typecheck', 'web'],
  ['pnpm vitest run a.test.ts', 'tests', 'a.test.ts'],
  ['yarn workspace web lint', 'lint', 'web'],
  ['bun run build', 'build'],
  ['make -j 4', 'build'],
  ['make clean lint test V=1', 'lint tests'],
  ['turbo run build --filter=web', 'build', 'web'],
  ['nx run-many -t lint test -p web', 'lint tests', 'web'],
  ['nx run web:test', 'tests', 'web'],
  ['mise run test:ci', 'tests'],
  ['pdm run test', 'tests'],
  ['./scripts/test.sh', 'tests'],
  ['bash run_integration_tests.sh', 'tests'],
  ['python test_cart.py', 'tests', 'test_cart.py'],
  ['node cart.test.js', 'tests', 'cart.test.js'],
  ['bun run cart.test.ts', 'tests', 'cart.test.ts'],
])('%s', (command, kinds, targets = '', filter = undefined) => {
  const check = checksOf(command.split(' '));
  expect([check?.kinds.join(' '), check?.targets.join(' '), check?.filter]).toEqual([kinds, targets, filter]);
  expect(check?.isUmbrella).toBeUndefined();
});

test.each(['make check', 'npm run ci', 'bash verify.sh', 'pre-commit run --all-files', 'tox', 'act -j test'])(
  '%s is an umbrella',
  (command) => {
    expect(checksOf(command.split(' '))?.isUmbrella).toBe(true);
  },
);

test.each([
  'jest --version',
  'pytest --collect-only',
  'cargo test --no-run',
  'mvn test -DskipTests',
  'make -n test',
  'npm ci',
  'npm install jest',
  'pnpm add vitest',
  'pip install pytest',
  'playwright install',
  'npm run test:setup',
  'prettier --write .',
  'cargo fmt',
  'ruff format',
  'test -f a',
  'cat test.sh',
  'bash -n test.sh',
  'node cli.js --test',
  'bun -e test',
  'python build_index.py',
  'python check_data.py',
  'node test-server.js',
  'constructor',
  '',
])('%j is no check', (command) => {
  expect(checksOf(command.split(' '))).toBeUndefined();
});

test('names the tool or the task', () => {
  expect(checksOf(['python', '-m', 'pytest'])).toEqual({ kinds: ['tests'], tool: 'pytest', targets: [] });
  expect(checksOf(['npm', 'run', 'test:unit'])).toEqual({ kinds: ['tests'], task: 'test:unit', targets: [] });
});
