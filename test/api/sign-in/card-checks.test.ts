import { rmSync, writeFileSync } from 'node:fs';
import { addDays, subDays, subHours } from 'date-fns';
import { describe, expect, test } from 'vitest';
import * as x509 from '#server/adapters/x509/library.ts';
import { CONSTRAINED_CHAINS, makeChain } from '#test/support/doubles/constrained-chains.ts';
import {
  expiredCard,
  impostorCard,
  type Issued,
  ISSUER,
  makeAuthority,
  makeCard,
  makeRevocationList,
  ROOT,
  RSA,
} from '#test/support/doubles/pki.ts';
import { MEMBER } from '#test/support/personas.ts';
import { addCardHolder, cardSettings, fileWith, signInWithCard } from '#test/support/scenes/cards.ts';
import { startSite } from '#test/support/site.ts';
import { waitFor } from '#test/support/wait-for.ts';

const UNTRUSTED = 'not issued by an authority that this site trusts';
const NOT_FOR_SIGN_IN = 'not for signing in';

/** The card is bound to an account, so only the checks stand between it and a sign-in. */
async function siteBoundTo(card: Issued, settings: Record<string, string> = {}) {
  const site = await startSite({ settings: cardSettings(settings) });
  await addCardHolder(site, MEMBER, card);
  return { site, signIn: async () => (await signInWithCard(site, card)).body };
}

const trusting = (...authorities: Issued[]) => ({
  CERT_CA_FILE: fileWith(authorities.map(({ pem }) => pem).join('')),
});
const refusal = (code: number, why: string) => ({ code, error: expect.stringContaining(why) });

test.for<[string, () => Promise<Issued>, string]>([
  ['that has expired', expiredCard, 'This certificate expired on'],
  ['that is not valid yet', () => makeCard(ISSUER, { notBefore: addDays(new Date(), 1) }), 'not valid until'],
  ['that is self-signed', () => makeCard(undefined), UNTRUSTED],
  ['with the same subject and issuer name, from another key', impostorCard, UNTRUSTED],
  [
    'signed by another card',
    async () => makeCard(await makeCard(ISSUER, { subject: 'CN=Other' })),
    UNTRUSTED,
  ],
  [
    'for mail only',
    () => makeCard(ISSUER, { purposes: [x509.ExtendedKeyUsage.emailProtection] }),
    NOT_FOR_SIGN_IN,
  ],
  ['that names no purpose', () => makeCard(ISSUER, { purposes: [] }), NOT_FOR_SIGN_IN],
  [
    'whose key only encrypts',
    () => makeCard(ISSUER, { keyUsage: x509.KeyUsageFlags.keyAgreement }),
    NOT_FOR_SIGN_IN,
  ],
  [
    'that is an authority',
    () => makeCard(ISSUER, { extensions: [new x509.BasicConstraintsExtension(true)] }),
    NOT_FOR_SIGN_IN,
  ],
  ['that is the root itself', () => Promise.resolve(ROOT), UNTRUSTED],
  [
    'with an unknown critical extension',
    () => makeCard(ISSUER, { extensions: [new x509.Extension('1.2.3.4', true, new Uint8Array([5, 0]))] }),
    '(1.2.3.4)',
  ],
])('a card %s is refused, and told why', async ([, make, why]) => {
  const { signIn } = await siteBoundTo(await make());
  expect(await signIn()).toMatchObject(refusal(403, why));
});

test("a card stops working when the site's clock passes its last day", async () => {
  const { site, signIn } = await siteBoundTo(await makeCard(ISSUER, { notAfter: addDays(new Date(), 1) }));
  expect((await signIn()).code).toBe(200);
  site.clock.advance({ days: 2 });
  expect(await signIn()).toMatchObject(refusal(403, 'expired'));
});

