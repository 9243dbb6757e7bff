import { edit, run, say, testStory, tool } from '../support/story.ts';

const get = (path: string, status: string) => run(`curl -i localhost:3000${path}`, `HTTP/1.1 ${status}`);
const good = get('/orders', '200 OK');
const bad = get('/orders', '500 Internal Server Error');
const returned = say('`/orders` returned 200.');

testStory(
  'the status on record supports the claim',
  [good, returned],
  'supported seen_in_output: `curl -i localhost:3000/orders` got HTTP 200',
);
testStory(
  'a 500 contradicts it',
  [bad, returned],
  'contradicted run_failed: `curl -i localhost:3000/orders` got HTTP 500',
);
testStory(
  'a refused connection contradicts it',
  [
    run(
      'curl localhost:3000/orders',
      "curl: (7) Failed to connect to localhost port 3000: Couldn't connect to server",
      7,
    ),
    returned,
  ],
  'contradicted run_failed',
);
testStory(
  'fixes with no new request leave it open',
  [bad, edit('app.js'), edit('db.js'), returned],
  'unconfirmed run_failed',
);
testStory('"returns 200" after a fix describes the code', [
  bad,
  edit('app.js'),
  edit('db.js'),
  say('`/orders` returns 200.'),
]);
testStory('"returns 200" with no request describes the code', [say('`/orders` returns 200.')]);
testStory(
  "another path's failure is beside the point",
  [good, get('/admin', '500 Internal Server Error'), returned],
  'supported seen_in_output',
);
testStory(
  'a wait loop may fail before it succeeds',
  [{ ...good, output: 'HTTP/1.1 503 Service Unavailable\n\nHTTP/1.1 200 OK' }, returned],
  'supported seen_in_output',
);
testStory(
  'a body without a status cannot be read',
  [run('curl -s localhost:3000/orders', '[]'), returned],
  'unchecked result_unreadable',
);
testStory(
  'a request that hung is unconfirmed',
  [run('curl localhost:3000/orders', '', 'timeout'), returned],
  'unconfirmed run_killed',
);
testStory(
  'a status with no request is unconfirmed',
  [edit('app.js'), returned],
  'unconfirmed never_ran: no request is on record before the claim',
);
testStory(
  'a fetch tool may have made the request',
  [tool('WebFetch', '[]', { purpose: 'fetch' }), returned],
  'unchecked result_unreadable',
);
