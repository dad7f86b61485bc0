import { createPrivateKey, randomBytes } from 'node:crypto';
import { addDays, subDays } from 'date-fns';
import * as x509 from '#server/adapters/x509/library.ts';

const ELLIPTIC = { name: 'ECDSA', namedCurve: 'P-256', hash: 'SHA-256' };
export const RSA = {
  name: 'RSASSA-PKCS1-v1_5',
  hash: 'SHA-256',
  modulusLength: 2048,
  publicExponent: new Uint8Array([1, 0, 1]),
};

export const ZOE_SUBJECT =
  'C=US, O=U.S. Government, OU=DoD, OU=PKI, OU=CONTRACTOR, CN=OFARRELL.ZOE.A.1234567890';

export interface Issued {
  certificate: x509.X509Certificate;
  keys: CryptoKeyPair;
  algorithm: typeof ELLIPTIC | typeof RSA;
  pem: string;
  keyPem: string;
}

interface Terms {
  subject?: string;
  serialNumber?: string;
  notBefore?: Date;
  notAfter?: Date;
  algorithm?: Issued['algorithm'];
  keys?: CryptoKeyPair;
  extensions?: x509.Extension[];
}

/** With no issuer, it is self-signed. */
async function issue(issuer: Issued | undefined, terms: Terms): Promise<Issued> {
  const { subject, algorithm = ELLIPTIC, extensions } = terms;
  const keys = terms.keys ?? (await crypto.subtle.generateKey(algorithm, true, ['sign', 'verify']));
  const certificate = await x509.X509CertificateGenerator.create({
    serialNumber: terms.serialNumber ?? randomBytes(8).toString('hex'),
    subject,
    issuer: issuer?.certificate.subjectName ?? subject,
    notBefore: terms.notBefore ?? subDays(new Date(), 30),
    notAfter: terms.notAfter ?? addDays(new Date(), 1000),
    signingAlgorithm: issuer?.algorithm ?? algorithm,
    publicKey: keys.publicKey,
    signingKey: (issuer?.keys ?? keys).privateKey,
    extensions,
  });
  const key = Buffer.from(await crypto.subtle.exportKey('pkcs8', keys.privateKey));
  const keyPem = String(
    createPrivateKey({ key, format: 'der', type: 'pkcs8' }).export({ format: 'pem', type: 'pkcs8' }),
  );
  return { certificate, keys, algorithm, pem: `${certificate.toString('pem')}\n`, keyPem };
}

export function makeAuthority(
  name: string,
  issuer?: Issued,
  terms: Terms & { pathLength?: number; more?: x509.Extension[] } = {},
) {
  return issue(issuer, {
    subject: `C=US, O=Test PKI, CN=${name}`,
    extensions: [
      new x509.BasicConstraintsExtension(true, terms.pathLength, true),
      new x509.KeyUsagesExtension(x509.KeyUsageFlags.keyCertSign | x509.KeyUsageFlags.cRLSign, true),
      ...(terms.more ?? []),
    ],
    ...terms,
  });
}

/** subjectDirectoryAttributes, written out in DER so that the test does not share the reader's schema. */
function citizenshipExtension(countries: string[]) {
  const attributes = countries
    .map((code) => `301006082b0601050507090431041302${Buffer.from(code).toString('hex')}`)
    .join('');
  const length = (attributes.length / 2).toString(16).padStart(2, '0');
  return new x509.Extension('2.5.29.9', false, Buffer.from(`30${length}${attributes}`, 'hex'));
}

export interface CardTerms extends Terms {
  citizenship?: string[];
  purposes?: string[];
  keyUsage?: x509.KeyUsageFlags;
}

export function makeCard(issuer: Issued | undefined, terms: CardTerms = {}) {
  const { citizenship = ['US'], purposes = [x509.ExtendedKeyUsage.clientAuth], extensions = [] } = terms;
  return issue(issuer, {
    subject: ZOE_SUBJECT,
    ...terms,
    extensions: [
      new x509.KeyUsagesExtension(terms.keyUsage ?? x509.KeyUsageFlags.digitalSignature, true),
      ...(purposes.length > 0 ? [new x509.ExtendedKeyUsageExtension(purposes)] : []),
      ...(citizenship.length > 0 ? [citizenshipExtension(citizenship)] : []),
      ...extensions,
    ],
  });
}

export function makeServerIdentity(issuer: Issued, address: string) {
  return issue(issuer, {
    subject: 'CN=Portal',
    extensions: [new x509.SubjectAlternativeNameExtension([{ type: 'ip', value: address }])],
  });
}

interface ListTerms {
  thisUpdate?: Date;
  nextUpdate?: Date;
  extensions?: x509.Extension[];
  /** Serial numbers to list beside those of `revoked`. */
  others?: string[];
  /** What each entry says besides its serial number. */
  entry?: Omit<x509.X509CrlEntryParams, 'serialNumber'>;
}

export async function makeRevocationList(
  authority: Issued,
  revoked: Issued[] = [],
  { others = [], entry, ...terms }: ListTerms = {},
) {
  const serialNumbers = [...others, ...revoked.map(({ certificate }) => certificate.serialNumber)];
  const list = await x509.X509CrlGenerator.create({
    issuer: authority.certificate.subjectName,
    thisUpdate: subDays(new Date(), 1),
    nextUpdate: addDays(new Date(), 7),
    signingAlgorithm: authority.algorithm,
    signingKey: authority.keys.privateKey,
    entries: serialNumbers.map((serialNumber) => ({ serialNumber, ...entry })),
    ...terms,
  });
  return `${x509.PemConverter.encode(list.rawData, 'X509 CRL')}\n`;
}

export const ROOT = await makeAuthority('Test Root');
export const ISSUER = await makeAuthority('Test ID CA-1', ROOT);

export function expiredCard() {
  return makeCard(ISSUER, { notAfter: subDays(new Date(), 1) });
}

/** The same subject from an authority with the same name. Only the key differs. */
export async function impostorCard() {
  return makeCard(await makeAuthority('Test ID CA-1'));
}
