import { expect, test } from 'vitest';
import { isPostgres } from '#server/store/db/database.ts';
import { stampServiceUse } from '#server/store/services/service-uses.ts';
import { recordBackup } from '#server/store/site/checklist.ts';
import { addAccount, HELP_DESK, MEMBER, signedIn, SITE_ADMIN } from '#test/support/personas.ts';
import { siteScript } from '#test/support/scenes/api-keys.ts';
import { setAccountStatus } from '#test/support/scenes/arrange.ts';
import { foundingAdmin, stepsToDo } from '#test/support/scenes/checklist.ts';
import { CALLBACK } from '#test/support/scenes/single-sign-on.ts';
import { directoryAt } from '#test/support/scenes/sync.ts';
import { startSite } from '#test/support/site.ts';

test('a new site has all four steps to do', async () => {
  const ada = await foundingAdmin(await startSite());
  expect(await stepsToDo(ada)).toEqual(['mail', 'second-admin', 'first-service', 'backups']);
});

test('a site that had its admin before there was a checklist gets none, even with a further admin', async () => {
  const site = await startSite();
  const ada = await signedIn(site, SITE_ADMIN);
  await foundingAdmin(site, 'bob');
  expect((await ada.get('/checklist')).body.steps).toEqual([]);
});

test('the settings of a mail server and a directory do their steps', async () => {
  const settings = { SMTP_URL: 'smtp://127.0.0.1:2525', ...(await directoryAt()) };
  const ada = await foundingAdmin(await startSite({ settings }));
  expect(await stepsToDo(ada)).toEqual(['second-admin', 'backups']);
});

test('only an active person counts as a second site admin', async () => {
  const site = await startSite();
  const ada = await foundingAdmin(site);
  await siteScript(site, { role: 'site-admin' });
  await addAccount(site, HELP_DESK);
  await addAccount(site, { username: 'bob', role: 'site-admin', status: 'locked' });
  expect(await stepsToDo(ada)).toContain('second-admin');
  await setAccountStatus(site, 'bob', 'active');
  expect(await stepsToDo(ada)).not.toContain('second-admin');
});

test('single sign-on for a service connects it', async () => {
  const ada = await foundingAdmin(await startSite());
  await ada.post('/services/jira/client', { redirect_uris: [CALLBACK] });
  expect(await stepsToDo(ada)).toEqual(['mail', 'second-admin', 'backups']);
});

test('a service that has let someone in is connected', async () => {
  const site = await startSite();
  const ada = await foundingAdmin(site);
  const mia = await addAccount(site, MEMBER);
  await stampServiceUse({ db: site.db, now: site.clock.now() }, mia.id, 'jira');
  await expect.poll(() => stepsToDo(ada)).toEqual(['mail', 'second-admin', 'backups']);
});

test('a backup counts on SQLite, and not after a move to PostgreSQL', async () => {
  const site = await startSite();
  const ada = await foundingAdmin(site);
  await recordBackup(site.db, site.clock.now());
  const { steps, is_on_postgres } = (await ada.get('/checklist')).body;
  expect(is_on_postgres).toBe(isPostgres(site.db));
  expect(steps).toContainEqual({ step: 'backups', is_done: !isPostgres(site.db) });
});

test('a dismissal holds for every site admin, later ones too, and is recorded once', async () => {
  const site = await startSite();
  const ada = await foundingAdmin(site);
  expect((await ada.post('/checklist/dismiss')).status).toBe(200);
  expect((await ada.post('/checklist/dismiss')).status).toBe(200);
  const bob = await foundingAdmin(site, 'bob');
  expect((await bob.get('/checklist')).body.steps).toEqual([]);
  const records = site.db
    .selectFrom('audit_log')
    .select('actor')
    .where('action', '=', 'site.checklist-dismissed');
  expect(await records.execute()).toEqual([{ actor: 'ada' }]);
});
