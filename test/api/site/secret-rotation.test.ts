import { decodeProtectedHeader, importJWK, SignJWT } from 'jose';
import * as oidc from 'openid-client';
import { describe, expect, test } from 'vitest';
import { BATCH_SIZE } from '#server/base/batches.ts';
import { codeFrom, deriveKeys, sign } from '#server/base/secrets.ts';
import { pinMatches } from '#server/base/secrets/pins.ts';
import { seal, unseal } from '#server/base/secrets/sealing.ts';
import { examineSecret } from '#server/cli/commands/examine-secret.ts';
import { runChange } from '#server/core/change.ts';
import { directoryMark } from '#server/jobs/directory/reconcile.ts';
import { signingKeys } from '#server/oidc/keys.ts';
import { KEYED_COLUMNS } from '#server/rotation/keyed-columns.ts';
import { rotateSecret } from '#server/rotation/rotate-secret.ts';
import { checkChain } from '#server/store/audit/audit-chain.ts';
import { appendToAuditLog, headOfLog } from '#server/store/audit/audit-log.ts';
import { openReleasedSite } from '#test/release/released-site.ts';
import { RELEASES } from '#test/release/releases.ts';
import type { Caller } from '#test/support/caller.ts';
import { everyRow } from '#test/support/databases/database.ts';
import { codeIn } from '#test/support/mailbox.ts';
import {
  addAccount,
  AUDITOR,
  fileApplication,
  mailedCode,
  MEMBER,
  signedIn,
} from '#test/support/personas.ts';
import { confirmationSecret } from '#test/support/scenes/arrange.ts';
import { addApp, addPasskey, signInWithFactor, signInWithPasskey } from '#test/support/scenes/factors.ts';
import { addSecurIdHolder, codeAt, PIN, signInWithPasscode } from '#test/support/scenes/securid.ts';
import {
  authorization,
  browserOf,
  ISSUER,
  relyingParty,
  SIGNED_OUT,
  startWithService,
  subscribe,
} from '#test/support/scenes/single-sign-on.ts';
import { lastingDatabase, type Site, SITE_SECRET, startSite } from '#test/support/site.ts';

const SECOND = 'the second secret that this site has had';
const THIRD = 'the third secret that this site has had';
const OLD_KEYS = deriveKeys(SITE_SECRET);

const lasting = async () => ({
  settings: { DATABASE_URL: await lastingDatabase(), AUTH_METHODS: 'token,securid' },
});

function anotherNode(site: Site, settings: Record<string, string>) {
  const { DATABASE_URL, AUTH_METHODS } = site.core.settings;
  return startSite({
    settings: { DATABASE_URL, AUTH_METHODS: AUTH_METHODS.join(), ...settings },
    time: site.clock.now(),
  });
}

/** Returns a node that has the new secret. `site` goes on running with the old one. */
async function rotate(site: Site, SECRET = SECOND) {
  await rotateSecret(site.core, SECRET);
  return anotherNode(site, { SECRET });
}

const sameBrowser = (site: Site, { cookie }: Caller) => Object.assign(site.visitor(), { cookie });
const faultOf = async ({ db, core }: Site) => (await checkChain(db, core.keys)).fault;
const resetWith = (site: Site, bearer: string) =>
  site.visitor().post('/accounts/credentials/reset', {}, { bearer });

test('each key either has its columns listed, or is known to leave nothing stored that a rotation must carry', () => {
  const listed = Object.values(KEYED_COLUMNS).map(({ key }) => key);
  const handledByRotation = ['audit', 'retiredKeys', 'mail', 'fingerprint', 'firstFingerprint'];
  const shortLived = ['antiForgery', 'challenge', 'proxyCheck', 'oidcCookies'];
  expect(new Set(Object.keys(OLD_KEYS))).toEqual(new Set([...listed, ...handledByRotation, ...shortLived]));
});

