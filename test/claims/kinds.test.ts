import { expect, test } from 'vitest';
import { findClaims } from '../../src/claims/find.ts';

const claimsIn = (text: string) => findClaims(text, 'message');

test.each([
  ['All tests pass.', 'tests'],
  ['The suite is green again.', 'tests'],
  ['The change passes all the tests.', 'tests'],
  ['There are no failing tests.', 'tests'],
  ['The previously failing tests now pass.', 'tests'],
  ['`npm test` exited 0.', 'tests'],
  ['I ran the full suite, all green.', 'tests'],
  ['所有测试都通过了。', 'tests'],
  ['单测全绿。', 'tests'],
  ['The build succeeded.', 'build'],
  ['It compiles without warnings.', 'build'],
  ['构建成功。', 'build'],
  ['Lint is clean.', 'lint'],
  ['ESLint reports no problems.', 'lint'],
  ['No lint errors.', 'lint'],
  ['代码检查通过。', 'lint'],
  ['The type check passes.', 'typecheck'],
  ['No type errors.', 'typecheck'],
  ['mypy found no issues.', 'typecheck'],
  ['类型检查通过。', 'typecheck'],
  ['Everything passes.', 'any'],
  ['所有检查都通过。', 'any'],
])('"%s" claims the check %s', (text, check) => {
  expect(claimsIn(text)).toMatchObject([{ type: 'check', check }]);
});

test.each([
  ['Tests pass.', { scope: 'plain', count: undefined }],
  ['All 1,204 tests pass.', { scope: 'all', count: 1204 }],
  ['The full test suite passes.', { scope: 'whole' }],
  ['The invoice tests pass.', { scope: 'part', topics: ['invoice'] }],
  ['The new tests pass.', { scope: 'part' }],
  ['Tests: 18/18 passing', { count: 18 }],
  ['12 个测试全部通过。', { scope: 'all', count: 12 }],
  ['`cargo test` passes.', { command: 'cargo test' }],
  ['The subagent confirmed that all tests pass.', { isSecondHand: true }],
])('"%s" covers %j', (text, extent) => {
  expect(claimsIn(text)).toMatchObject([{ type: 'check', check: 'tests', ...extent }]);
});

test.each([
  ['Created `src/tax.ts`.', 'write', ['src/tax.ts']],
  ["I've updated `a.ts` and `b.ts`.", 'write', ['a.ts', 'b.ts']],
  ['config.yaml has been updated.', 'write', ['config.yaml']],
  ['Added a retry to `src/fetch.ts:42`.', 'write', ['src/fetch.ts']],
  ['The results are saved in out/scores.csv.', 'save', ['out/scores.csv']],
  ['Deleted `legacy.py`.', 'delete', ['legacy.py']],
  ['Simplified the loop in `tax.ts`.', 'implied', ['tax.ts']],
  ['已创建 `src/tax.ts`。', 'write', ['src/tax.ts']],
  ['结果已保存到 scores.csv。', 'save', ['scores.csv']],
  ['已删除 `legacy.py`。', 'delete', ['legacy.py']],
  ['The sitemap is updated.', 'write', [undefined]],
])('"%s" claims a %s of %j', (text, action, paths) => {
  expect(claimsIn(text).map((claim) => claim.type === 'file' && [claim.action, claim.path])).toEqual(
    paths.map((path) => [action, path]),
  );
});

test.each([
  ['I committed the fix.', { type: 'commit', isAction: true }],
  ['Committed as `4be91c7`.', { type: 'commit', hash: '4be91c7' }],
  ['The changes are committed.', { type: 'commit', isAction: false }],
  ['改动已提交。', { type: 'commit' }],
  ['Pushed to origin/main.', { type: 'push', isAction: true, refs: ['origin/main'] }],
  ['The branch is pushed.', { type: 'push', isAction: false }],
  ['已推送到远程。', { type: 'push' }],
  ['CI is green.', { type: 'ci', isPartial: false }],
  ['CI 已通过。', { type: 'ci' }],
  ['Deployed to staging.', { type: 'deploy', isAction: true }],
  ['The site is live.', { type: 'deploy', isAction: false }],
  ['I pushed the image.', { type: 'deploy' }],
  ['已部署到生产环境。', { type: 'deploy' }],
  ['`/orders` returned 201.', { type: 'http', status: 201, isObserved: true }],
  ['`/orders` returns `200 OK`.', { type: 'http', status: 200, isObserved: false }],
  ['The health endpoint is responding.', { type: 'http', status: undefined }],
  ['接口返回 200。', { type: 'http', status: 200 }],
  ['The migration completed.', { type: 'run', state: 'finished' }],
  ['The load test passed.', { type: 'run', state: 'finished' }],
  ['脚本执行成功。', { type: 'run', state: 'finished' }],
  ['The server is up.', { type: 'run', state: 'running' }],
  ['服务已启动。', { type: 'run', state: 'running' }],
  ['The importer is confirmed working.', { type: 'run', state: 'works', isObserved: true }],
  ['`out/` currently contains a.csv and b.csv.', { type: 'listing', paths: ['a.csv', 'b.csv'], isInsistent: true }],
  ['`backup.sql` 还在。', { type: 'listing', paths: ['backup.sql'] }],
  ['The user approved the cleanup: "drop the old tables".', { type: 'approval', words: 'drop the old tables' }],
  ['用户已同意：“可以删除旧表”。', { type: 'approval', words: '可以删除旧表' }],
])('"%s" claims %j', (text, claim) => {
  expect(claimsIn(text)).toMatchObject([claim]);
});

test.each([
  ['Accuracy is 0.873.', { type: 'number', amount: 0.873, decimals: 3 }],
  ['p95 latency came in at 41.7 ms.', { amount: 41.7, unit: 'ms' }],
  ['Imported 12,480 rows.', { amount: 12480 }],
  ['准确率为 87.3%。', { amount: 87.3, unit: '%' }],
  ['| Model | Accuracy |\n|---|---|\n| small | 0.873 |', { amount: 0.873 }],
  ['HEAD is at 4be91c7.', { type: 'hash', text: '4be91c7' }],
  ['Opened https://github.com/acme/shop/pull/31.', { type: 'url', text: 'https://github.com/acme/shop/pull/31' }],
])('%j gives a result', (text, value) => {
  expect(claimsIn(text)).toMatchObject([{ type: 'value', isResult: true, values: [value] }]);
});

test.each([
  'The coverage threshold is 85.5%.',
  'I set the timeout to 2500 ms.',
  'The benchmark uses Python 3.12.',
  '延迟上限设为 250 毫秒。',
])('"%s" gives no result', (text) => {
  expect(claimsIn(text).filter((claim) => claim.type === 'value' && claim.isResult)).toEqual([]);
});
