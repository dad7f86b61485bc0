// Measures a start and a refresh with revocation lists of DoD's size. Build first, then:
//   npx tsx test/bench/revocation-lists.ts
import { KeyObject, sign } from 'node:crypto';
import {
  appendFileSync,
  copyFileSync,
  mkdtempSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { subHours } from 'date-fns';
import { childrenOf, elementAt, sequenceOf } from '#server/adapters/x509/der.ts';
import { PemConverter } from '#server/adapters/x509/library.ts';
import {
  type Issued,
  makeAuthority,
  makeCard,
  makeRevocationList,
  ROOT,
  RSA,
} from '#test/support/doubles/pki.ts';
import { LOOPBACK } from '#test/support/loopback.ts';
import { startServer } from '#test/support/programs/server-process.ts';

/** In DER. With the root's, that is 49 lists and 231 MB. */
const MEGABYTES = [40, 30, 25, 20, 15, 10, 10, ...Array<number>(40).fill(2), 1];
const ENTRY = Buffer.from(
  '3022020310000017' + '0d3235303130313030303030305a' + '300c300a0603551d1504030a0101',
  'hex',
);
const SERIAL_AT = 4;

/** The library would take minutes, so a short list's entries are replaced and it is signed again. */
async function largeList(authority: Issued, megabytes: number) {
  const der = Buffer.from(
    PemConverter.decodeFirst(await makeRevocationList(authority, [], { others: ['01'] })),
  );
  const bytesOf = ({ start, end }: { start: number; end: number }) => der.subarray(start, end);
  const [signed, algorithm] = childrenOf(der, elementAt(der, 0));
  const entries = Buffer.alloc(Math.round((megabytes * 1e6) / ENTRY.length) * ENTRY.length, ENTRY);
  for (let n = 0; n * ENTRY.length < entries.length; n += 1)
    entries.writeUIntBE(0x100000 + n, n * ENTRY.length + SERIAL_AT, 3);
  const content = sequenceOf([...childrenOf(der, signed).slice(0, 5).map(bytesOf), sequenceOf([entries])]);
  const signature = sign('sha256', content, KeyObject.from(authority.keys.privateKey));
  const list = sequenceOf([content, bytesOf(algorithm), Buffer.from('0382010100', 'hex'), signature]);
  return `-----BEGIN X509 CRL-----\n${list.toString('base64').replaceAll(/.{1,64}/g, '$&\n')}-----END X509 CRL-----\n`;
}

const folder = mkdtempSync(join(tmpdir(), 'gatehouse-lists-'));
process.once('exit', () => rmSync(folder, { recursive: true }));
const [caFile, listFile, nextFile] = ['authorities', 'revoked', 'next'].map((name) => join(folder, name));
const issuers: Issued[] = [];
writeFileSync(listFile, await makeRevocationList(ROOT));
for (const megabytes of MEGABYTES) {
  const issuer = await makeAuthority(`ID CA-${issuers.length}`, ROOT, { algorithm: RSA });
  issuers.push(issuer);
  appendFileSync(listFile, await largeList(issuer, megabytes));
}
writeFileSync(caFile, [ROOT, ...issuers].map(({ pem }) => pem).join(''));

const began = performance.now();
const server = await startServer({
  settings: {
    AUTH_METHODS: 'certificate',
    CERT_CA_FILE: caFile,
    CERT_CRL_FILE: listFile,
    CERT_PROXIES: LOOPBACK,
    RATE_LIMIT: 'off',
  },
});

function report(what: string, since: number) {
  const status = readFileSync(`/proc/${server.pid}/status`, 'utf8');
  const megabytes = (field: string) =>
    Math.round((Number(new RegExp(`${field}:\\s+(\\d+)`).exec(status)?.[1]) * 1024) / 1e6);
  const [user, system] = readFileSync(`/proc/${server.pid}/stat`, 'utf8')
    .split(' ')
    .slice(13, 15)
    .map(Number);
  const seconds = ((performance.now() - since) / 1000).toFixed(1);
  console.log(
    `${what} in ${seconds} s. CPU so far ${(user + system) / 100} s, memory ${megabytes('VmRSS')} MB, peak ${megabytes('VmHWM')} MB`,
  );
}

const visitor = server.visitor();
async function isRevoked({ pem }: Issued) {
  const headers = { 'x-client-verify': 'SUCCESS', 'x-client-cert': encodeURIComponent(pem) };
  const { status, text } = await visitor.post('/cert/sessions', {}, { headers });
  // 404 is for a good card that has no account.
  if (status !== 404 && !text.includes('revoked')) throw new Error(text);
  return status !== 404;
}

try {
  report('Started', began);
  if (!(await isRevoked(await makeCard(issuers[0], { serialNumber: '200000' }))))
    throw new Error('A listed card passed.');
  for (const [round, issuer] of issuers.slice(0, 3).entries()) {
    const card = await makeCard(issuer, { serialNumber: '7f0000' });
    copyFileSync(listFile, nextFile);
    appendFileSync(
      nextFile,
      await makeRevocationList(issuer, [card], { thisUpdate: subHours(new Date(), 1) }),
    );
    renameSync(nextFile, listFile);
    const replaced = performance.now();
    const waits: number[] = [];
    for (let isInForce = false; !isInForce; await sleep(250)) {
      if (waits.length > 400) throw new Error('The new list never came into force.');
      const asked = performance.now();
      isInForce = await isRevoked(card);
      waits.push(performance.now() - asked);
    }
    report(`Refresh ${round + 1} in force`, replaced);
    console.log(
      `  The slowest of ${waits.length} sign-ins meanwhile took ${Math.round(Math.max(...waits))} ms`,
    );
  }
} finally {
  await server.stop();
}
