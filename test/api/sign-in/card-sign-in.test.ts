import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { PemConverter } from '#server/adapters/x509/library.ts';
import { expiredCard, type Issued, ISSUER, makeCard } from '#test/support/doubles/pki.ts';
import { linkIn } from '#test/support/mailbox.ts';
import { application, HELP_DESK, MEMBER, signedIn } from '#test/support/personas.ts';
import { setAccountStatus } from '#test/support/scenes/arrange.ts';
import {
  addCardHolder,
  cardSettings,
  showing,
  signedInWithCard,
  signInWithCard,
} from '#test/support/scenes/cards.ts';
import {
  addGroup,
  addMember,
  changeMembership,
  GROUP_ADMIN,
  pendingRequestId,
} from '#test/support/scenes/groups.ts';
import { PUBLIC_URL, type Site, startSite, temporaryFolder } from '#test/support/site.ts';

const NO_CARD = { code: 403, error: expect.stringContaining('No certificate was presented') };

async function withHolder(settings: Record<string, string> = {}) {
  const site = await startSite({ settings: cardSettings(settings) });
  return { site, card: (await addCardHolder(site, MEMBER)).card };
}

describe('signing in', () => {
  test('takes an empty body, and is audited with its method', async () => {
    const { site, card } = await withHolder();
    const browser = site.visitor();
    const headers = { ...showing(card).headers, 'content-type': 'application/json' };
    expect(
      (await browser.raw({ method: 'POST', url: '/accounts/rest/cert/sessions', headers })).body,
    ).toEqual({ code: 200, username: 'mia' });
    expect((await browser.get('/sessions/current')).body.username).toBe('mia');
    const record = site.db.selectFrom('audit_log').select('details').where('action', '=', 'sign-in.started');
    expect(await record.execute()).toEqual([{ details: '{"method":"certificate"}' }]);
  });

  test('is 404 for another good card with the same subject, and 401 for a locked account', async () => {
    const { site, card } = await withHolder();
    expect((await signInWithCard(site, await makeCard(ISSUER))).status).toBe(404);
    await setAccountStatus(site, 'mia', 'locked');
    expect((await signInWithCard(site, card)).body).toMatchObject({
      code: 401,
      error: 'This account is locked.',
    });
    await setAccountStatus(site, 'mia', 'closed');
    expect((await signInWithCard(site, card)).status).toBe(404);
  });

  test('is refused where the site has no certificates', async () => {
    const { site, card } = await withHolder({ AUTH_METHODS: 'token' });
    expect((await signInWithCard(site, card)).body.error).toBe(
      'This site does not support certificate authentication.',
    );
  });

  test('records refused cards, up to a limit that keeps no good card out', async () => {
    const { site, card } = await withHolder();
    const [visitor, stranger] = [site.visitor(), { headers: { 'x-client-cert': 'junk' } }];
    for (let time = 0; time < 62; time++) await visitor.post('/cert/sessions', {}, stranger);
    expect(
      await site.db
        .selectFrom('audit_log')
        .select('sequence')
        .where('action', '=', 'sign-in.refused')
        .execute(),
    ).toHaveLength(60);
    expect((await signInWithCard(site, card)).status).toBe(200);
  });
});

