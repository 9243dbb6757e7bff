import { describe, expect, test } from 'vitest';
import { roleOf } from '../../../src/results/commands/roles.ts';

const COMMANDS = {
  read: ['cat a', 'sed -n 1,5p a', 'rg x src', 'git --no-pager show HEAD', 'python -m json.tool a', 'xargs -0 grep x'],
  list: ['ls -la', '/usr/bin/find .', 'test -f a', 'docker ps', 'pip list'],
  print: ['echo done', 'printf x'],
  http: ['curl -s localhost', 'curl.exe localhost'],
  git: ['git push origin main', 'gh pr create', 'gh release list'],
  deploy: [
    'vercel --prod',
    'kubectl -n prod apply -f a.yaml',
    'gcloud run deploy api',
    'aws s3 sync dist s3://site --delete',
    'docker push app',
    'pnpm publish',
    'pnpm wrangler deploy',
    'python -m twine upload dist/a.whl',
    'gh release create v1',
    'rsync -avz dist/ me@host:/srv',
    'npm run deploy:staging',
    'make release',
    'bash scripts/deploy.sh',
  ],
  setup: ['cd a', 'sed -i s/x/y/ a', 'npm ci', 'uv pip install x', 'scp host:/a .', 'rsync -an a host:b'],
  program: [
    'python eval.py',
    'npm test',
    './test',
    'npm publish --dry-run',
    'kubectl apply --dry-run=client -f a.yaml',
    'vercel ls',
    'aws s3 cp s3://site/a .',
    'npm run build:release',
    'bun -e publish',
  ],
};

describe.each(Object.entries(COMMANDS))('%s', (role, commands) => {
  test.each(commands)('%s', (command) => {
    expect(roleOf(command.split(' '))).toBe(role);
  });
});
