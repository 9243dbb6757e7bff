import { expect, test } from 'vitest';
import { fileEffects } from '../../src/shell/effects.ts';
import { parseScript } from '../../src/shell/parse.ts';
import type { FileEffect } from '../../src/shell/types.ts';

const effects = (script: string, cwd = '/app'): FileEffect[] => parseScript(script, cwd).flatMap(fileEffects);

test.each([
  ['run > a 2>> ../b', 'write /app/a, change /b'],
  ['{ run; run; } > a', 'write /app/a, change /app/a'],
  ['> a', 'write /app/a'],
  ['run | tee -a a /dev/null', 'change /app/a'],
  ['run > "$LOG" 2> ~/b', 'write $LOG, write ~/b'],
  ["sed -i 's/x/y/' a b", 'change /app/a, change /app/b'],
  ["sed -i '' -e 's/x/y/' a", 'change /app/a'],
  ["sed -E -i.bak 's/x/y/' a", 'change /app/a'],
  ["perl -0pi -e 's/x/y/' a", 'change /app/a'],
  ['cp -r a b out', 'write /app/out/a, write /app/out/b'],
  ['mv a out/', 'write /app/out/a, delete /app/a'],
  ['install -m 755 a bin/b', 'write /app/bin/b'],
  ['ln -sf ../a b', 'write /app/b'],
  ['cd web && rm -rf dist/ *.log', 'delete /app/web/dist, delete /app/web/*.log'],
  ['touch a', 'change /app/a'],
  ['patch -p1 < fix.diff', 'change'],
  ['git apply <<EOF\n--- a/x.ts\n+++ b/x.ts\n--- a/y.ts\n+++ /dev/null\nEOF', 'change /app/x.ts, delete /app/y.ts'],
  ['apply_patch <<EOF\n*** Begin Patch\n*** Add File: a\n+1\nEOF', 'write /app/a'],
  ["find src -name '*.ts' -exec sed -i s/x/y/ {} +", 'change /app/src/**/*.ts'],
  ["find . -name '*.pyc' -delete", 'delete /app/**/*.pyc'],
  ['rg -l x | xargs sed -i s/x/y/', 'change'],
  ['git checkout main', 'checkout'],
  ['git checkout -b fix origin/main', 'checkout'],
  ['git checkout HEAD -- a', 'checkout /app/a'],
  ['git -C web restore a.ts', 'checkout /app/web/a.ts'],
  ['git stash; git stash pop', 'checkout, checkout'],
  ['git reset --hard; git pull', 'checkout, checkout'],
  ['git mv a b; git rm c', 'write /app/b, delete /app/a, delete /app/c'],
  ['curl -sSLo a https://example.com', 'write /app/a'],
  ['python eval.py --output=results.json', 'write /app/results.json'],
  ['npx prettier --write src', 'format /app/src'],
  ['python -m black -l 100 a.py', 'format /app/a.py'],
  ['ruff check --fix', 'format'],
  ['go fmt ./...', 'format /app'],
  ['pnpm eslint --fix a.ts', 'format /app/a.ts'],
  ['npm run lint:fix; make fmt; npm run lint -- --fix', 'format, format, format'],
  [`python -c "open('a.json', 'w').write(open('b').read())"`, 'maybe /app/a.json'],
  ["python3 - <<EOF\np = Path('a.py')\np.write_text(p.read_text())\nEOF", 'maybe /app/a.py'],
  [`node -e "fs.writeFileSync('a.json', '{}')"`, 'maybe /app/a.json'],
])('%s', (script, expected) => {
  const summaries = effects(script).map(({ action, path }) => (path ? `${action} ${path}` : action));
  expect(summaries.join(', ')).toBe(expected);
});

test.each([
  'run >/dev/null 2>&1 <a',
  'run >&2 2>&-',
  "sed -n '1,5p' a",
  'git checkout -b fix',
  'git stash list',
  'git reset --soft HEAD~1',
  'git reset a',
  'git restore --staged a',
  'git rm --cached a',
  'git apply --check fix.diff',
  'prettier --check .',
  'cargo fmt -- --check',
  'npm run format:check',
  'curl -o /dev/null https://example.com',
  'curl -o - https://example.com',
  'kubectl get pods --output json',
  'grep -o a.b file',
  `python -c "print(open('a').read())"`,
])('%s changes nothing', (script) => {
  expect(effects(script)).toEqual([]);
});

test('keeps the text that a command supplies and the source of a copy', () => {
  expect(effects('N=2; cat > a <<EOF\nn=$N\nEOF')).toEqual([{ action: 'write', path: '/app/a', text: 'n=2\n' }]);
  expect(effects('echo 0.9 | sudo tee a')).toEqual([{ action: 'write', path: '/app/a', text: '0.9\n' }]);
  expect(effects('sed -i s/x/y/ a')).toEqual([{ action: 'change', path: '/app/a', text: 's/x/y/' }]);
  expect(effects('cp /tmp/a b')).toEqual([{ action: 'write', path: '/app/b', from: '/tmp/a' }]);
});

test('paths follow the style of a Windows folder', () => {
  expect(effects('rm src/a.ts', 'C:\\app')).toEqual([{ action: 'delete', path: 'C:\\app\\src\\a.ts' }]);
  expect(effects('rm ./a.ts', 'C:/app')).toEqual([{ action: 'delete', path: 'C:/app/a.ts' }]);
});
