import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { examineHardening } from '#server/cli/commands/examine-hardening.ts';
import { examineSingleSignOn } from '#server/cli/commands/examine-single-sign-on.ts';
import { moveToPostgres } from '#server/cli/commands/move-to-postgres.ts';
import { parseSettings } from '#server/cli/read-settings.ts';
import { signedIn, SITE_ADMIN } from '#test/support/personas.ts';
import { CALLBACK, GITEA, put, startWithService } from '#test/support/scenes/single-sign-on.ts';
import { lastingDatabase, prefixed, SITE_SECRET, startSite, temporaryFolder } from '#test/support/site.ts';

// These addresses are only read. Nothing here connects to one.

const HARDENED = { HARDENED: 'on' };

const COMPANIONS = {
  LDAP_URL: { LDAP_BIND_DN: 'cn=portal', LDAP_PASSWORD: 'hunter2', LDAP_BASE_DN: 'dc=example' },
  MAILMAN_URL: { MAILMAN_PASSWORD: 'hunter2' },
  ARTIFACTORY_URL: { ARTIFACTORY_TOKEN: 'hunter2' },
  DATABASE_URL: { SECRET: SITE_SECRET },
};

const settingsWith = (name: string, url: string, more: Record<string, string> = {}) =>
  parseSettings(prefixed({ [name]: url, ...COMPANIONS[name], ...more }));

const warnings = (settings: ReturnType<typeof parseSettings>, node = '24.1.0') =>
  examineHardening(settings, node)
    .flatMap(([verdict, , text]) => (verdict === 'warn' ? text : []))
    .join('\n');

test.for([
  ['SMTP_URL', 'smtp://user:hunter2@mail.invalid:587'],
  ['SMTP_URL', 'smtp://mail.invalid?requireTLS=false'],
  ['SMTP_URL', 'smtps://mail.invalid?tls.rejectUnauthorized=false'],
  ['SMTP_URL', 'smtp://127.0.0.1.mail.invalid'],
  ['LDAP_URL', 'ldap://directory.invalid'],
  ['MAILMAN_URL', 'http://lists.invalid:8001'],
  ['ARTIFACTORY_URL', 'http://localhost.jfrog.invalid'],
  ['DATABASE_URL', 'postgres://user:hunter2@db.invalid/site'],
  ['DATABASE_URL', 'postgres://db.invalid/site?sslmode=no-verify'],
  ['DATABASE_URL', 'postgres://db.invalid/site?sslmode=verify-full&sslmode=disable'],
  ['DATABASE_URL', 'postgres://db.invalid/site?sslmode=require&uselibpqcompat=true'],
  ['DATABASE_URL', 'postgres://localhost/site?host=db.invalid'],
])('%s=%s stops a hardened site from starting, and doctor warns any other of it', ([name, url]) => {
  const sentence = `GATEHOUSE_${name} does not insist on TLS`;
  expect(() => settingsWith(name, url, HARDENED)).toThrow(sentence);
  expect(warnings(settingsWith(name, url))).toContain(sentence);
  expect(warnings(settingsWith(name, url))).not.toContain('hunter2');
});

test.for<[string, string, Record<string, string>?]>([
  ['SMTP_URL', 'smtps://mail.invalid'],
  ['SMTP_URL', 'smtp://mail.invalid:587?requireTLS=true'],
  ['SMTP_URL', 'smtp://LocalHost:25'],
  ['SMTP_URL', 'smtp://[::1]:25'],
  ['LDAP_URL', 'ldaps://directory.invalid'],
  ['LDAP_URL', 'ldap://directory.invalid', { LDAP_STARTTLS: 'on' }],
  ['LDAP_URL', 'ldap://127.0.0.2'],
  ['MAILMAN_URL', 'http://127.0.0.1:8001'],
  ['ARTIFACTORY_URL', 'https://jfrog.invalid'],
  ['DATABASE_URL', 'postgres://db.invalid/site?sslmode=verify-full&sslrootcert=/etc/ca.pem'],
  ['DATABASE_URL', 'postgresql://db.invalid/site?sslmode=require'],
  ['DATABASE_URL', 'postgres://user@127.0.0.1/site'],
  ['DATABASE_URL', 'postgres://user@/site?host=/run/postgresql'],
  ['DATABASE_URL', 'postgres://%2Frun%2Fpostgresql/site'],
])('%s=%s suits a hardened site', ([name, url, more]) => {
  expect(warnings(settingsWith(name, url, { ...HARDENED, ...more }))).toBe('');
});