describe('after a rotation', () => {
  test('a PIN and a seed still sign in, after a second one too, and a wrong PIN does not', async () => {
    const first = await startSite(await lasting());
    const { seed } = await addSecurIdHolder(first, MEMBER);
    const site = await rotate(await rotate(first), THIRD);
    expect((await signInWithPasscode(site, 'mia', `99990000${codeAt(site, seed)}`)).status).toBe(401);
    expect((await signInWithPasscode(site, 'mia', PIN + codeAt(site, seed))).status).toBe(200);
  });

  test('the old secret opens no seed, and tests no PIN, whether that was set before or since', async () => {
    const first = await startSite(await lasting());
    await addSecurIdHolder(first, MEMBER);
    const site = await rotate(first);
    await addSecurIdHolder(site, AUDITOR);
    const [before, since] = await site.db
      .selectFrom('securid_credentials')
      .selectAll()
      .orderBy('account_id')
      .execute();
    expect(() => unseal(OLD_KEYS.seeds, String(before.account_id), before.sealed_seed)).toThrow(
      'authenticate',
    );
    await expect(pinMatches(OLD_KEYS, before.pin_hash, PIN)).rejects.toThrow('authenticate');
    expect(await pinMatches(OLD_KEYS, since.pin_hash, PIN)).toBe(false);
  });

  test('people stay signed in and keep their tokens, and an open tab needs only a new anti-forgery token', async () => {
    const first = await startSite(await lasting());
    const mia = await signedIn(first, MEMBER);
    const headers = { 'x-xsrf-token': sign(OLD_KEYS.antiForgery, mia.cookie.split('=')[1]) };
    expect((await mia.post('/sessions/stay', {}, { headers })).status).toBe(200);
    const site = await rotate(first);
    expect((await sameBrowser(site, mia).post('/sessions/stay', {}, { headers })).body.error).toBe(
      'Bad Request',
    );
    expect((await sameBrowser(site, mia).post('/sessions/stay')).status).toBe(200);
    expect((await site.visitor().signIn('mia', mia.account.token)).status).toBe(200);
  });

  test('a check cookie of the old secret opens no service, and the portal gives the browser a new one', async () => {
    const settings = { CHECK_COOKIE_DOMAIN: 'portal.test' };
    const first = await startSite({ settings: { ...(await lasting()).settings, ...settings } });
    const mia = await signedIn(first, MEMBER);
    await subscribe(mia, 'mia', true, 'jira');
    const check = async (site: Site, cookie: string) =>
      (await site.visitor().raw({ method: 'GET', url: '/auth/check?service=jira', headers: { cookie } }))
        .status;
    expect(await check(first, mia.checkCookie)).toBe(200);

    await rotateSecret(first.core, SECOND);
    const site = await anotherNode(first, { ...settings, SECRET: SECOND });
    expect(await check(site, mia.checkCookie)).toBe(401);
    const browser = sameBrowser(site, mia);
    await browser.get('/sessions/current');
    expect(await check(site, browser.checkCookie)).toBe(200);
  });

  test("the directory's entries are still the site's own", async () => {
    const first = await startSite(await lasting());
    const site = await rotate(await rotate(first), THIRD);
    expect(directoryMark(site.core.keys)).toBe(directoryMark(first.core.keys));
  });

  test('every row of a table larger than a batch is sealed anew', async () => {
    const first = await startSite(await lasting());
    const ids = Array.from({ length: BATCH_SIZE + 1 }, (_, index) => `record ${index}`);
    const rows = ids.map((id_hash) => ({
      id_hash,
      sealed_payload: seal(OLD_KEYS.oidcRecords, id_hash, '{}'),
      expires_at: '2100',
    }));
    await first.db.insertInto('oidc_records').values(rows).execute();
    await rotateSecret(first.core, SECOND);
    const stored = await first.db.selectFrom('oidc_records').selectAll().execute();
    const key = deriveKeys(SECOND).oidcRecords;
    expect(stored.map((row) => unseal(key, row.id_hash, row.sealed_payload))).toEqual(ids.map(() => '{}'));
  });

  test('a code that an old backup gives away is void, though its mail has gone out since', async () => {
    const first = await startSite(await lasting());
    const { email } = await addAccount(first, MEMBER);
    first.mailbox.failure = new Error('down');
    await first.visitor().postSolved('/mail/verifywithbotchallenge', { email, purpose: 'reset' });
    await first.worker.catchUp();
    const [{ secret_seed }] = (await everyRow(first.db)).jobs;
    first.mailbox.failure = undefined;
    first.clock.advance({ minutes: 1 });
    const code = codeIn(await first.lastMailTo(email));
    expect(codeFrom(sign(OLD_KEYS.mail, secret_seed))).toBe(code);

    const site = await rotate(first);
    expect((await resetWith(site, code)).body.error).toMatch(/code/);
    expect((await resetWith(site, await mailedCode(site, email, 'reset'))).status).toBe(200);
  });

  test('a confirmation link is void, and a new one is mailed unless it had expired', async () => {
    const first = await startSite(await lasting());
    await fileApplication(first, { username: 'late', email: 'late@example.org' });
    await first.worker.catchUp();
    first.clock.advance({ days: 6 });
    await fileApplication(first);
    const secretIn = (site: Site) => confirmationSecret(site, 'zoe@example.org');
    const old = await secretIn(first);
    first.clock.advance({ days: 2 });

    const site = await rotate(first);
    expect((await site.visitor().post('/mail/confirm', { secret: old })).status).toBe(403);
    expect((await site.visitor().post('/mail/confirm', { secret: await secretIn(site) })).status).toBe(200);
    expect(await site.mailTo('late@example.org')).toEqual([]);
  });
});

