import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseEnv } from 'node:util';
import { makeServerIdentity, ROOT } from '#test/support/doubles/pki.ts';
import { freePort, isListening, LOOPBACK } from '#test/support/loopback.ts';
import { blockUnder } from '#test/support/manual.ts';
import { waitFor } from '#test/support/wait-for.ts';
import { outputOf, startProgram } from './programs.ts';

const DOCUMENTED = parseEnv(blockUnder('services', 'LDAP', 'sh').replaceAll('GATEHOUSE_', '')) as Record<
  string,
  string
>;
export const BASE = 'dc=example,dc=org';
export const personDn = (username: string) => `uid=${username},ou=people,${BASE}`;
export const groupDn = (name: string) => `cn=${name},ou=groups,${BASE}`;

const SEED = `dn: ${BASE}
objectClass: dcObject
objectClass: organization
o: Example

dn: ${DOCUMENTED.LDAP_BIND_DN}
objectClass: person
sn: gatehouse
userPassword: ${DOCUMENTED.LDAP_PASSWORD}

dn: cn=reader,${BASE}
objectClass: person
sn: reader
userPassword: reader

${blockUnder('services', 'A user for the services', 'ldif')}userPassword: services
`;

const POLICY = `dn: cn=policy,${BASE}
objectClass: device
objectClass: pwdPolicy
pwdAttribute: userPassword
pwdInHistory: 3
`;

function configuration(folder: string, { isLarge, syncs }: { isLarge: boolean; syncs: boolean }) {
  return `${['core', 'cosine', 'inetorgperson'].map((name) => `include /etc/ldap/schema/${name}.schema`).join('\n')}
modulepath /usr/lib/ldap
moduleload back_mdb
moduleload memberof
moduleload ppolicy
TLSCertificateFile ${folder}/server.pem
TLSCertificateKeyFile ${folder}/server.key
database mdb
suffix "${BASE}"
rootdn "cn=root,${BASE}"
rootpw root
directory ${folder}/data
maxsize 8589934592
${isLarge ? blockUnder('services', 'A large directory', 'conf') : ''}
${syncs ? '' : 'dbnosync'}
${blockUnder('services', 'OpenLDAP', 'conf')}`;
}

function parseLdif(text: string) {
  return text
    .split('\n\n')
    .filter(Boolean)
    .map((block) => {
      const entry: Record<string, string[]> = {};
      for (const [, type = '', encoded, value = ''] of block.matchAll(/^(\w+):(:?) ?(.*)$/gm))
        (entry[type] ??= []).push(encoded ? Buffer.from(value, 'base64').toString() : value);
      return entry;
    });
}

/**
 * A throw-away OpenLDAP, set up as the manual says, and read with OpenLDAP's own tools. The caller ends with
 * `remove`. One that starts with an LDIF file's entries is set up for a large site, and syncs its writes.
 */
export async function startSlapd({
  ldifFile = '',
  memberOf = true,
  passwordPolicy = false,
  isLarge = false,
} = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'gatehouse-slapd-'));
  const file = (name: string) => join(folder, name);
  const identity = await makeServerIdentity(ROOT, LOOPBACK);
  mkdirSync(file('data'));
  writeFileSync(file('server.pem'), identity.pem);
  writeFileSync(file('server.key'), identity.keyPem);
  writeFileSync(file('authority.pem'), ROOT.pem);
  const lines = configuration(folder, { isLarge: isLarge || ldifFile !== '', syncs: ldifFile !== '' }).split(
    '\n',
  );
  if (passwordPolicy) lines.push('overlay ppolicy', `ppolicy_default "cn=policy,${BASE}"`, '');
  writeFileSync(
    file('slapd.conf'),
    lines.filter((line) => memberOf || !line.includes('memberof')).join('\n'),
  );
  outputOf('slapadd', ['-f', file('slapd.conf')], SEED);
  if (passwordPolicy) outputOf('slapadd', ['-f', file('slapd.conf')], POLICY);
  if (ldifFile) outputOf('slapadd', ['-q', '-f', file('slapd.conf'), '-l', ldifFile]);

  const url = `ldap://${LOOPBACK}:${await freePort()}`;
  const secureUrl = `ldaps://${LOOPBACK}:${await freePort()}`;
  async function launch() {
    const end = await startProgram(
      'slapd',
      ['-f', file('slapd.conf'), '-h', `${url} ${secureUrl}`, '-d', 'none'],
      'slapd starting',
    );
    // It says that a moment before it listens.
    for (const address of [url, secureUrl]) await waitFor(`slapd at ${address}`, () => isListening(address));
    return end;
  }
  let stop = await launch();

  const asRoot = ['-x', '-H', url, '-D', `cn=root,${BASE}`, '-w', 'root'];
  const search = (filter: string, ...attributes: string[]) =>
    parseLdif(
      outputOf('ldapsearch', [...asRoot, '-LLL', '-o', 'ldif-wrap=no', '-b', BASE, filter, ...attributes]),
    );
  return {
    settings: { ...DOCUMENTED, LDAP_URL: url },
    secureUrl,
    authorityFile: file('authority.pem'),
    search,
    /** Applies LDIF as the directory's own administrator. */
    edit: (ldif: string) => outputOf('ldapmodify', [...asRoot, '-a'], `${ldif.replaceAll(/^ +/gm, '')}\n`),
    membersOf: (name: string) =>
      search(`(cn=${name})`, 'member')[0]
        ?.member?.flatMap((dn) => /^uid=([^,]+)/.exec(dn)?.[1] ?? [])
        .toSorted(),
    groupsOf: (username: string) =>
      search(`(member=${personDn(username)})`, 'cn')
        .flatMap(({ cn }) => cn ?? [])
        .toSorted(),
    /** Runs one of OpenLDAP's tools as the manual's user for services. */
    asService: (tool: string, options: string[]) =>
      outputOf(tool, ['-x', '-H', url, '-D', `cn=services,${BASE}`, '-w', 'services', ...options]),
    binds(username: string, password: string) {
      try {
        return outputOf('ldapwhoami', ['-x', '-H', url, '-D', personDn(username), '-w', password]) !== '';
      } catch (error) {
        if (String(error).includes('Invalid credentials')) return false;
        throw error;
      }
    },
    stop: () => stop(),
    async start() {
      stop = await launch();
    },
    remove: () => stop().then(() => rmSync(folder, { recursive: true, force: true })),
  };
}