describe('the chain', () => {
  test('may mix RSA and elliptic keys, in the lists too', async () => {
    const issuer = await makeAuthority('RSA CA', ROOT, { algorithm: RSA });
    const CERT_CRL_FILE = fileWith((await makeRevocationList(ROOT)) + (await makeRevocationList(issuer)));
    const { signIn } = await siteBoundTo(await makeCard(issuer), {
      ...trusting(issuer, ROOT),
      CERT_CRL_FILE,
    });
    expect((await signIn()).code).toBe(200);
  });

  test('needs its intermediate in the file, and may end at one', async () => {
    const card = await makeCard(ISSUER);
    expect(await (await siteBoundTo(card, trusting(ROOT))).signIn()).toMatchObject(refusal(403, UNTRUSTED));
    expect((await (await siteBoundTo(card, trusting(ISSUER))).signIn()).code).toBe(200);
  });

  test.for(CONSTRAINED_CHAINS)('is held to its constraints: %s', async ([, extensions, why]) => {
    const { authorities, card } = await makeChain(extensions);
    const { signIn } = await siteBoundTo(card, trusting(...authorities));
    expect(await signIn()).toMatchObject(why ? refusal(403, why) : { code: 200 });
  });

  test("passes through an authority's new key, which adds no length and lifts no limit", async () => {
    const root = await makeAuthority('Root', undefined, { pathLength: 1 });
    const oldKey = await makeAuthority('Issuer', root);
    const newKey = await makeAuthority('Issuer', oldKey);
    const card = await makeCard(newKey);
    const lists = [await makeRevocationList(oldKey), await makeRevocationList(newKey)].join('');
    const CERT_CRL_FILE = fileWith(lists + (await makeRevocationList(root)));
    const { signIn } = await siteBoundTo(card, { ...trusting(root, oldKey, newKey), CERT_CRL_FILE });
    expect((await signIn()).code).toBe(200);
    writeFileSync(CERT_CRL_FILE, lists + (await makeRevocationList(root, [oldKey])));
    expect(await signIn()).toMatchObject(refusal(403, 'issuer has been revoked'));
  });

  test("ends at a trusted root, whatever that root's cross-certificate in the same file allows", async () => {
    const [root, bridge] = [await makeAuthority('Root'), await makeAuthority('Bridge')];
    const crossCertificate = await makeAuthority('Root', bridge, { keys: root.keys, pathLength: 0 });
    const issuer = await makeAuthority('Issuer', root);
    const card = await makeCard(issuer);
    const signInTrusting = async (...more: Issued[]) =>
      (await siteBoundTo(card, trusting(bridge, crossCertificate, issuer, ...more))).signIn();
    expect(await signInTrusting()).toMatchObject(refusal(403, UNTRUSTED));
    expect((await signInTrusting(root)).code).toBe(200);
  });

  const lapsed = { notAfter: subDays(new Date(), 1) };
  const only = (extension: x509.Extension) => ({
    extensions: [new x509.BasicConstraintsExtension(true), extension],
  });
  test.for<[string, object, object]>([
    ['an expired root', lapsed, {}],
    ['an expired intermediate', {}, lapsed],
    ['a root that allows no intermediate', { pathLength: 0 }, {}],
    [
      'an intermediate that may not sign certificates',
      {},
      only(new x509.KeyUsagesExtension(x509.KeyUsageFlags.cRLSign)),
    ],
    [
      'an intermediate for servers only',
      {},
      only(new x509.ExtendedKeyUsageExtension([x509.ExtendedKeyUsage.serverAuth])),
    ],
  ])('is broken by %s', async ([, rootTerms, issuerTerms]) => {
    const root = await makeAuthority('Root', undefined, rootTerms);
    const issuer = await makeAuthority('Issuer', root, issuerTerms);
    const { signIn } = await siteBoundTo(await makeCard(issuer), trusting(root, issuer, ROOT));
    expect(await signIn()).toMatchObject(refusal(403, UNTRUSTED));
  });
});