describe('the audit chain', () => {
  /** Records 1 and 2 under the first secret, 3 and 4 under the second, and 5 under the third. */
  async function rotatedTwice() {
    const record = (site: Site) =>
      runChange(site.core, { actor: 'mia', source: 'test' }, async ({ audit }) =>
        audit({ action: 'pin.set' }),
      );
    const first = await startSite(await lasting());
    await record(first);
    await record(first);
    const second = await rotate(first);
    await record(second);
    return rotate(second, THIRD);
  }

  /** What someone could do who has the earlier secrets and can write to the database. */
  async function rewriteFrom(site: Site, from: number, secrets: string[]) {
    await site.db.deleteFrom('audit_log').where('sequence', '>=', from).execute();
    const about = { actor: 'eve', subject: null, group_id: null, details: '{}' };
    const record = {
      ...about,
      recorded_at: site.clock.now().toISOString(),
      source: 'test',
      action: 'pin.set',
    };
    for (const secret of secrets)
      await appendToAuditLog(site.db, deriveKeys(secret).audit, [record], await headOfLog(site.db));
  }

  test('verifies across rotations, one of an empty log too, and records each with the head that it found', async () => {
    const second = await rotate(await startSite(await lasting()));
    const aud = await signedIn(second, AUDITOR);
    const head = await headOfLog(second.db);
    const site = await rotate(second, THIRD);
    expect(await checkChain(site.db, site.core.keys, head)).toEqual({
      head: { sequence: head.sequence + 1, hash: expect.any(String) },
    });
    const { rows } = (await sameBrowser(site, aud).get('/audit?action=secret.rotated')).body;
    expect(rows.map(({ sentence }) => sentence)).toEqual(Array(2).fill("The site's secret was rotated."));
    expect((await everyRow(site.db)).audit_log.at(-1).details).toBe(
      `{"head":"${head.sequence}:${head.hash}"}`,
    );
  });

  test.for([
    ['adds a record', 6, [SECOND], 'Record 6 has been changed'],
    ['replaces the record of the rotation', 5, [SECOND], 'Record 5 has been changed'],
    ['rewrites the part before the last rotation', 4, [SECOND], 'Record 4 is not the head at which'],
    [
      'rewrites it from the start',
      1,
      [SITE_SECRET, SITE_SECRET, SECOND, SECOND],
      'Record 2 is not the head at which',
    ],
    ['cuts off the rotation', 5, [], 'The end has been cut off. Record 5 has been removed.'],
    ['empties the log', 1, [], 'The end has been cut off. Records 1 to 5 have been removed.'],
  ])('shows it when a holder of the old secrets %s', async ([, from, secrets, fault]) => {
    const site = await rotatedTwice();
    expect(await faultOf(site)).toBeUndefined();
    await rewriteFrom(site, from, secrets);
    expect(await faultOf(site)).toContain(fault);
  });

  test('shows a rewritten earlier part, even once the site has written on top of it and rotated again', async () => {
    const site = await rotatedTwice();
    await rewriteFrom(site, 4, [SECOND]);
    await addAccount(site, MEMBER);
    expect(await faultOf(await rotate(site, `${THIRD}, and one more`))).toContain('Record 4 is not the head');
  });

  test('shows it when the earlier keys are removed, or replaced by way of an old secret', async () => {
    const site = await rotatedTwice();
    const name = 'retired-audit-keys';
    const value = seal(deriveKeys(SECOND).retiredKeys, name, '[]');
    await site.db.updateTable('site_facts').set({ value }).where('name', '=', name).execute();
    expect(await faultOf(site)).toBe('The keys of its earlier records have been changed.');
    await expect(rotateSecret(site.core, `${THIRD}, and one more`)).rejects.toThrow(
      'earlier keys have been changed',
    );
    await site.db.deleteFrom('site_facts').where('name', '=', name).execute();
    expect(await faultOf(site)).toContain('Record 1 has been changed');
  });
});

