import { sql } from 'kysely';
import { expect, test } from 'vitest';
import type { Caller } from '#test/support/caller.ts';
import { signedIn, SITE_ADMIN } from '#test/support/personas.ts';
import { siteWithApplication } from '#test/support/scenes/arrange.ts';
import { startSite } from '#test/support/site.ts';

const METRICS_TOKEN = 'a-token-that-is-only-for-these-tests';

function scrape(caller: Caller, token = METRICS_TOKEN) {
  return caller.raw({ method: 'GET', url: '/metrics', headers: { authorization: `Bearer ${token}` } });
}

test('there are no metrics until a token is set, and then not even a site admin reads them without it', async () => {
  expect((await scrape((await startSite()).visitor())).status).toBe(404);
  const admin = await signedIn(await startSite({ settings: { METRICS_TOKEN } }), SITE_ADMIN);
  expect((await scrape(admin, 'another')).status).toBe(401);
  expect((await admin.raw({ method: 'GET', url: '/metrics', headers: {} })).status).toBe(401);
});

test('metrics count calls by route, accounts, requests and waiting mail, and name no one', async () => {
  const { site, desk } = await siteWithApplication({ settings: { METRICS_TOKEN } });
  await desk.get('/accounts/hal');
  site.clock.advance({ seconds: 90 });
  const { text } = await scrape(site.visitor());
  expect(text.split('\n')).toEqual(
    expect.arrayContaining([
      'gatehouse_http_request_duration_seconds_count{method="GET",route="/accounts/rest/accounts/:username",status="200"} 1',
      'gatehouse_database_up 1',
      'gatehouse_accounts{status="active"} 1',
      'gatehouse_requests_pending{kind="new"} 1',
      'gatehouse_jobs_waiting{integration="mail"} 2',
      'gatehouse_oldest_job_age_seconds{integration="mail"} 90',
      'gatehouse_jobs_failed 0',
    ]),
  );
  expect(text).not.toMatch(/\b(hal|zoe)\b/);
});

test("a failing database is reported, beside the node's own metrics", async () => {
  const site = await startSite({ settings: { METRICS_TOKEN } });
  await sql`drop table jobs`.execute(site.db);
  expect((await scrape(site.visitor())).text).toMatch(
    /^process_resident_memory_bytes .*^gatehouse_database_up 0$/ms,
  );
});
