import { expect, onTestFinished, test } from 'vitest';
import { artifactoryStandIn } from '#test/support/artifactory-stand-in.ts';
import { cardSettings, fileWith } from '#test/support/cards.ts';
import { startFreeRadius } from '#test/support/freeradius.ts';
import { freePort, LOOPBACK } from '#test/support/loopback.ts';
import { ISSUER, makeRevocationList, ROOT } from '#test/support/pki.ts';
import { RADIUS_SECRET } from '#test/support/radius-script.ts';
import { runGatehouse } from '#test/support/server-process.ts';
import { BASE, startSlapd } from '#test/support/slapd.ts';
import { smtpForTest } from '#test/support/system.ts';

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
  for (const subject of ['Database', ...SERVICES]) expect(stdout).toContain(`ok    ${subject}: `);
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
