import { sql } from 'kysely';
import { expect, onTestFinished, test } from 'vitest';
import { withDatabase } from '#test/support/databases/database.ts';
import { artifactoryStandIn } from '#test/support/doubles/artifactory-stand-in.ts';
import { ISSUER, makeRevocationList, ROOT } from '#test/support/doubles/pki.ts';
import { RADIUS_SECRET } from '#test/support/doubles/radius-script.ts';
import { freePort, LOOPBACK } from '#test/support/loopback.ts';
import { blockUnder } from '#test/support/manual.ts';
import { startFreeRadius } from '#test/support/programs/freeradius.ts';
import { runGatehouse } from '#test/support/programs/server-process.ts';
import { BASE, startSlapd } from '#test/support/programs/slapd.ts';
import { cardSettings, fileWith } from '#test/support/scenes/cards.ts';
import { SITE_SECRET } from '#test/support/site.ts';
import { adminOf, logOf, postgresForTest, serverForTest, smtpForTest } from '#test/support/system.ts';

async function workingServices() {
  const [ldap, radius, jfrog, smtp] = await Promise.all([
    startSlapd(),
    startFreeRadius(),
    artifactoryStandIn([]),
    smtpForTest(),
  ]);
  onTestFinished(ldap.remove);
  onTestFinished(radius.stop);
  const settings = {
    ...ldap.settings,
    ...jfrog.settings,
    ...cardSettings({
      CERT_CRL_FILE: fileWith((await makeRevocationList(ROOT)) + (await makeRevocationList(ISSUER))),
    }),
    SMTP_URL: smtp.url,
    RADIUS_URL: `radius://${LOOPBACK}:${radius.port}`,
    RADIUS_SECRET,
  };
  return { ldap, doctor: (wrong = {}) => runGatehouse(['doctor'], { settings: { ...settings, ...wrong } }) };
}

const SERVICES = ['Mail', 'LDAP directory', 'Artifactory', 'RADIUS server', 'Card authorities'];

test('doctor passes a site whose services all work, and leaves no trial entry', async () => {
  const { ldap, doctor } = await workingServices();
  const { status, stdout } = await doctor();
  for (const subject of SERVICES) expect(stdout).toContain(`ok    ${subject}: `);
  expect(stdout).toContain('note  Database: There is no site here');
  expect(stdout).not.toContain('memberOf');
  expect(stdout).toContain('The directory password travels unencrypted');
  expect(status).toBe(0);
  expect(ldap.search('(businessCategory=*)')).toEqual([]);
});

test('doctor names the setting behind each failure, all in one run, and prints no secret', async () => {
  const { doctor } = await workingServices();
  const { status, stdout } = await doctor({
    SMTP_URL: `smtp://user:wrong-secret@${LOOPBACK}:${await freePort()}`,
    LDAP_PASSWORD: 'wrong-secret',
    ARTIFACTORY_TOKEN: 'wrong-secret',
    RADIUS_SECRET: 'wrong-secret',
    RADIUS_TIMEOUT_MS: '50',
    CERT_CRL_FILE: fileWith(await makeRevocationList(ROOT)),
    LDAP_STARTLS: 'on',
  });
  const settings = ['SMTP_URL', 'LDAP_PASSWORD', 'ARTIFACTORY_TOKEN', 'RADIUS_SECRET', 'CERT_CRL_FILE'];
  for (const [index, subject] of SERVICES.entries())
    expect(stdout).toMatch(new RegExp(`^FIX +${subject}: .*GATEHOUSE_${settings[index]}`, 'm'));
  expect(stdout).toContain('GATEHOUSE_LDAP_STARTLS is not a setting');
  expect(stdout).not.toContain('wrong-secret');
  expect(status).toBe(1);
});

test('doctor tells a wrong base from a user who cannot write', async () => {
  const { doctor } = await workingServices();
  expect((await doctor({ LDAP_BASE_DN: `ou=nope,${BASE}` })).stdout).toContain(
    'Check GATEHOUSE_LDAP_BASE_DN',
  );
  const reader = { LDAP_BIND_DN: `cn=reader,${BASE}`, LDAP_PASSWORD: 'reader' };
  expect((await doctor(reader)).stdout).toContain('Give GATEHOUSE_LDAP_BIND_DN write access');
});

test('doctor says so when the directory keeps no memberOf', async () => {
  const ldap = await startSlapd({ memberOf: false });
  onTestFinished(ldap.remove);
  expect((await runGatehouse(['doctor'], { settings: ldap.settings })).stdout).toContain(
    'It keeps no memberOf',
  );
});

test('a PostgreSQL user who cannot add pg_trgm gets a working search, and doctor says what it lacks', async () => {
  const { url } = await postgresForTest();
  const asOwner = (statements: string) => withDatabase(url, (db) => sql.raw(statements).execute(db));
  await asOwner('create role plain login; grant all on schema public to plain');
  const settings = { DATABASE_URL: url.replace('gatehouse@', 'plain@'), SECRET: SITE_SECRET };
  const server = await serverForTest({ settings });
  const found = await (await adminOf(server)).post('/accounts/search', { term: 'admin' });
  expect(found.body.rows).toMatchObject([{ username: 'ada' }]);
  expect((await server.run(['doctor'])).stdout).toMatch(
    /^ok +Database: .*\nnote +Database: Without pg_trgm/m,
  );

  await asOwner(blockUnder('performance', 'Search on PostgreSQL', 'sql'));
  expect((await server.run(['doctor'])).stdout).not.toContain('pg_trgm');
});

test('doctor warns an ordinary site and still passes it, and a start records that it has been hardened', async () => {
  const server = await serverForTest({ settings: { HARDENED: 'on' } });
  expect((await server.run(['doctor'])).stdout).toContain('ok    Hardening: GATEHOUSE_HARDENED is on.');
  expect(logOf(server)).toContainEqual(
    expect.objectContaining({ msg: 'audit', action: 'site.hardening-set', details: { after: 'on' } }),
  );
  expect(await runGatehouse(['doctor'])).toMatchObject({
    status: 0,
    stdout: expect.stringContaining(
      'warn  Hardening: A new address can be approved while it is unconfirmed.',
    ),
  });
});
