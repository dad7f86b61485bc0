import { expect, test } from 'vitest';
import { recoverSiteAdmin } from '#server/approvals/accounts/recover-admin.ts';
import { runChange } from '#server/core/change.ts';
import { HELP_DESK, mailedCode, signedIn, SITE_ADMIN } from '#test/support/personas.ts';
import { directoryAt } from '#test/support/scenes/sync.ts';
import { startSite } from '#test/support/site.ts';
import { inDays } from '#test/support/time-passing.ts';

async function startWithPassword() {
  const site = await startSite({ settings: await directoryAt(), adapters: { directory: undefined } });
  const [ada, hal] = [await signedIn(site, SITE_ADMIN), await signedIn(site, HELP_DESK)];
  const { id, password } = (await ada.post('/directory-passwords', { name: 'Laptop', expiry: 30 })).body;
  const names = async () =>
    (await hal.get('/accounts/ada/directory-passwords')).body.rows.map(({ name }) => name);
  const subjects = async () => (await site.mailTo('ada@example.org')).map(({ subject }) => subject).join();
  return { site, ada, hal, id, password, names, subjects };
}

test("a directory password shows on the access page, and only a site admin revokes a member of staff's", async () => {
  const { site, ada, hal, id, names } = await startWithPassword();
  expect((await ada.get('/accounts/ada/access?term=laptop')).body.rows).toMatchObject([
    { kind: 'password', by: 'ada', ends_on: inDays(site, 30) },
  ]);
  expect((await hal.call('DELETE', `/accounts/ada/directory-passwords/${id}`)).status).toBe(403);
  expect((await hal.call('DELETE', `/accounts/hal/directory-passwords/${id}`)).status).toBe(404);
  expect(await names()).toEqual(['Laptop']);
});

test('a directory password opens nothing in the portal or the proxy check', async () => {
  const { site, ada, password } = await startWithPassword();
  await ada.call('PUT', '/subscriptions/ada', { service: 'jira', subscribed: true });
  const personal = (await ada.post('/tokens', { description: 'Script', expiry: 1 })).body.reference_token;
  const checks = (secret: string) =>
    Promise.all(
      [`Bearer ${secret}`, `Basic ${btoa(`ada:${secret}`)}`].map(async (authorization) => {
        const request = { method: 'GET', url: '/auth/check?service=jira', headers: { authorization } };
        return (await site.visitor().raw(request)).status;
      }),
    );
  expect([await checks(personal), await checks(password)]).toEqual([
    [200, 200],
    [401, 401],
  ]);
  expect((await site.visitor().signIn('ada', password)).status).toBe(401);
  expect((await site.visitor().get('/accounts/ada', { bearer: password })).status).toBe(401);
});

test('recovery revokes directory passwords', async () => {
  const { site, names, subjects } = await startWithPassword();
  await runChange(site.core, { actor: null, source: 'command line' }, (change) =>
    recoverSiteAdmin(change, 'ada'),
  );
  expect([await names(), await subjects()]).toEqual([
    [],
    expect.stringContaining('Directory passwords of yours were revoked'),
  ]);
});

test.for([
  [true, [], 'were revoked'],
  [false, ['Laptop'], 'still work'],
] as const)(
  'a token reset that revokes (%s) leaves the passwords %j, and says that they %s',
  async ([revokes, left, told]) => {
    const { site, names, subjects } = await startWithPassword();
    const bearer = await mailedCode(site, 'ada@example.org', 'reset');
    await site
      .visitor()
      .post(
        '/accounts/credentials/reset',
        { email: 'ada@example.org', revoke_access_tokens: revokes },
        { bearer },
      );
    expect([await names(), await subjects()]).toEqual([left, expect.stringContaining(told)]);
  },
);
