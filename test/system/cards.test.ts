import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { Agent, request } from 'node:https';
import { connect } from 'node:net';
import { text as readText } from 'node:stream/consumers';
import { connect as connectSecurely } from 'node:tls';
import { describe, expect, onTestFinished, test } from 'vitest';
import * as x509 from '#server/adapters/x509/library.ts';
import { Caller } from '#test/support/caller.ts';
import { CONSTRAINED_CHAINS, makeChain } from '#test/support/doubles/constrained-chains.ts';
import {
  expiredCard,
  impostorCard,
  type Issued,
  ISSUER,
  makeAuthority,
  makeCard,
  ROOT,
} from '#test/support/doubles/pki.ts';
import { LOOPBACK } from '#test/support/loopback.ts';
import { application } from '#test/support/personas.ts';
import { CARD_ROUTES, prepareCardSite } from '#test/support/programs/card-site.ts';
import { runGatehouse } from '#test/support/programs/server-process.ts';
import { fileWith, showing } from '#test/support/scenes/cards.ts';
import { CREATE_ADA, logOf, serverForTest } from '#test/support/system.ts';

/** Sends card calls to `cardUrl` as the client does. It shows its card to any port that asks, fit or not. */
function callerWith({ url, cardUrl }: { url: string; cardUrl: string }, card?: Issued) {
  const agent = new Agent({ ca: ROOT.pem, cert: card?.pem, key: card?.keyPem, keepAlive: true });
  onTestFinished(() => agent.destroy());
  const handshakes: { resumed: boolean }[] = [];
  const caller = new Caller(async ({ method, url: path, headers, body }) => {
    const isCardCall = path.includes('/cert/');
    const sent = request((isCardCall ? cardUrl : url) + path, { method, headers, agent });
    if (isCardCall) {
      sent.once('socket', (socket) =>
        socket.once('secureConnect', () => handshakes.push({ resumed: socket.isSessionReused() })),
      );
    }
    const [response] = await once(sent.end(body), 'response');
    return { status: response.statusCode, headers: response.headers, text: await readText(response) };
  });
  return Object.assign(caller, { handshakes });
}

async function cardSiteForTest(route: (typeof CARD_ROUTES)[number]) {
  const site = await prepareCardSite(route);
  onTestFinished(() => site.remove());
  return site;
}

async function siteWithCardHolder(route: (typeof CARD_ROUTES)[number]) {
  const site = await cardSiteForTest(route);
  const server = await serverForTest({ settings: site.settings });
  const card = await makeCard(ISSUER);
  await callerWith(site, card).postSolved(
    '/cert/requests/new',
    application({ authenticationType: 'certificate' }),
  );
  const admin = callerWith(site);
  await admin.signIn('ada', (await server.run([...CREATE_ADA, '--print-token'])).stdout.trim());
  await admin.post('/requests/new/1/approved');
  return {
    site,
    server,
    card,
    signInWith: async (shown?: Issued) => (await callerWith(site, shown).post('/cert/sessions')).body,
  };
}

describe.for(CARD_ROUTES)('with the settings in the manual (%s)', (route) => {
  test('the registered card signs in, and expired, self-signed, same-subject and revoked cards do not', async () => {
    const { site, server, card, signInWith } = await siteWithCardHolder(route);
    expect(await signInWith(card)).toEqual({ code: 200, username: 'zoe' });
    await site.revoke(card);
    for (const [shown, why] of [
      [await expiredCard(), 'expired'],
      [await makeCard(undefined), 'not issued by an authority that this site trusts'],
      [await impostorCard(), 'not issued by an authority that this site trusts'],
      [card, 'has been revoked'],
      [undefined, 'No certificate was presented'],
    ] as const) {
      expect(await signInWith(shown)).toMatchObject({ code: 403, error: expect.stringContaining(why) });
    }
    expect(logOf(server).filter(({ level }) => level !== 'info')).toEqual([]);
  });

  test('a copy of the certificate signs no one in, and only the card port asks, at every call', async () => {
    const { site, card } = await siteWithCardHolder(route);
    const portalPortOnly = { url: site.url, cardUrl: site.url };
    const noCard = expect.stringContaining('No certificate was presented');
    for (const ports of [site, portalPortOnly]) {
      expect((await callerWith(ports).post('/cert/sessions', {}, showing(card))).body.error).toEqual(noCard);
    }
    expect(
      (await callerWith(site, await impostorCard()).post('/cert/sessions', {}, showing(card))).status,
    ).toBe(403);
    expect((await callerWith(portalPortOnly, card).post('/cert/sessions')).body.error).toEqual(noCard);

    const holder = callerWith(site, card);
    for (let time = 0; time < 2; time++) expect((await holder.post('/cert/sessions')).status).toBe(200);
    expect(holder.handshakes).toEqual([{ resumed: false }, { resumed: false }]);
  });
});

