import { sql } from 'kysely';
import pg from 'pg';
import { expect, test } from 'vitest';
import { isInForce } from '#server/store/access/in-force.ts';
import { populate, sizesFor } from '#test/bench/population.ts';
import { freePort } from '#test/support/loopback.ts';
import { application } from '#test/support/personas.ts';
import { runGatehouse } from '#test/support/programs/server-process.ts';
import { SITE_SECRET, startSite } from '#test/support/site.ts';
import { adminOf, logOf, postgresForTest, serverForTest, smtpForTest } from '#test/support/system.ts';

test('while PostgreSQL hangs or is stopped, a node is alive but not ready, and it recovers by itself', async () => {
  const postgres = await postgresForTest();
  const server = await serverForTest({ settings: { DATABASE_URL: postgres.url, SECRET: SITE_SECRET } });
  const admin = await adminOf(server);
  const health = () =>
    Promise.all(['healthz', 'readyz'].map(async (path) => (await fetch(`${server.url}/${path}`)).status));
  expect(await health()).toEqual([200, 200]);

  const blocker = new pg.Client(postgres.url);
  await blocker.connect();
  await blocker.query('begin; lock table site_facts');
  expect(await health()).toEqual([200, 503]);
  await blocker.end();

  await postgres.stop();
  expect(await health()).toEqual([200, 503]);
  expect((await admin.get('/accounts/ada')).body).toMatchObject({
    code: 500,
    error: expect.stringContaining('reference'),
  });

  await postgres.start();
  expect(await health()).toEqual([200, 200]);
  expect((await admin.postSolved('/requests/new', application())).status).toBe(200);
  expect((await admin.get('/requests')).body.total_new).toBe(1);
  expect((await server.stop()).status).toBe(0);
  expect(logOf(server).at(-1).msg).toBe('stopped');
});

test('two nodes that start together on an empty database serve as one site', async () => {
  const [postgres, smtp] = await Promise.all([postgresForTest(), smtpForTest()]);
  const settings = { DATABASE_URL: postgres.url, SECRET: SITE_SECRET, SMTP_URL: smtp.url };
  const [east, west] = await Promise.all([serverForTest({ settings }), serverForTest({ settings })]);
  const atEast = await adminOf(east);
  const atWest = Object.assign(west.visitor(), { cookie: atEast.cookie });

  const sent = application({ botChallengeResponse: await east.visitor().solveChallenge() });
  expect((await west.visitor().post('/requests/new', sent)).status).toBe(200);
  expect((await east.visitor().post('/requests/new', sent)).body.error).toBe(
    'Invalid Security Challenge Response',
  );

  const [{ id }] = (await atWest.get('/requests/new')).body.rows;
  await atEast.antiForgeryToken();
  const answers = await Promise.all(
    [atEast, atWest].map((admin) => admin.post(`/requests/new/${id}/approved`)),
  );
  expect(answers.map(({ status }) => status).toSorted((a, b) => a - b)).toEqual([200, 409]);

  await smtp.waitForMail('zoe@example.org', 'approved');
  await Promise.all([east.stop(), west.stop()]);
  expect(smtp.received.map(({ to }) => to).toSorted()).toEqual([
    'ada@example.org',
    'zoe@example.org',
    'zoe@example.org',
  ]);
});

test('a node with another secret refuses to start', async () => {
  const { url: DATABASE_URL } = await postgresForTest();
  await serverForTest({ settings: { DATABASE_URL, SECRET: SITE_SECRET } });
  const settings = { DATABASE_URL, SECRET: `not ${SITE_SECRET}`, PORT: String(await freePort()) };
  expect(await runGatehouse(['serve'], { settings })).toMatchObject({
    status: 1,
    stderr: 'GATEHOUSE_SECRET is not the secret that this database began with.\n',
  });
});

test('the planner expects most memberships to be in force, so it plans for someone in many groups', async () => {
  const site = await startSite({ settings: { DATABASE_URL: (await postgresForTest()).url } });
  await populate(site.core, sizesFor(1000));
  await sql`analyze`.execute(site.db);
  const all = site.db.selectFrom('memberships').selectAll();
  const expectedRows = async (query) => (await query.explain('json'))[0]['QUERY PLAN'][0].Plan['Plan Rows'];
  expect(await expectedRows(all.where(isInForce('2030-01-01')))).toBeGreaterThan(
    (await expectedRows(all)) / 2,
  );
});