describe('revocation', async () => {
  const card = await makeCard(ISSUER);
  const rootList = await makeRevocationList(ROOT);
  const cleanList = await makeRevocationList(ISSUER);

  async function withLists(lists: string) {
    const CERT_CRL_FILE = fileWith(lists);
    return { ...(await siteBoundTo(card, { CERT_CRL_FILE })), file: CERT_CRL_FILE };
  }

  test('is picked up without a restart, and the newest list counts', async () => {
    const { signIn, file } = await withLists(rootList + cleanList);
    expect((await signIn()).code).toBe(200);
    writeFileSync(
      file,
      rootList +
        cleanList +
        (await makeRevocationList(ISSUER, [card], { thisUpdate: subHours(new Date(), 1) })),
    );
    expect(await signIn()).toMatchObject(refusal(403, 'This certificate has been revoked.'));
  });

  test('of the intermediate refuses its cards', async () => {
    const { signIn } = await withLists((await makeRevocationList(ROOT, [ISSUER])) + cleanList);
    expect(await signIn()).toMatchObject(refusal(403, 'issuer has been revoked'));
  });

  test('is read from a DER list, among other entries', async () => {
    const others = Array.from({ length: 200 }, (_, index) => (0x100000 + index).toString(16));
    const CERT_CRL_FILE = fileWith(
      new Uint8Array(x509.PemConverter.decodeFirst(await makeRevocationList(ISSUER, [card], { others }))),
    );
    const { signIn } = await siteBoundTo(card, { ...trusting(ISSUER), CERT_CRL_FILE });
    expect(await signIn()).toMatchObject(refusal(403, 'revoked'));
  });

  test.for(['7f', '80', '00ff01', '0a0b', 'ff'.repeat(19)])(
    'finds the serial number %s, and no neighbour',
    async (serialNumber) => {
      const [listed, spared] = [
        await makeCard(ISSUER, { serialNumber }),
        await makeCard(ISSUER, { serialNumber: `${serialNumber}00` }),
      ];
      const { site } = await withLists(rootList + (await makeRevocationList(ISSUER, [listed])));
      expect([
        (await signInWithCard(site, listed)).status,
        (await signInWithCard(site, spared)).status,
      ]).toEqual([403, 404]);
    },
  );

  test('cannot be undone by editing an entry, which the signature covers', async () => {
    const der = Buffer.from(x509.PemConverter.decodeFirst(await makeRevocationList(ISSUER, [card])));
    der[der.indexOf(card.certificate.serialNumber, 0, 'hex') + 3] ^= 1;
    const { signIn } = await withLists(rootList + x509.PemConverter.encode(der, 'X509 CRL'));
    expect(await signIn()).toMatchObject(refusal(503, 'no revocation list from Test ID CA-1'));
  });

  test('cannot be told from a stale list, which refuses sign-in until it is replaced', async () => {
    const longLived = { nextUpdate: addDays(new Date(), 30) };
    const lastingRootList = await makeRevocationList(ROOT, [], longLived);
    const { site, signIn, file } = await withLists(lastingRootList + cleanList);
    site.clock.advance({ days: 8 });
    expect(await signIn()).toMatchObject(
      refusal(503, 'the revocation list from Test ID CA-1 has been out of date since'),
    );
    writeFileSync(file, lastingRootList + (await makeRevocationList(ISSUER, [], longLived)));
    expect((await signIn()).code).toBe(200);
  });

  const delta = new x509.Extension('2.5.29.27', true, new Uint8Array([2, 1, 1]));
  test.for<[string, () => Promise<string>, string]>([
    ["the root's is missing", () => Promise.resolve(cleanList), 'no revocation list from Test Root'],
    [
      'one is forged',
      async () => rootList + (await makeRevocationList(await makeAuthority('Test ID CA-1'))),
      'no revocation list from Test ID CA-1',
    ],
    [
      'one is only a delta',
      async () => rootList + (await makeRevocationList(ISSUER, [], { extensions: [delta] })),
      'no revocation list from Test ID CA-1',
    ],
    [
      'one has an entry with an unknown critical extension',
      async () =>
        rootList +
        (await makeRevocationList(ISSUER, [], {
          others: ['01'],
          entry: { extensions: [new x509.Extension('1.2.3.4', true, new Uint8Array([5, 0]))] },
        })),
      'no revocation list from Test ID CA-1',
    ],
    [
      'one is from the future',
      async () => rootList + (await makeRevocationList(ISSUER, [], { thisUpdate: addDays(new Date(), 1) })),
      'no revocation list from Test ID CA-1',
    ],
    [
      'one has no end',
      async () => rootList + (await makeRevocationList(ISSUER, [], { nextUpdate: undefined })),
      'does not say how long it holds',
    ],
  ])('cannot be told from lists where %s', async ([, lists, why]) => {
    expect(await (await withLists(await lists())).signIn()).toMatchObject(refusal(503, why));
  });

  test.for<[string, Parameters<typeof makeRevocationList>[2], number]>([
    ['revokes a card', {}, 403],
    [
      'does not revoke one whose suspension it ends',
      { entry: { reason: x509.X509CrlReason.removeFromCRL } },
      200,
    ],
    ['is overtaken by a later complete list', { thisUpdate: subDays(new Date(), 3) }, 200],
  ])('a delta list %s', async ([, terms, code]) => {
    const deltaList = await makeRevocationList(ISSUER, [card], { extensions: [delta], ...terms });
    expect((await (await withLists(rootList + cleanList + deltaList)).signIn()).code).toBe(code);
  });

  test('cannot be told from a list whose signer may not sign lists', async () => {
    const extensions = [
      new x509.BasicConstraintsExtension(true),
      new x509.KeyUsagesExtension(x509.KeyUsageFlags.keyCertSign),
    ];
    const issuer = await makeAuthority('Issuer', undefined, { extensions });
    const CERT_CRL_FILE = fileWith(await makeRevocationList(issuer));
    const { signIn } = await siteBoundTo(await makeCard(issuer), { ...trusting(issuer), CERT_CRL_FILE });
    expect(await signIn()).toMatchObject(refusal(503, 'no revocation list from Issuer'));
  });

  test('takes no two neighbouring serial numbers for a third', async () => {
    const { site } = await withLists(
      rootList + (await makeRevocationList(ISSUER, [], { others: ['1122', '3344'] })),
    );
    expect((await signInWithCard(site, await makeCard(ISSUER, { serialNumber: '2233' }))).status).toBe(404);
  });

  test("a list that is cut short stops only its own authority's cards, and is named", async () => {
    const other = await makeAuthority('Other CA', ROOT);
    const CERT_CRL_FILE = fileWith(rootList + (await makeRevocationList(other)).slice(0, 150) + cleanList);
    const { site, signIn } = await siteBoundTo(card, { ...trusting(ROOT, ISSUER, other), CERT_CRL_FILE });
    expect((await signIn()).code).toBe(200);
    expect((await signInWithCard(site, await makeCard(other))).body).toMatchObject(
      refusal(503, 'no revocation list from Other CA'),
    );
    await expect(site.adapters.certificates?.check(new Date())).rejects.toThrow(
      'list 2: a revocation list is cut short',
    );
  });

  test.for([10, 100, 101])(
    'is read from a list with CRLF that begins %i bytes before a chunk ends',
    async (bytes) => {
      const list = (await makeRevocationList(ISSUER, [card])).replaceAll('\n', '\r\n');
      const { signIn } = await withLists(rootList.padEnd(64 * 1024 - bytes, '#') + list);
      expect(await signIn()).toMatchObject(refusal(403, 'has been revoked'));
    },
  );

  const largeFileOf = (lists: string) => lists + '# A comment.\n'.repeat(400_000);

  test('keeps no sign-in waiting while a large file is read', async () => {
    const { signIn, file } = await withLists(rootList + cleanList);
    writeFileSync(file, largeFileOf(rootList + (await makeRevocationList(ISSUER, [card]))));
    expect((await signIn()).code).toBe(200);
    await waitFor('the new list to be in force', async () => (await signIn()).code === 403);
  });

  test('waits for a large file rather than refuse for want of a list', async () => {
    const { signIn, file } = await withLists(rootList);
    writeFileSync(file, largeFileOf(rootList + cleanList));
    expect((await signIn()).code).toBe(200);
  });

  test('cannot be told while the file is broken or gone, and the log names the file', async () => {
    const { site, signIn, file } = await withLists(rootList + cleanList);
    for (const harm of [
      () => writeFileSync(file, '<html>Not found</html>'),
      () => writeFileSync(file, ''),
      () => rmSync(file),
    ]) {
      harm();
      expect(await signIn()).toMatchObject(refusal(503, 'cannot be read'));
    }
    expect(site.logLines.join()).toContain(file);
    writeFileSync(file, rootList + cleanList);
    expect((await signIn()).code).toBe(200);
  });
});