describe('the certificate headers', () => {
  test('mean nothing from anyone but a certificate proxy, whatever address is forwarded', async () => {
    const { site, card } = await withHolder({ TRUSTED_PROXIES: '127.0.0.2' });
    for (const source of ['127.0.0.2', '127.0.0.3', '::1']) {
      const headers = { ...showing(card).headers, 'x-forwarded-for': '127.0.0.1' };
      expect((await site.visitor(source).post('/cert/sessions', {}, { headers })).body, source).toMatchObject(
        NO_CARD,
      );
    }
  });

  test('mean nothing by default', async () => {
    const { site, card } = await withHolder({ CERT_PROXIES: '' });
    expect((await signInWithCard(site, card)).body).toMatchObject(NO_CARD);
  });

  test('are believed from a listed network, in either spelling of an address', async () => {
    const { site, card } = await withHolder({ CERT_PROXIES: '127.0.1.0/24,::1' });
    for (const source of ['127.0.1.9', '::ffff:127.0.1.9', '::1']) {
      expect((await signInWithCard(site, card, site.visitor(source))).status, source).toBe(200);
    }
  });

  test('need the verdict SUCCESS exactly, and that does not spare a card the checks', async () => {
    const { site, card } = await withHolder();
    for (const verdict of ['NONE', 'FAILED:certificate revoked', 'success', 'SUCCESS, SUCCESS', '']) {
      expect(
        (await site.visitor().post('/cert/sessions', {}, showing(card, verdict))).body.error,
        verdict,
      ).toContain('proxy');
    }
    expect((await signInWithCard(site, await expiredCard())).body.error).toContain('expired');
  });

  test('hold exactly one certificate', async () => {
    const { site, card } = await withHolder();
    const one = encodeURIComponent(card.pem);
    for (const header of [one + one, `${one}, ${one}`, '%', one.slice(0, 200), 'x'.repeat(8000)]) {
      const headers = { 'x-client-verify': 'SUCCESS', 'x-client-cert': header };
      expect((await site.visitor().post('/cert/sessions', {}, { headers })).body.error).toBe(
        'This certificate cannot be read.',
      );
    }
  });

  test('never sign in, or fail the server, once a byte of the certificate is changed', async () => {
    const { site, card } = await withHolder();
    const der = new Uint8Array(card.certificate.rawData);
    const visitor = site.visitor();
    const property = fc.asyncProperty(
      fc.nat(der.length - 1),
      fc.integer({ min: 1, max: 255 }),
      async (at, mask) => {
        const pem = PemConverter.encode(der.with(at, der[at] ^ mask), 'CERTIFICATE');
        expect([403, 404]).toContain((await signInWithCard(site, { ...card, pem }, visitor)).status);
      },
    );
    await fc.assert(property, { seed: 5, numRuns: 60 });
  });
});

describe('the card origin', () => {
  const CERT_URL = `${PUBLIC_URL}:8443`;
  const preflight = (site: Site, origin: string, path = '/cert/sessions') =>
    site.visitor().raw({
      method: 'OPTIONS',
      url: `/accounts/rest${path}`,
      headers: { origin, 'access-control-request-method': 'POST' },
    });

  test("answers the portal's preflight without a card, and lets it read refusals", async () => {
    const { site } = await withHolder({ CERT_URL });
    const allowed = {
      'access-control-allow-origin': PUBLIC_URL,
      'access-control-allow-credentials': 'true',
      vary: 'Origin',
    };
    expect(await preflight(site, PUBLIC_URL)).toMatchObject({
      status: 204,
      headers: {
        ...allowed,
        'access-control-allow-headers': 'Content-Type, Authorization, X-XSRF-TOKEN, X-Gatehouse-Account',
      },
    });
    expect(
      await site.visitor().post('/cert/sessions', {}, { headers: { origin: PUBLIC_URL } }),
    ).toMatchObject({ body: NO_CARD, headers: allowed });
  });

  test('allows no other origin, even with a good card, and no other path', async () => {
    const { site, card } = await withHolder({ CERT_URL });
    for (const origin of ['http://other.invalid', 'null', `${PUBLIC_URL}:81`]) {
      expect((await preflight(site, origin)).headers).not.toHaveProperty('access-control-allow-origin');
      const { status, headers } = await site
        .visitor()
        .post('/cert/sessions', {}, { headers: { ...showing(card).headers, origin } });
      expect([status, headers['access-control-allow-origin'], headers['set-cookie']]).toEqual([
        403,
        undefined,
        undefined,
      ]);
    }
    expect((await preflight(site, PUBLIC_URL, '/sessions')).headers).not.toHaveProperty(
      'access-control-allow-origin',
    );
  });

  test('is in the configuration, and the only other origin that the page may call', async () => {
    const clientDir = temporaryFolder();
    writeFileSync(join(clientDir, 'index.html'), '<html></html>');
    const visitor = (await startSite({ settings: cardSettings({ CERT_URL }), clientDir })).visitor();
    expect((await visitor.get('/configuration')).body.certificate_url).toBe(CERT_URL);
    const { headers } = await visitor.raw({ method: 'GET', url: '/login', headers: {} });
    expect(headers['content-security-policy']).toContain(`connect-src 'self' ${CERT_URL};`);
  });
});