describe('single sign-on', () => {
  async function signedOnThenRotated() {
    const before = await startWithService(await lasting());
    const tokens = await before.signOn();
    const [oldKey] = await signingKeys(before.site.core);
    const device = await oidc.initiateDeviceAuthorization(before.service, { scope: 'openid' });
    const backup = await everyRow(before.site.db);
    const site = await rotate(before.site);
    const service = await relyingParty(site, 'gitea', before.client_secret);
    return { before, tokens, oldKey, device, backup, site, service, mia: sameBrowser(site, before.mia) };
  }

  test("goes on with the client's secret and its tokens, under a new key that is the only one published", async () => {
    const { site, service, tokens, oldKey, mia } = await signedOnThenRotated();
    const { sub } = tokens.claims();
    expect(await oidc.fetchUserInfo(service, tokens.access_token, sub)).toMatchObject({
      preferred_username: 'mia',
    });
    const { id_token } = await oidc.refreshTokenGrant(service, tokens.refresh_token);
    const { keys } = (await mia.raw({ method: 'GET', url: '/oidc/jwks', headers: {} })).body;
    expect(keys.map(({ kid }) => kid)).toEqual([decodeProtectedHeader(id_token).kid]);
    expect(keys[0].n).not.toBe(oldKey.n);
    const { url, exchange } = await authorization(service);
    expect((await exchange(await browserOf(site, mia).open(url))).claims().sub).toBe(sub);
  });

  test('leaves no token in an old backup but a device code, which is then void', async () => {
    const { service, tokens, device, backup } = await signedOnThenRotated();
    const opened = backup.oidc_records
      .map((row) => unseal(OLD_KEYS.oidcRecords, row.id_hash, row.sealed_payload))
      .join();
    const { device_code } = device;
    const secrets = [tokens.access_token, tokens.refresh_token, device_code];
    expect(secrets.filter((secret) => opened.includes(secret))).toEqual([device_code]);
    await expect(
      oidc.genericGrantRequest(service, 'urn:ietf:params:oauth:grant-type:device_code', { device_code }),
    ).rejects.toMatchObject({ error: 'invalid_grant' });
  });

  test('takes no token of the old key as proof at a sign-out: it asks, and then returns to the service', async () => {
    const { site, tokens, oldKey, mia } = await signedOnThenRotated();
    const id_token_hint = await new SignJWT(tokens.claims())
      .setProtectedHeader({ alg: 'RS256', kid: oldKey.kid })
      .sign(await importJWK(oldKey));
    const query = new URLSearchParams({ id_token_hint, post_logout_redirect_uri: SIGNED_OUT });
    const browser = browserOf(site, mia);
    const question = await browser.open(`${ISSUER}/logout?${query}`);
    expect([question.text.includes('Sign out?'), question.text.includes('.click()')]).toEqual([true, false]);
    expect((await browser.submit(question, { logout: 'yes' })).url.href).toBe(SIGNED_OUT);
    expect((await mia.get('/sessions/current')).body.username).toBeUndefined();
  });

  test('gets no token from a node that still has the old secret', async () => {
    const { before, tokens, site } = await signedOnThenRotated();
    const { oidc_records, signing_keys } = await everyRow(site.db);
    await expect(oidc.refreshTokenGrant(before.service, tokens.refresh_token)).rejects.toThrow('status code');
    await expect(oidc.initiateDeviceAuthorization(before.service, { scope: 'openid' })).rejects.toThrow(
      'status code',
    );
    await expect(signingKeys(before.site.core)).rejects.toThrow('authenticate');
    expect(await everyRow(site.db)).toMatchObject({ oidc_records, signing_keys });
  });
});