test.for<[string, () => Record<string, string>, RegExp]>([
  [
    'a missing authority file',
    () => ({ CERT_CA_FILE: `${fileWith('')}.gone` }),
    /^GATEHOUSE_CERT_CA_FILE cannot be used: ENOENT/,
  ],
  [
    'an authority file with no certificate',
    () => ({ CERT_CA_FILE: fileWith('text') }),
    /CERT_CA_FILE .* no PEM certificate/,
  ],
  [
    'a list file with no list',
    () => ({ CERT_CRL_FILE: fileWith(ROOT.pem) }),
    /^GATEHOUSE_CERT_CRL_FILE cannot be used/,
  ],
  [
    'a card port with no TLS identity',
    () => ({ CERT_PORT: '8443' }),
    /CERT_PORT needs GATEHOUSE_TLS_CERT_FILE/,
  ],
  [
    'a RADIUS server with no secret',
    () => ({ RADIUS_URL: 'radius://127.0.0.1' }),
    /RADIUS_URL needs GATEHOUSE_RADIUS_SECRET/,
  ],
])('%s stops the start, and is named', async ([, settings, message]) => {
  await expect(startSite({ settings: cardSettings(settings()) })).rejects.toThrow(message);
});

test("a card among the site's authorities stops the start", async () => {
  const settings = cardSettings(trusting(ROOT, await makeCard(ROOT)));
  await expect(startSite({ settings })).rejects.toThrow('is not a certificate authority');
});

test('a site that has named no authority admits no card', async () => {
  const { signIn } = await siteBoundTo(await makeCard(ISSUER), { CERT_CA_FILE: '' });
  expect(await signIn()).toMatchObject(refusal(503, 'trusts no certificate authority'));
});