describe('an account request', () => {
  async function withDesk() {
    const site = await startSite({ settings: cardSettings() });
    const apply = async (card: Issued, overrides = {}) =>
      (
        await site
          .visitor()
          .postSolved(
            '/cert/requests/new',
            application({ authenticationType: 'certificate', ...overrides }),
            showing(card),
          )
      ).body;
    return { site, apply, desk: await signedIn(site, HELP_DESK) };
  }

  test('shows staff the card, and binds it on approval and not before', async () => {
    const { site, apply, desk } = await withDesk();
    const card = await makeCard(ISSUER, { citizenship: ['GB', 'US'] });
    await apply(card);
    const certificate = {
      issued_to: {
        common_name: 'OFARRELL.ZOE.A.1234567890',
        organization: 'U.S. Government',
        organizational_unit: ['DoD', 'PKI', 'CONTRACTOR'],
        country: 'US',
      },
      issued_by: {
        common_name: 'Test ID CA-1',
        organization: 'Test PKI',
        organizational_unit: [],
        country: 'US',
      },
      valid_from: card.certificate.notBefore.toISOString(),
      valid_until: card.certificate.notAfter.toISOString(),
      country_of_citizenship: 'GB, US',
    };
    expect((await desk.get('/requests/new/1')).body.certificate).toMatchObject(certificate);
    expect((await signInWithCard(site, card)).status).toBe(404);

    await desk.post('/requests/new/1/approved');
    expect(linkIn(await site.lastMailTo('zoe@example.org')).href).toBe(`${PUBLIC_URL}/login`);
    expect((await signInWithCard(site, card)).body.username).toBe('zoe');
    expect((await desk.get('/accounts/zoe')).body.certificate).toMatchObject(certificate);
  });

  test("never takes the subject's country for citizenship, nor a control character into a name", async () => {
    const { apply, desk } = await withDesk();
    await apply(await makeCard(ISSUER, { citizenship: [], subject: 'C=US, CN=Zoë\0B' }));
    expect((await desk.post('/requests/new/1/approved')).status).toBe(200);
    expect((await desk.get('/accounts/zoe')).body.certificate).toMatchObject({
      country_of_citizenship: '',
      issued_to: { common_name: 'Zoë\uFFFDB' },
    });
  });

  test('gives one card one account, and the refusal does not tell whether an address is taken', async () => {
    const { apply, desk } = await withDesk();
    const card = await makeCard(ISSUER);
    await apply(card);
    await apply(card, { username: 'zed', email: 'zed@example.org' });
    await desk.post('/requests/new/1/approved');
    const taken = { code: 409, error: 'This certificate is already registered to an account.' };
    expect((await desk.post('/requests/new/2/approved')).body).toMatchObject(taken);
    for (const email of ['hal@example.org', 'free@example.org'])
      expect(await apply(card, { username: 'other', email })).toMatchObject(taken);
  });

  test('is refused for a bad card or another method, and is not approved once the card has expired', async () => {
    const { site, apply, desk } = await withDesk();
    expect((await apply(await expiredCard())).code).toBe(403);
    const card = await makeCard(ISSUER, { notAfter: new Date(Date.now() + 300_000) });
    expect((await apply(card, { authenticationType: 'securid', bindingId: 'ab' })).fields).toHaveProperty(
      'authenticationType',
    );
    await apply(card);
    site.clock.advance({ minutes: 10 });
    expect((await desk.post('/requests/new/1/approved')).body.error).toBe(
      'The certificate in this request has expired.',
    );
  });
});

test("a group admin never sees a member's certificate", async () => {
  const site = await startSite({ settings: cardSettings() });
  const [gus, mia] = [await signedIn(site, GROUP_ADMIN), await signedInWithCard(site, MEMBER)];
  await addGroup(site, 'radar', 'gus');
  await addMember(site, 'radar', 'mia', 'user');
  await changeMembership(mia, { join: ['radar-team'], leave: ['radar-user'] });
  await mia.post('/cert/requests/authchange', {}, showing(await makeCard(ISSUER)));
  const seen = [
    await gus.get(`/requests/membership/${await pendingRequestId(gus)}`),
    await gus.post('/memberships/search', { user_group: 'radar' }),
    await gus.post('/accounts/search', { term: 'mia', group_id: 'radar' }),
  ];
  for (const { text } of seen)
    expect([text.includes('mia@example.org'), text.includes('OFARRELL')]).toEqual([true, false]);
  expect((await gus.get('/requests/authchange')).body.rows).toEqual([]);
  expect((await gus.get('/accounts/mia')).status).toBe(403);
  expect((await mia.get('/accounts/mia')).text).toContain('OFARRELL');
});
