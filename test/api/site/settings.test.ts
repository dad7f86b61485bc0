import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import { parseSettings, unknownVariables } from '#server/cli/read-settings.ts';
import { prefixed, SITE_SECRET, startSite } from '#test/support/site.ts';

const parse = (settings: Record<string, string>) => parseSettings(prefixed(settings));

test('with no settings a site is on loopback, on SQLite, with its guards on', () => {
  expect(parse({ PORT: ' ' })).toMatchObject({
    HOST: '127.0.0.1',
    PORT: 8080,
    PUBLIC_URL: 'http://127.0.0.1:8080',
    DATABASE_URL: `sqlite:${resolve('data/gatehouse.sqlite')}`,
    EMAIL_DOMAIN: 'example.org',
    AUTH_METHODS: ['token'],
    BOT_CHALLENGE: true,
    RATE_LIMIT: true,
    TRUSTED_PROXIES: [],
  });
});

test.for([
  [{ HOST: '0.0.0.0', PORT: '80' }, 'http://localhost'],
  [{ HOST: '::1' }, 'http://[::1]:8080'],
  [{ PUBLIC_URL: 'https://Portal.test:443/' }, 'https://portal.test'],
] as const)('the public URL for %j is %s', ([settings, url]) => {
  expect(parse(settings).PUBLIC_URL).toBe(url);
});

test.for([
  ['PORT', '80a', 'must be a whole number from 1 to 65535'],
  ['PORT', '65536', 'must be a whole number from 1 to 65535'],
  ['HOST', 'two words', 'must be a host name or an IP address'],
  ['PUBLIC_URL', 'portal.test', 'must be a URL that starts with https:// or http://'],
  ['PUBLIC_URL', 'https://portal.test/accounts', 'must have no path or query'],
  ['DATABASE_URL', 'mysql://db.test', 'must start with postgres://'],
  ['SECRET', 'short', 'must have at least 32 characters'],
  ['SMTP_URL', 'mail.test:25', 'must be a URL that starts with smtp://'],
  ['SMTP_URL', 'smtp://', 'must be a URL that starts with smtp://'],
  ['SMTP_URL', 'smtp://me:ab/cd@mail.test:587', 'has a /, ? or # in its password'],
  ['SMTP_URL', 'smtp://me@corp.test:25#cd@mail.test', 'has a /, ? or # in its password'],
  ['DATABASE_URL', 'postgres://me:12/cd@db.test/gatehouse', 'has a /, ? or # in its password'],
  ['EMAIL_DOMAIN', '@example.org', 'must be a domain name'],
  ['AUTH_METHODS', 'token,password', 'takes token, certificate, securid, not "password"'],
  ['AUTH_METHODS', ',', 'must name a method'],
  ['BOT_CHALLENGE', 'false', 'must be "on" or "off"'],
  ['TRUSTED_PROXIES', '10.0.0.0/33', 'takes IP addresses and networks'],
  ['SERVICE_URLS', 'jira', 'must be a list of name=value'],
  ['SERVICE_URLS', 'jira=javascript:alert(1)', 'must be a URL'],
  ['ADDRESS_LIMITS', 'country=1', 'must be a whole number from 2 to 255'],
  ['LOGO_FILE', '../secret', 'must be a file name'],
  ['AGREEMENT_FILE', 'missing.txt', 'names'],
] as const)('%s=%s is refused by name', ([name, value, problem]) => {
  expect(() => parse({ [name]: value })).toThrow(`GATEHOUSE_${name} ${problem}`);
});

test('all bad settings are named together, and no password is quoted', () => {
  const bad = () =>
    parse({
      DATABASE_URL: 'mysql://me:hunter2@db.test',
      SECRET: 'hunter2',
      SMTP_URL: 'imap://me:hunter2@mail.test',
    });
  expect(bad).toThrow(/^GATEHOUSE_DATABASE_URL .*\nGATEHOUSE_SECRET .*\nGATEHOUSE_SMTP_URL .*$/);
  expect(bad).not.toThrow('hunter2');
});

test('a URL may have an escaped password, and an @ in its user or in an option', () => {
  const SMTP_URL = 'smtp://me@corp.test:ab%2Fcd@mail.test:587/?name=me@corp.test';
  expect(parse({ SMTP_URL }).SMTP_URL).toBe(SMTP_URL);
});

test('PostgreSQL needs the secret as a setting', () => {
  const DATABASE_URL = 'postgres://db.test/gatehouse';
  expect(() => parse({ DATABASE_URL })).toThrow('GATEHOUSE_SECRET is required on PostgreSQL');
  expect(parse({ DATABASE_URL, SECRET: SITE_SECRET }).SECRET).toBe(SITE_SECRET);
});

test('the next secret is as long as any, and is only for a site that has its secret as a setting', () => {
  expect(() => parse({ SECRET: SITE_SECRET, NEXT_SECRET: 'short' })).toThrow('at least 32 characters');
  expect(() => parse({ NEXT_SECRET: SITE_SECRET })).toThrow('GATEHOUSE_NEXT_SECRET needs GATEHOUSE_SECRET');
});

test('a misspelt setting is noticed', () => {
  expect(unknownVariables({ GATEHOUSE_PROT: '80', GATEHOUSE_PORT: '80', HOME: '/' })).toEqual([
    'GATEHOUSE_PROT',
  ]);
});

test('the configuration tells the client the public settings, and no secret', async () => {
  const site = await startSite({
    settings: {
      BRAND: 'Forge',
      AUTH_METHODS: 'token, certificate',
      SERVICES: 'jira, jenkins',
      CSS_THEME: 'navy',
      AGREEMENT_FILE: 'terms.txt',
      ARTIFACT_TOKEN_MAX_DAYS: '30',
    },
    assets: { 'navy.css': '', 'terms.txt': '' },
  });
  const { body, text } = await site.visitor().get('/configuration');
  expect(body).toMatchObject({
    brand: 'Forge',
    css_theme: 'navy',
    certificate_support: true,
    supportedAuthentications: { token: true, certificate: true, securid: false },
    supported_services: 'jira,jenkins',
    show_login_agreement: true,
    login_agreement_filename: 'terms.txt',
    artifacts_token_max_expiry: 30,
    artifacts_token_default_expiry: 30,
  });
  expect(text).not.toContain(SITE_SECRET);
});
