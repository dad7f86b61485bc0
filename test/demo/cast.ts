import { TOTP } from 'otpauth';
import type { CodePurpose } from '#model/sign-in/codes.ts';
import { createSiteAdmin } from '#server/changes/accounts/create-account.ts';
import { generateAuthenticationToken } from '#server/changes/sign-in/enrolment.ts';
import { runChange } from '#server/core/change.ts';
import type { Caller } from '#test/support/caller.ts';
import type { SoftPasskey } from '#test/support/doubles/passkey.ts';
import { type Issued, ISSUER, makeCard } from '#test/support/doubles/pki.ts';
import { codeIn } from '#test/support/mailbox.ts';
import { application } from '#test/support/personas.ts';
import { showing } from '#test/support/scenes/cards.ts';
import { addApp, addPasskey, signInWithPasskey } from '#test/support/scenes/factors.ts';
import type { DemoSite } from './demo-site.ts';
import { type DemoPerson, identityOf } from './people.ts';

export const DEMO_PIN = '24681357';

/** A refusal while the demo is filled is a fault in the demo, and must not pass unseen. */
export async function ok(call: ReturnType<Caller['post']>) {
  const { status, text, body } = await call;
  if (status !== 200) throw new Error(`The demo's call was refused: ${text}`);
  return body;
}

/** The demo's people with their credentials, who act only through the API. */
export class Cast {
  private readonly tokens = new Map<string, string>();
  private readonly cards = new Map<string, Issued>();
  private readonly authenticators = new Map<string, TOTP>();
  private readonly passkeys = new Map<string, SoftPasskey>();
  private readonly callers = new Map<string, Caller>();

  constructor(private readonly site: DemoSite) {}

  /** As `gatehouse admin create --print-token` does. */
  async found(person: DemoPerson) {
    const token = await runChange(this.site.core, { actor: null, source: 'command line' }, async (change) =>
      generateAuthenticationToken(
        change,
        await createSiteAdmin(change, identityOf(person), 'Site admin created for the demo.'),
      ),
    );
    this.tokens.set(person.username, token);
  }

  async apply(person: DemoPerson, details: Record<string, unknown> = {}) {
    const { username, method = 'token' } = person;
    const identity = identityOf(person);
    const sent = application({
      ...identity,
      authenticationType: method,
      sponsorEmail: 'sponsor@example.org',
      bindingId: 'a1b2c3d4e5f6',
      ...details,
    });
    if (method !== 'certificate') return ok(this.site.visitor().postSolved('/requests/new', sent));

    const name =
      `${identity.last_name}.${identity.first_name}.${1_000_000_001 + this.cards.size}`.toUpperCase();
    const card = await makeCard(ISSUER, { subject: `C=US, O=Demo Agency, OU=CONTRACTOR, CN=${name}` });
    this.cards.set(username, card);
    return ok(this.site.visitor().postSolved('/cert/requests/new', sent, showing(card)));
  }

  /** Follows the approval mail. */
  async enrol(person: DemoPerson) {
    const { username, method = 'token' } = person;
    if (method === 'certificate') return;
    const visitor = this.site.visitor();
    const bearer = codeIn(await this.site.lastMailTo(identityOf(person).email));
    if (method === 'token') {
      this.tokens.set(username, (await ok(visitor.post('/accounts/credentials/reset', {}, { bearer }))).ok);
      return;
    }
    const { seed } = await ok(visitor.post('/securid/enrolment', {}, { bearer }));
    const authenticator = new TOTP({ secret: seed, digits: 8 });
    this.authenticators.set(username, authenticator);
    await ok(
      visitor.post(
        '/securid/enrolment/confirm',
        { pin: DEMO_PIN, oneTimeCode: authenticator.generate() },
        { bearer },
      ),
    );
  }

  /** With an app, whose code the panel shows, and a passkey, which only the demo itself holds. */
  async turnOnSecondFactor(username: string, passkeyName = 'Work laptop') {
    const caller = await this.as(username);
    this.passkeys.set(username, await addPasskey(this.site, caller, { name: passkeyName, isSynced: true }));
    this.authenticators.set(username, new TOTP({ secret: (await addApp(this.site, caller)).seed }));
  }

  tokenOf(username: string) {
    return this.tokens.get(username);
  }

  cardOf(username: string) {
    return this.cards.get(username);
  }

  seedOf(username: string) {
    return this.authenticators.get(username)?.secret.base32;
  }

  codeOf(username: string, timestamp = Date.now()) {
    return this.authenticators.get(username)?.generate({ timestamp });
  }

  /** Signed in by their own method. A sign-in that is still good is used again. */
  async as(username: string) {
    const caller = this.callers.get(username) ?? this.site.visitor();
    this.callers.set(username, caller);
    if ((await caller.get('/sessions/current')).body.username === username) return caller;

    const card = this.cards.get(username);
    const passkey = this.passkeys.get(username);
    // The next code, as a code works once and the present one may have been used.
    const code = this.codeOf(username, Date.now() + 30_000);
    if (card) await ok(caller.post('/cert/sessions', {}, showing(card)));
    else if (passkey) await ok(signInWithPasskey(caller, passkey));
    else if (code)
      await ok(
        caller.postSolved('/securid/validate-securid-token', { id: username, token: DEMO_PIN + code }),
      );
    else await ok(caller.signIn(username, this.tokens.get(username) ?? ''));
    return caller;
  }

  /** The id of the newest open request of a kind. */
  async newest(decider: string, kind: string): Promise<number> {
    const { rows } = await ok((await this.as(decider)).get(`/requests/${kind}`));
    return rows.at(-1).id;
  }

  /** Takes a step on the newest open request of a kind. */
  async decide(decider: string, kind: string, step: string, comment = '') {
    const id = await this.newest(decider, kind);
    await ok((await this.as(decider)).post(`/requests/${kind}/${id}/${step}`, { comment }));
  }

  /** Asks for an emailed code, and reads it from the mail. */
  async mailedCode(email: string, purpose: CodePurpose) {
    await ok(this.site.visitor().postSolved('/mail/verifywithbotchallenge', { email, purpose }));
    return codeIn(await this.site.lastMailTo(email));
  }
}
