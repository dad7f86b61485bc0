import { AsnConvert } from '@peculiar/asn1-schema';
import * as asn from '@peculiar/asn1-x509';
import * as x509 from '#server/adapters/x509/library.ts';
import { type Issued, makeAuthority, makeCard } from './pki.ts';

const extension = (id: string, value: object, critical = true) =>
  new x509.Extension(id, critical, AsnConvert.serialize(value));
const count = (value?: number) => (value === undefined ? undefined : new Uint8Array([value]).buffer);

const dn = (name: string) => ({
  directoryName: AsnConvert.parse(new x509.Name(name).toArrayBuffer(), asn.Name),
});
const mail = (rfc822Name: string) => ({ rfc822Name });
const dns = (dNSName: string) => ({ dNSName });
const uri = (uniformResourceIdentifier: string) => ({ uniformResourceIdentifier });
const UPN = {
  otherName: new asn.OtherName({
    typeId: '1.3.6.1.4.1.311.20.2.3',
    value: new Uint8Array([0x0c, 5, ...Buffer.from('1@mil')]).buffer,
  }),
};

type Names = Partial<asn.GeneralName>[];
const subtrees = (names: Names) =>
  new asn.GeneralSubtrees(names.map((name) => new asn.GeneralSubtree({ base: new asn.GeneralName(name) })));
const permits = (...names: Names) =>
  extension(asn.id_ce_nameConstraints, new asn.NameConstraints({ permittedSubtrees: subtrees(names) }));
const excludes = (...names: Names) =>
  extension(asn.id_ce_nameConstraints, new asn.NameConstraints({ excludedSubtrees: subtrees(names) }));
const named = (...names: Names) =>
  extension(
    asn.id_ce_subjectAltName,
    new asn.SubjectAlternativeName(names.map((name) => new asn.GeneralName(name))),
    false,
  );

const [A, B, ANY] = ['2.16.840.1.101.2.1.11.42', '2.16.840.1.101.3.2.1.3.13', '2.5.29.32.0'];
const under = (...policies: string[]) => new x509.CertificatePolicyExtension(policies);
const constrains = (
  { policyAfter, noMappingAfter }: { policyAfter?: number; noMappingAfter?: number },
  critical = true,
) =>
  extension(
    asn.id_ce_policyConstraints,
    new asn.PolicyConstraints({
      requireExplicitPolicy: count(policyAfter),
      inhibitPolicyMapping: count(noMappingAfter),
    }),
    critical,
  );
const NEEDS_POLICY = constrains({ policyAfter: 0 });
const noAnyAfter = (skipped: number) =>
  extension(asn.id_ce_inhibitAnyPolicy, new asn.InhibitAnyPolicy(count(skipped)));
const maps = (issuerDomainPolicy: string, subjectDomainPolicy: string) =>
  extension(
    asn.id_ce_policyMappings,
    new asn.PolicyMappings([
      Object.assign(new asn.PolicyMapping(), { issuerDomainPolicy, subjectDomainPolicy }),
    ]),
  );

const DOD = dn('C=US, O=U.S. Government, OU=DoD');
const AUTHORITIES = dn('C=US, O=Test PKI');
const [NAME, POLICY] = ['a name that its issuer may not', 'not issued under a policy'];

