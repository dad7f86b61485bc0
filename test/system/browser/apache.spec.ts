import { expect, type Page } from '@playwright/test';
import { fillIn, press, signIn } from '#test/support/browser/browser.ts';
import { test } from '#test/support/browser/card-browser.ts';
import { chooseMethod } from '#test/support/browser/method-steps.ts';
import type { Caller } from '#test/support/caller.ts';
import { type Issued, ISSUER, makeCard } from '#test/support/doubles/pki.ts';
import type { SmtpListener } from '#test/support/doubles/smtp-listener.ts';
import { freePort } from '#test/support/loopback.ts';
import { codeIn } from '#test/support/mailbox.ts';
import { application } from '#test/support/personas.ts';
import { adminAndMember, approveNewest } from '#test/support/portal-people.ts';
import { startApache } from '#test/support/programs/apache.ts';
import { oathtoolCode } from '#test/support/programs/programs.ts';
import type { ServerProcess } from '#test/support/programs/server-process.ts';
import { showing } from '#test/support/scenes/cards.ts';
import { administer } from '#test/support/scenes/sync.ts';
import { importFile } from '#test/support/scenes/transfer.ts';

const PIN = '24681357';

const applying = (username: string, authenticationType: string) =>
  application({ username, email: `${username}@example.org`, authenticationType, bindingId: 'a1b2' });

async function admitCora(portal: ServerProcess, ada: Caller, card: Issued) {
  await portal.visitor().postSolved('/cert/requests/new', applying('cora', 'certificate'), showing(card));
  await approveNewest(ada, 'new');
}

/** Returns the seed of his authenticator. */
async function admitSam(portal: ServerProcess, ada: Caller, smtp: SmtpListener) {
  const sam = portal.visitor();
  await sam.postSolved('/requests/new', applying('sam', 'securid'));
  await approveNewest(ada, 'new');
  const bearer = codeIn(await smtp.waitForMail('sam@example.org', 'approved'));
  const { seed } = (await sam.post('/securid/enrolment', {}, { bearer })).body;
  await sam.post('/securid/enrolment/confirm', { pin: PIN, oneTimeCode: oathtoolCode(seed) }, { bearer });
  return seed;
}

/** `radar` gives all three the wiki, and Sam is not on its team. Zoë is in 500 groups more. */
async function formGroups(ada: Caller) {
  const others = Array.from({ length: 500 }, (_, index) => `programme_${index}`);
  const groups = [
    'id,name,admins,services',
    'radar,Radar,ada,wiki',
    ...others.map((id) => `${id},${id},zoe,`),
  ];
  const members = ['zoe,radar-team', 'cora,radar-team', 'sam,radar-user'].map((row) => `radar,${row}`);
  await importFile(ada, 'groups', groups.join('\n'));
  await importFile(ada, 'memberships', ['group,username,permissions', ...members].join('\n'));
}

const expectText = (page: Page, text: string) => expect(page.getByText(text)).toBeVisible();

test('behind Apache, each method signs in, group rules hold, and a lock or a sign-out ends that session alone', async ({
  cardSite,
  startPortal,
  personWithCard,
  smtp,
}) => {
  const site = await cardSite('nginx');
  const portal = await startPortal({
    settings: { ...site.settings, AUTH_METHODS: 'token,certificate,securid' },
  });
  const card = await makeCard(ISSUER);
  const [page, { ada, zoe }] = await Promise.all([personWithCard(site, card), adminAndMember(portal, smtp)]);
  await admitCora(portal, ada, card);
  const seed = await admitSam(portal, ada, smtp);

  // To a browser this is another site than the portal's 127.0.0.1, so the cookies must cross sites.
  const url = `http://localhost:${await freePort()}`;
  await ada.call('PUT', '/services/wiki', { label: 'Wiki', url, subscription: 'group' });
  await formGroups(ada);
  const client = await ada.post('/services/wiki/client', {
    redirect_uris: [`${url}/callback`],
    backchannel_logout_uri: `${url}/callback?logout=backchannel`,
    post_logout_redirect_uris: [`${url}/`],
  });
  const apache = await startApache({ url, portalUrl: site.url, secret: client.body.client_secret });

  /** Returns what asks Apache with this person's session alone, so that no new sign-on can hide its end. */
  async function signOn(username: string, prove: () => Promise<void>) {
    await page.context().clearCookies();
    await page.goto(`${url}/notes?day=1`);
    await prove();
    await expectText(page, `Hello ${username}, at /notes?day=1`);
    const cookie = (await page.context().cookies(url))
      .map(({ name, value }) => `${name}=${value}`)
      .join('; ');
    return async (path = '/') =>
      (await fetch(url + path, { headers: { cookie }, redirect: 'manual' })).status;
  }

  try {
    const asZoe = await signOn('zoe', async () => {
      await chooseMethod(page, 'Token Authentication');
      await signIn(page, 'zoe', zoe.token);
    });
    const asSam = await signOn('sam', async () => {
      await chooseMethod(page, 'SecurID Authentication');
      await fillIn(page, { 'Username or Email': 'sam', PIN, 'One-Time Code': oathtoolCode(seed, 30) });
      await press(page, 'Sign In');
    });
    const asCora = await signOn('cora', async () => {
      await chooseMethod(page, 'Certificate Authentication');
      await press(page, 'Certificate Login');
    });
    const everyone = (path?: string) => Promise.all([asZoe(path), asSam(path), asCora(path)]);
    expect(await everyone('/radar/')).toEqual([200, 401, 200]);
    expect(await everyone()).toEqual([200, 200, 200]);
    expect((await portal.run(['doctor'])).stdout).toMatch(/^ok +Wiki: .*logout=backchannel answers/m);

    await administer(ada, 'lock', 'zoe');
    await expect.poll(() => everyone()).toEqual([401, 200, 200]);

    await page.goto(`${url}/callback?logout=${url}/`, { waitUntil: 'commit' });
    await expectText(page, 'Please Sign In');
    expect(await everyone()).toEqual([401, 200, 401]);
  } finally {
    await apache.remove();
  }
});
