import { expect, test } from 'vitest';
import { readHttpResults } from '../../src/results/http.ts';
import { fixture } from './fixture.ts';

const NO_ANSWER = undefined;

function statuses(output: string): (number | undefined)[] {
  return readHttpResults(output).map(({ status }) => status);
}

test.each([
  ['curl-redirect', [200]],
  ['curl-hop', [302]],
  ['curl-verbose', [201]],
  ['curl-fail', [404]],
  ['curl-body', [503]],
  ['curl-refused', [NO_ANSWER]],
  ['wget-redirect', [200]],
  ['wget-fail', [404]],
  ['wget-refused', [NO_ANSWER]],
  ['httpie', [500]],
  ['httpie-refused', [NO_ANSWER]],
])('%s gives %j', (name, expected) => {
  expect(statuses(fixture(`http/${name}`))).toEqual(expected);
});

test.each([
  ['200', [200]],
  ['200\n404\n000', [200, 404, NO_ANSWER]],
  ['200 0.012s', [200]],
  ['A1: HTTP 200\nA2 HTTP 503', [200, 503]],
  ['status: 503', [503]],
  ['HTTP_CODE=204', [204]],
  ['GET /cart -> 404', [404]],
  ['http://localhost:3000/health: 200', [200]],
  ['HTTP/1.1 200 Connection established\n\nHTTP/2 502', [502]],
])('%j gives %j', (output, expected) => {
  expect(statuses(output)).toEqual(expected);
});

test.each(['199\n200\n201', '418 /src/nats.go', '250', "expect(res.status).toBe(200); // 'HTTP 200'", 'took 200 ms'])(
  '%j is no answer',
  (output) => {
    expect(statuses(output)).toEqual([]);
  },
);

test('a result keeps the line that names the endpoint', () => {
  expect(readHttpResults('  GET /cart -> 404\n')).toEqual([{ status: 404, summary: 'GET /cart -> 404' }]);
});