test("Gatehouse's own port takes a chain that ends at an intermediate, and refuses what TLS refused", async () => {
  const site = await cardSiteForTest('direct');
  // Only OpenSSL reads Netscape's old list of purposes, which here is "servers".
  const forServers = new x509.Extension('2.16.840.1.113730.1.1', false, new Uint8Array([3, 2, 6, 0x40]));
  const lower = await makeAuthority('Lower CA', ISSUER);
  await serverForTest({
    settings: { ...site.settings, CERT_CA_FILE: fileWith(ISSUER.pem + lower.pem), CERT_CRL_FILE: '' },
  });
  const signInWith = async (card: Issued) => (await callerWith(site, card).post('/cert/sessions')).body;
  // A card that passes every check is told that it has no account.
  for (const issuer of [ISSUER, lower]) expect((await signInWith(await makeCard(issuer))).code).toBe(404);
  expect(await signInWith(await makeCard(ISSUER, { extensions: [forServers] }))).toMatchObject({
    code: 403,
    error: "This certificate was refused by the site's TLS (INVALID_PURPOSE).",
  });
});

test.for(CONSTRAINED_CHAINS)(
  'OpenSSL gives the verdict that is expected of Gatehouse: %s',
  async ([, extensions, why]) => {
    const { authorities, card } = await makeChain(extensions);
    const trusted = fileWith(authorities.map(({ pem }) => pem).join(''));
    const options = [
      'verify',
      '-no-CApath',
      '-no-CAstore',
      '-CAfile',
      trusted,
      '-policy_check',
      '-policy',
      'anyPolicy',
    ];
    const { status, stderr } = spawnSync('openssl', options, { input: card.pem, encoding: 'utf8' });
    expect(status, stderr).toBe(why ? 2 : 0);
  },
);

test('a stop does not wait for someone who is still choosing a certificate', async () => {
  const site = await cardSiteForTest('direct');
  const server = await serverForTest({ settings: site.settings });
  for (const origin of [site.url, site.cardUrl]) {
    const peer = { host: LOOPBACK, port: Number(new URL(origin).port), ca: ROOT.pem };
    await once(
      connect(peer).on('error', () => undefined),
      'connect',
    );
    await once(
      connectSecurely(peer).on('error', () => undefined),
      'secureConnect',
    );
  }
  await callerWith(site).post('/cert/sessions');
  await server.stop();
  expect(logOf(server).at(-1).msg).toBe('stopped');
});

test('a card port that is taken, or a key that does not fit, stops the start and is named', async () => {
  const { settings } = await cardSiteForTest('direct');
  for (const [change, message] of [
    [{ CERT_PORT: settings.PORT }, /Cannot listen on .* GATEHOUSE_CERT_PORT/],
    [{ TLS_KEY_FILE: settings.CERT_CA_FILE }, /GATEHOUSE_TLS_KEY_FILE cannot be used/],
  ] as const) {
    expect(await runGatehouse(['serve'], { settings: { ...settings, ...change } })).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(message),
    });
  }
});

test('settings with which no card could sign in are logged at start', async () => {
  const server = await serverForTest({
    settings: { AUTH_METHODS: 'certificate', CERT_URL: 'https://localhost:8443' },
  });
  await server.stop();
  expect(
    logOf(server)
      .filter(({ level }) => level === 'warn')
      .map(({ msg }) => msg),
  ).toEqual([
    expect.stringContaining('GATEHOUSE_CERT_CA_FILE is not set'),
    expect.stringContaining('neither GATEHOUSE_CERT_PORT nor GATEHOUSE_CERT_PROXIES'),
    expect.stringContaining('GATEHOUSE_CERT_URL must have the scheme and host'),
  ]);
});