test('a hardened site moves to PostgreSQL only by a URL that insists on TLS', async () => {
  // The folder holds no site, so a move that passes this check stops at the next.
  const move = (url: string, more: Record<string, string>) =>
    moveToPostgres(prefixed({ DATA_DIR: temporaryFolder(), ...more }), url);
  const plain = 'postgres://db.invalid/site';
  await expect(move(plain, HARDENED)).rejects.toThrow('does not insist on TLS');
  await expect(move(`${plain}?sslmode=verify-full`, HARDENED)).rejects.toThrow('no site');
  await expect(move(plain, {})).rejects.toThrow('no site');
});

describe('doctor', () => {
  const EVERYTHING = { AUTH_METHODS: 'token,securid,certificate', PUBLIC_URL: 'https://portal.test' };
  const ofSite = (more: Record<string, string>) =>
    warnings(settingsWith('LDAP_URL', 'ldaps://directory.invalid', more));

  test('warns of each protection that is off, and recommends the setting for an https site', () => {
    for (const words of [
      'HARDENED=on is recommended',
      'need no second factor',
      'Fresh proof',
      'unconfirmed',
      'without a purpose',
      'Weak PINs',
      'short keys',
      'LDAP passwords',
    ])
      expect(ofSite(EVERYTHING)).toContain(words);
    expect(ofSite({ ...EVERYTHING, ...HARDENED })).toBe('');
  });

  test('is silent about what the site has no use for', () => {
    expect(ofSite({ LDAP_TOKEN_AS_PASSWORD: 'off', SECOND_FACTOR: 'staff' })).not.toMatch(
      /recommended|need no second|PIN|short keys|LDAP/,
    );
  });

  test('warns a hardened site of what the setting cannot mend', () => {
    const more = {
      ...HARDENED,
      RADIUS_SECRET: 'hunter2',
      PUBLIC_URL: 'http://portal.test',
      LOG_LEVEL: 'warn',
    };
    expect(warnings(settingsWith('RADIUS_URL', 'radius://rsa.invalid', more), '20.19.0').split('\n')).toEqual(
      ['PUBLIC_URL is not https', 'RADIUS has no TLS', 'no audit records', 'Node 20.19.0'].map((words) =>
        expect.stringContaining(words),
      ),
    );
  });
});

describe('a back-channel address that is plain and off loopback', () => {
  const client = (backchannel_logout_uri: string) => ({ redirect_uris: [CALLBACK], backchannel_logout_uri });
  const PLAIN = client('http://gitea.invalid/logout');

  test('is refused by a hardened site, in a new client and in an edit', async () => {
    const ada = await signedIn(await startSite({ settings: HARDENED }), SITE_ADMIN);
    await put(ada, '/services/gitea', GITEA);
    const refusal = { code: 400, fields: { backchannel_logout_uri: expect.stringContaining('not https') } };
    expect((await ada.post('/services/gitea/client', PLAIN)).body).toMatchObject(refusal);
    expect((await ada.post('/services/gitea/client', client('https://gitea.invalid/logout'))).status).toBe(
      200,
    );
    expect((await put(ada, '/services/gitea/client', PLAIN)).body).toMatchObject(refusal);
  });

  test('from before is not called: its sign-outs wait for a better one, and doctor says so', async () => {
    const database = { DATABASE_URL: await lastingDatabase() };
    const { ada, mia, signOn, backChannel } = await startWithService({ settings: database });
    await signOn();
    await put(ada, '/services/gitea/client', PLAIN);
    await mia.get('/sessions/logout');
    const fetching = vi.spyOn(globalThis, 'fetch').mockRejectedValue(new Error('Nothing may be called'));
    onTestFinished(() => fetching.mockRestore());

    const site = await startSite({ settings: { ...database, ...HARDENED } });
    await site.worker.catchUp();
    expect(await examineSingleSignOn(site.core)).toContainEqual([
      'FIX',
      'Gitea',
      expect.stringContaining('not https'),
    ]);
    expect(fetching).not.toHaveBeenCalled();

    await put(ada, '/services/gitea/client', client(backChannel.uri));
    fetching.mockRestore();
    site.clock.advance({ minutes: 1 });
    await site.worker.catchUp();
    expect(backChannel.tokens).toHaveLength(1);
  });
});