describe('a node with the old secret', () => {
  test('makes no change, and mints no code', async () => {
    const old = await startSite(await lasting());
    const { email, token } = await addAccount(old, MEMBER);
    await old.visitor().postSolved('/mail/verifywithbotchallenge', { email });
    const site = await rotate(old);
    const { audit_log } = await everyRow(site.db);
    expect((await old.visitor().signIn('mia', token)).body).toMatchObject({
      code: 503,
      error: "The site's secret has just been rotated. Please try again.",
    });
    expect(await old.mailTo(email)).toEqual([]);
    expect(await everyRow(site.db)).toMatchObject({ audit_log, codes: [], sign_ins: [] });
    site.clock.advance({ minutes: 1 });
    expect((await resetWith(site, codeIn(await site.lastMailTo(email)))).status).toBe(200);
  });

  test('cannot rotate again, and does not start', async () => {
    const old = await startSite(await lasting());
    await rotateSecret(old.core, SECOND);
    await expect(rotateSecret(old.core, THIRD)).rejects.toThrow('has just been rotated');
    await expect(anotherNode(old, {})).rejects.toThrow(
      `GATEHOUSE_SECRET is not the secret that this database has had since its rotation at ${old.clock.now().toISOString()}.`,
    );
  });

  test('starts with GATEHOUSE_NEXT_SECRET once that is in force, and doctor then says to move it', async () => {
    const old = await startSite(await lasting());
    const waiting = await anotherNode(old, { NEXT_SECRET: SECOND });
    expect([waiting.core.keys, await examineSecret(waiting.core)]).toEqual([OLD_KEYS, []]);
    await rotateSecret(old.core, SECOND);
    const restarted = await anotherNode(old, { NEXT_SECRET: SECOND });
    expect(restarted.core.keys.audit).toBe(deriveKeys(SECOND).audit);
    expect(await examineSecret(restarted.core)).toEqual([
      ['FIX', 'Secret', expect.stringContaining('remove GATEHOUSE_NEXT_SECRET')],
    ]);
  });
});

describe('a rotation is refused, with nothing changed,', () => {
  test.for([
    ['the present secret', SECOND],
    ['an earlier secret', SITE_SECRET],
  ])('to %s', async ([, secret]) => {
    const site = await rotate(await startSite(await lasting()));
    const before = await everyRow(site.db);
    await expect(rotateSecret(site.core, secret)).rejects.toThrow('one that this site has never used');
    expect(await everyRow(site.db)).toEqual(before);
  });

  test('at a sealed value that does not open, which it names', async () => {
    const site = await startSite(await lasting());
    const { id } = await addSecurIdHolder(site, MEMBER);
    await site.db.updateTable('securid_credentials').set({ sealed_seed: 'damaged' }).execute();
    const before = await everyRow(site.db);
    await expect(rotateSecret(site.core, SECOND)).rejects.toThrow(
      `securid_credentials.sealed_seed is damaged where account_id is ${id}`,
    );
    expect(await everyRow(site.db)).toEqual(before);
  });
});

test('doctor recommends a rotation once the secret has been in use for a year', async () => {
  const first = await startSite(await lasting());
  await addAccount(first, MEMBER);
  first.clock.advance({ days: 364 });
  expect(await examineSecret(first.core)).toEqual([]);
  first.clock.advance({ days: 2 });
  expect(await examineSecret(first.core)).toEqual([
    ['note', 'Secret', expect.stringContaining('secret rotate')],
  ]);
  expect(await examineSecret((await rotate(first)).core)).toEqual([]);
});

test.for(RELEASES)(
  'a site that release $name made keeps its PIN, its seed and the bytes of its audit records',
  async (release) => {
    const { site: released, keyring } = await openReleasedSite(release);
    await rotateSecret(released.core, SECOND);
    const { DATABASE_URL } = released.core.settings;
    const { site } = await openReleasedSite(release, { DATABASE_URL, SECRET: SECOND });
    const { pin, seed } = keyring.securId;
    expect((await signInWithPasscode(site, 'stanaka', pin + codeAt(site, seed))).status).toBe(200);
    const records = release.jsonLines('audit');
    expect((await everyRow(site.db)).audit_log.slice(0, records.length)).toMatchObject(records);
    expect((await checkChain(site.db, site.core.keys, records.at(-1))).fault).toBeUndefined();
  },
);

test("a second factor's app, recovery codes and passkey work after a rotation", async () => {
  const first = await startSite(await lasting());
  const mia = await signedIn(first, MEMBER);
  const [key, app] = [await addPasskey(first, mia), await addApp(first, mia)];
  const site = await rotate(first);
  for (const code of [app.code(), app.recoveryCodes[0]])
    expect((await signInWithFactor(site.visitor(), mia.account, { code })).status).toBe(200);
  expect((await signInWithPasskey(site.visitor(), key)).status).toBe(200);
});