/** What the chain is, the extensions of each certificate from the root to the card, and the refusal if there is one. */
export const CONSTRAINED_CHAINS: [string, x509.Extension[][], string?][] = [
  [
    "DoD's layout",
    [[], [under(A, B), constrains({ policyAfter: 0 }, false)], [under(A, B), named(UPN, uri('urn:uuid:1'))]],
  ],
  [
    "DoD's layout beneath a cross-certificate",
    [
      [],
      [under(B), maps(B, A), NEEDS_POLICY, noAnyAfter(0), permits(DOD, AUTHORITIES)],
      [under(A), NEEDS_POLICY],
      [under(A), named(UPN)],
    ],
  ],
  ['a permitted subject in another case', [[], [permits(dn('C=US, O=u.s.  GOVERNMENT'))], []]],
  ['a subject that is not permitted', [[], [permits(dn('C=US, O=Other'))], []], NAME],
  ['a subject that has the permitted name in its middle', [[], [permits(dn('OU=DoD, OU=PKI'))], []], NAME],
  ['an excluded subject', [[], [excludes(DOD)], []], NAME],
  ['a subject that the root excludes', [[excludes(DOD)], [], []], NAME],
  ['an intermediate that is not permitted', [[], [permits(DOD)], [], []], NAME],
  ['a subject that only the lower authority permits', [[], [permits(AUTHORITIES)], [permits(DOD)], []], NAME],
  ['a second directory name that is not permitted', [[], [permits(DOD)], [named(dn('C=US, O=Other'))]], NAME],
  [
    'permitted addresses',
    [[], [permits(mail('.mil'), mail('example.org'))], [named(mail('a@navy.MIL'), mail('a@example.org'))]],
  ],
  [
    'one address of two that is not permitted',
    [[], [permits(mail('example.org'))], [named(mail('a@example.org'), mail('a@x.example.org'))]],
    NAME,
  ],
  ['an excluded mailbox', [[], [excludes(mail('a@example.org'))], [named(mail('a@example.org'))]], NAME],
  ['a limit on a form of name that the card lacks', [[], [permits(mail('example.org'))], [named(UPN)]]],
  ['a permitted host', [[], [permits(dns('example.org'))], [named(dns('a.example.org'))]]],
  [
    'a host that only ends like a permitted one',
    [[], [permits(dns('example.org'))], [named(dns('badexample.org'))]],
    NAME,
  ],
  ['a permitted URI', [[], [permits(uri('.example.org'))], [named(uri('https://a.example.org:8/x'))]]],
  ['an excluded URI', [[], [excludes(uri('example.org'))], [named(uri('ftp://example.org/x'))]], NAME],
  ['a limit on a form of name that is not evaluated', [[], [excludes(UPN)], [named(UPN)]], NAME],
  ['policies that differ, where none is required', [[], [under(A)], [under(B)]]],
  ['policies that differ', [[], [under(A), NEEDS_POLICY], [under(B)]], POLICY],
  ['a card with no policy', [[], [under(A), NEEDS_POLICY], []], POLICY],
  ['an authority with no policy', [[], [], [under(A), NEEDS_POLICY], [under(A)]], POLICY],
  ['a policy that is required beyond the card', [[], [constrains({ policyAfter: 3 })], [], []]],
  ['a policy that is required at the card', [[], [constrains({ policyAfter: 2 })], [], []], POLICY],
  ['any policy', [[], [under(ANY), NEEDS_POLICY], [under(ANY)], [under(B)]]],
  [
    'any policy, just before it is inhibited',
    [[], [under(A), NEEDS_POLICY, noAnyAfter(1)], [under(ANY)], [under(A)]],
  ],
  [
    'any policy where it is inhibited',
    [[], [under(A), NEEDS_POLICY, noAnyAfter(0)], [under(ANY)], [under(A)]],
    POLICY,
  ],
  [
    'a policy by its name from before a mapping',
    [[], [under(A), maps(A, B), NEEDS_POLICY], [under(A)]],
    POLICY,
  ],
  [
    'a mapping just before it is inhibited',
    [[], [under(A), constrains({ policyAfter: 0, noMappingAfter: 1 })], [under(A), maps(A, B)], [under(B)]],
  ],
  [
    'a mapping where it is inhibited',
    [[], [under(A), constrains({ policyAfter: 0, noMappingAfter: 0 })], [under(A), maps(A, B)], [under(B)]],
    POLICY,
  ],
  ['a mapping from any policy', [[], [under(ANY), maps(ANY, B)], [under(B)]], POLICY],
  [
    'an unknown critical extension in an authority',
    [[], [new x509.Extension('1.2.3.4', true, new Uint8Array([5, 0]))], []],
    'issuer has a critical extension',
  ],
];

export async function makeChain(extensions: x509.Extension[][]) {
  const authorities: Issued[] = [];
  for (const [level, more] of extensions.slice(0, -1).entries())
    authorities.push(await makeAuthority(`Level ${level}`, authorities.at(-1), { more }));
  return { authorities, card: await makeCard(authorities.at(-1), { extensions: extensions.at(-1) }) };
}
