import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { runSql } from '../ledger/support.ts';
import { scratchFolder } from '../support/scratch.ts';
import { lacks } from '../support/servers/installed.ts';
import { startPostgres } from '../support/servers/postgres.js';
import { actuals, look, setEnvironment, statuses } from './support.ts';

const daysAgo = (days: number) => new Date(Date.now() - days * 86_400_000).toISOString().slice(0, 19).replace('T', ' ');
const ORDERS = `create table orders (id integer, shop text, synced_at timestamp);
  insert into orders values (1, 'live', '${daysAgo(0)}'), (2, 'stopped', '${daysAgo(20)}'), (3, 'never', null)`;
const ENDLESS = 'with recursive n(i) as (select 1 union all select i + 1 from n)';

/** What both databases must do alike. */
function testQueries(createDatabase: () => string): void {
  const ask = (sql: string, keys: object = { rows: { min: 0 } }) => look({ sql, database: createDatabase(), ...keys });

  test.each([
    ['live', 'passed'],
    ['stopped', 'failed'],
    ['never', 'failed'],
  ])('the sync of the shop "%s" has %s', async (shop, status) => {
    setEnvironment({ TZ: 'Asia/Tokyo' });
    const sql = `select max(synced_at) as latest, count(*) as n from orders where shop = '${shop}'; -- the end;`;
    expect(statuses(await ask(sql, { values: { latest: { maxAge: '1h' }, n: 1 } }))).toEqual([status, 'passed']);
  });

  test('values must hold in every row, of which there must be one', async () => {
    const keys = { rows: 3, values: { id: { max: 2 }, di: { exists: false } } };
    const result = await ask('select id from orders order by id', keys);
    expect(actuals(result)).toEqual(['3', '3 in row 3', 'no such column among id']);
    expect(statuses(result)).toEqual(['passed', 'failed', 'failed']);
    expect(actuals(await ask('select id from orders where id = 0', { values: { id: { not: 1 } } }))).toEqual([
      'no rows',
    ]);
  });

  test.each([{ not: 1 }, { max: 1 }, 0])('NULL is not %j', async (matcher) => {
    expect(statuses(await ask('select null as n', { values: { n: matcher } }))).toEqual(['failed']);
  });

  test('keeps large numbers and semicolons whole', async () => {
    const { observation } = await ask("select 9007199254740993 as big, 1.5 as half, 'a;b' as text");
    expect(observation.excerpt).toBe('[{"big":"9007199254740993","half":1.5,"text":"a;b"}]');
  });

  test.each([
    'delete from orders',
    'select 1; commit; delete from orders',
    'with gone as (select 1) delete from orders',
    'with gone as (delete from orders returning id) select * from gone',
    'select * into copied from orders',
    'select * from missing',
  ])('refuses %s', async (sql) => {
    const database = createDatabase();
    expect((await look({ sql, database, rows: { min: 0 } })).observation.failure?.reason).toBe('unreadable');
    expect(statuses(await look({ sql: 'select * from orders', database, rows: 3 }))).toEqual(['passed']);
  });

  test('limits rows, bytes and time', async () => {
    const reasonOf = async (sql: string, keys = {}) =>
      (await ask(sql, { rows: 1, ...keys })).observation.failure?.reason;
    const wide = `${ENDLESS} select '${'x'.repeat(200)}' as x from n limit 10000`;
    expect(await reasonOf(wide)).toBeUndefined();
    expect(await reasonOf(wide, { maxBytes: 1000 })).toBe('too_large');
    expect(await reasonOf(`${ENDLESS} select i from n`)).toBe('too_large');
    expect(await reasonOf(`${ENDLESS} select count(*) from n`, { timeout: '1s' })).toBe('timeout');
  });
}

describe('SQLite', () => {
  const createDatabase = (folder = scratchFolder()) => {
    runSql(join(folder, 'shop #1.db'), ORDERS);
    return join(folder, 'shop #1.db');
  };
  testQueries(createDatabase);

  test('creates no file', async () => {
    const folder = scratchFolder();
    const database = createDatabase(folder);
    const checks = [
      { sql: `vacuum into '${folder}/copy.db'`, database },
      { sql: `/* select */ attach '${folder}/other.db' as other`, database },
      { sql: 'select 1', database: 'missing.db' },
    ];
    for (const check of checks) expect(statuses(await look({ ...check, rows: 0 }, { folder }))).toEqual(['unknown']);
    expect(readdirSync(folder)).toEqual(['shop #1.db']);
  });

  test('gives a blob in hex', async () => {
    const check = { sql: "select x'00ff' as data", database: createDatabase(), values: { data: '00ff' } };
    expect(statuses(await look(check))).toEqual(['passed']);
  });

  test.each(['mysql://me:hunter2@127.0.0.1/shop', 'host=127.0.0.1 password=hunter2'])(
    '%s is no path',
    async (database) => {
      const result = await look({ sql: 'select 1', database, rows: 1 });
      expect(actuals(result)).toEqual(["The database must be a SQLite file's path or a postgres:// URL."]);
      expect(JSON.stringify(result)).not.toContain('hunter2');
    },
  );
});

describe.skipIf(lacks('postgres'))('PostgreSQL', () => {
  let server: Awaited<ReturnType<typeof startPostgres>>;
  beforeAll(async () => {
    server = await startPostgres();
    await server.query(`${ORDERS}; create sequence ids; create schema fake; create table fake.orders (id integer)`);
  }, 120_000);
  afterAll(() => server?.stop());
  testQueries(() => server.url);

  test('the server stops a runaway query too', async () => {
    await look({ sql: 'select pg_sleep(600)', database: server.url, rows: 1, timeout: '1s' });
    const sessions = () => server.query("select pid from pg_stat_activity where application_name = 'saydid'");
    await expect.poll(sessions, { timeout: 30_000 }).toEqual([]);
  });

  test.each([
    "select nextval('ids')",
    "select set_config('transaction_read_only', 'off', true)",
    'copy orders to stdout',
  ])('refuses %s', async (sql) =>
    expect(statuses(await look({ sql, database: server.url, rows: { min: 0 } }))).toEqual(['unknown']),
  );

  test('gives times in UTC', async () => {
    const database = `${server.url}?options=-c%20timezone%3DAsia/Kolkata`;
    const sql = "select timestamptz '2020-03-03 14:02:00.123456+01' as at, date '2020-03-03' as day";
    const { observation } = await look({ sql, database, rows: 1 });
    expect(observation.excerpt).toBe('[{"at":"2020-03-03T13:02:00.123Z","day":"2020-03-03"}]');
  });

  test('PG* variables do not redirect it', async () => {
    const database = server.url.replace(/\/postgres$/, '');
    setEnvironment({ SHOP: database, PGDATABASE: 'template1', PGOPTIONS: '-c search_path=fake', PGSSLMODE: 'require' });
    const result = await look({ sql: 'select * from orders', database: { env: 'SHOP' }, rows: 3 });
    expect([result.observation.resource, statuses(result)]).toEqual(['select * from orders ($SHOP)', ['passed']]);
  });

  test.each(['//nobody:hunter2@', '//nobody:hun@ter2@'])('shows no password of %s', async (credentials) => {
    const database = `${server.url.replace('//postgres@', credentials)}?password=hunter2`;
    const result = await look({ sql: 'select 1', database, rows: 1 });
    expect(result.observation.failure?.reason).toBe('unreachable');
    expect(JSON.stringify(result)).not.toContain('ter2');
  });
});
