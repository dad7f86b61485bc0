import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { detailsOf } from '#server/adapters/x509/details.ts';
import { bindCertificate } from '#server/changes/sign-in/change-method.ts';
import { runChange } from '#server/core/change.ts';
import { accountById } from '#server/store/accounts/accounts.ts';
import type { Caller } from '#test/support/caller.ts';
import { type Issued, ISSUER, makeCard, ROOT } from '#test/support/doubles/pki.ts';
import { LOOPBACK } from '#test/support/loopback.ts';
import { addAccount, type Persona } from '#test/support/personas.ts';
import { type Site, temporaryFolder } from '#test/support/site.ts';

export function fileWith(content: string | Uint8Array) {
  const file = join(temporaryFolder(), 'test.pem');
  writeFileSync(file, content);
  return file;
}

/** A site with all three methods, whose test callers count as the proxy that asks for cards. */
export function cardSettings(overrides: Record<string, string> = {}) {
  return {
    AUTH_METHODS: 'token,certificate,securid',
    CERT_CA_FILE: fileWith(ROOT.pem + ISSUER.pem),
    CERT_PROXIES: LOOPBACK,
    ...overrides,
  };
}

/** What the proxy adds after a handshake with this card. */
export function showing(card: Pick<Issued, 'pem'>, verdict = 'SUCCESS') {
  return { headers: { 'x-client-verify': verdict, 'x-client-cert': encodeURIComponent(card.pem) } };
}

/** From now on, the caller shows this card with every call. */
export function holding(caller: Caller, card: Issued) {
  const raw = caller.raw.bind(caller);
  caller.raw = (request) => raw({ ...request, headers: { ...request.headers, ...showing(card).headers } });
  return caller;
}

export function signInWithCard(site: Site, card: Pick<Issued, 'pem'>, caller = site.visitor()) {
  return caller.post('/cert/sessions', {}, showing(card));
}

/** Makes the account directly, bound to the card whether or not the site would accept it. */
export async function addCardHolder(site: Site, persona: Persona, given?: Issued) {
  const card = given ?? (await makeCard(ISSUER));
  const account = await addAccount(site, { ...persona, authenticationType: 'certificate' });
  await runChange(site.core, { actor: null, source: 'test' }, async (change) =>
    bindCertificate(change, await accountById(change.db, account.id), detailsOf(card.certificate)),
  );
  return { ...account, card };
}

export async function signedInWithCard(site: Site, persona: Persona, card?: Issued) {
  const account = await addCardHolder(site, persona, card);
  const caller = site.visitor();
  const { status, text } = await signInWithCard(site, account.card, caller);
  if (status !== 200) throw new Error(`${account.username} could not sign in: ${text}`);
  return Object.assign(caller, { account });
}
