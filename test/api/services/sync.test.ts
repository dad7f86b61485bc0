import { once } from 'node:events';
import { type AddressInfo, createServer, type Socket } from 'node:net';
import { expect, test, vi } from 'vitest';
import { PermanentFailure } from '#server/adapters/permanent-failure.ts';
import { LOOPBACK } from '#test/support/loopback.ts';
import { addAccount, signedIn, SITE_ADMIN } from '#test/support/personas.ts';
import { applyAs } from '#test/support/scenes/arrange.ts';
import {
  addMember,
  changeMembership,
  pendingRequestId,
  startWithGroup,
} from '#test/support/scenes/groups.ts';
import { administer, arrivalsOf, directoryAt } from '#test/support/scenes/sync.ts';
import { type Site, startSite } from '#test/support/site.ts';
import { waitFor } from '#test/support/wait-for.ts';

async function takeDirectoryJobs(site: Site) {
  const jobs = await site.db.deleteFrom('jobs').where('integration', '=', 'ldap').returningAll().execute();
  return jobs.map(({ type, payload }) => `${type} ${Object.values(JSON.parse(payload)).join('')}`);
}

test('a decision queues one job for the person, and a sign-in or an undecided request none', async () => {
  const { site, gus, mia } = await startWithGroup({}, { settings: await directoryAt() });
  await takeDirectoryJobs(site);
  await site.visitor().signIn('mia', mia.account.token);
  await applyAs(site, 'zoe');
  await changeMembership(mia, { join: ['radar-team'] });
  expect(await takeDirectoryJobs(site)).toEqual([]);
  expect(await arrivalsOf(mia, 'mia')).toEqual({ ldap: 'arrived' });

  await gus.post(`/requests/membership/${await pendingRequestId(gus)}/approved`);
  expect([await arrivalsOf(mia, 'mia'), await arrivalsOf(gus, 'gus')]).toEqual([
    { ldap: 'waiting' },
    { ldap: 'arrived' },
  ]);
  expect(await takeDirectoryJobs(site)).toEqual(['ldap-account mia']);
});

test('a cascade over a crowd is one job for the group, which its members wait for', async () => {
  const { site, gus, mia } = await startWithGroup({}, { settings: await directoryAt() });
  for (let index = 0; index < 51; index += 1) {
    await addAccount(site, { username: `user${index}` });
    await addMember(site, 'radar', `user${index}`, 'user', 'ops');
  }
  await takeDirectoryJobs(site);
  await gus.call('DELETE', '/usergroups/radar/permission-group/radar-ops');
  expect([await arrivalsOf(gus, 'gus'), await arrivalsOf(mia, 'mia')]).toEqual([
    { ldap: 'waiting' },
    { ldap: 'arrived' },
  ]);
  expect(await takeDirectoryJobs(site)).toEqual(['ldap-group radar']);
});

test('with no directory, nothing is queued or shown for one', async () => {
  const site = await startSite();
  const ada = await signedIn(site, SITE_ADMIN);
  expect(await takeDirectoryJobs(site)).toEqual([]);
  expect(await arrivalsOf(ada, 'ada')).toEqual({});
  expect((await ada.get('/sync/integrations')).body.rows).toMatchObject([{ id: 'mail' }]);
  expect((await ada.post('/sync/integrations/nope/retry')).status).toBe(404);
});

test('a directory that is down is reported with what to check, and full comparisons do not pile up', async () => {
  const site = await startSite({ settings: { ...(await directoryAt()), IDLE_MINUTES: '60' } });
  const ada = await signedIn(site, SITE_ADMIN);
  for (let round = 0; round < 3; round += 1) {
    await site.worker.catchUp();
    site.clock.advance({ minutes: 11 });
  }
  const advice = expect.stringMatching(/ECONNREFUSED.*GATEHOUSE_LDAP_URL/);
  expect((await ada.get('/sync/integrations')).body.rows).toMatchObject([
    { id: 'mail', waiting: 0, last_error: null },
    { id: 'ldap', waiting: 2, failed: 0, last_error: advice },
  ]);
  expect((await ada.get('/sync/integrations/ldap/health')).body).toEqual({ healthy: false, detail: advice });
});

test('a directory that hangs holds up no mail', async () => {
  const sockets: Socket[] = [];
  const silent = createServer((socket) => void sockets.push(socket)).listen(0, LOOPBACK);
  await once(silent, 'listening');
  const site = await startSite({
    settings: { ...(await directoryAt((silent.address() as AddressInfo).port)), LDAP_TIMEOUT_MS: '600000' },
  });
  const ada = await signedIn(site, SITE_ADMIN);
  for (let index = 0; index < 6; index += 1) await addAccount(site, { username: `user${index}` });
  site.worker.start();
  try {
    await waitFor('every lane to hang', () => sockets.length >= 4);
    await administer(ada, 'lock', 'user0');
    await waitFor('the mail', () => site.mailbox.sent.length > 0);
    expect(site.mailbox.sent).toMatchObject([{ to: 'user0@example.org' }]);
  } finally {
    silent.close();
    for (const socket of sockets) socket.destroy();
  }
});

test("a failed job is listed without its mail's text, and the retry button sends it", async () => {
  const site = await startSite();
  const ada = await signedIn(site, SITE_ADMIN);
  await addAccount(site, { username: 'mia' });
  site.mailbox.failure = new PermanentFailure('No such mailbox');
  await administer(ada, 'lock', 'mia');
  await site.worker.catchUp();
  const jobs = await ada.get('/sync/jobs');
  expect(jobs.body.rows).toMatchObject([
    { type: 'mail-notice', about: 'mia@example.org', state: 'failed', last_error: 'No such mailbox' },
  ]);
  expect(jobs.text).not.toContain('locked');

  site.mailbox.failure = undefined;
  await ada.post('/sync/integrations/mail/retry');
  expect(await site.mailTo('mia@example.org')).toHaveLength(1);
});

test('the retry button leaves a job that is in hand, so that no mail goes twice', async () => {
  const site = await startSite();
  const ada = await signedIn(site, SITE_ADMIN);
  await applyAs(site, 'zoe');
  const send = vi.spyOn(site.mailbox, 'send').mockRejectedValueOnce(new Error('Busy'));
  await site.worker.catchUp();
  const toZoe = () => send.mock.calls.filter(([{ to }]) => to === 'zoe@example.org');
  expect(toZoe()).toHaveLength(1);
  send.mockImplementationOnce(async () => {
    await ada.post('/sync/integrations/mail/retry');
    await site.worker.catchUp();
  });
  await ada.post('/sync/integrations/mail/retry');
  await site.worker.catchUp();
  expect(toZoe()).toHaveLength(2);
});

test('failed mail is forgotten after 30 days', async () => {
  const site = await startSite();
  site.mailbox.failure = new PermanentFailure('No such mailbox');
  await applyAs(site, 'zoe');
  for (const [days, left] of [
    [0, 1],
    [29, 1],
    [2, 0],
  ] as const) {
    site.clock.advance({ days });
    await site.worker.catchUp();
    expect(await site.db.selectFrom('jobs').select('id').execute()).toHaveLength(left);
  }
});
