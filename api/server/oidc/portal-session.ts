import { getUnixTime } from 'date-fns';
import { errors, type InteractionResults, type Provider, type Session } from 'oidc-provider';
import { AMR } from '#model/sign-in/methods.ts';
import { sign } from '#server/base/secrets.ts';
import type { Core } from '#server/core/change.ts';
import type { LiveSignIn } from '#server/store/sign-in/sign-ins.ts';
import { visitOf } from './visit.ts';

/** The provider's name for a sign-in. It says nothing of the cookie. */
export function sessionIdFor({ keys }: Core, signIn: LiveSignIn): string {
  return sign(keys.oidcCookies, signIn.cookie_hash);
}

export function loginOf({
  account,
  proved_by,
  proved_at,
}: LiveSignIn): NonNullable<InteractionResults['login']> {
  return { accountId: account.public_id, amr: AMR[proved_by], ts: getUnixTime(proved_at) };
}

/**
 * The provider would keep a session of its own, by a cookie of its own. Here it is made from the portal's
 * sign-in at each call instead, so it can neither outlive that sign-in nor belong to someone else.
 */
export function followPortalSignIn(provider: Provider, core: Core): void {
  const { Session } = provider;
  const byOwnCookie = Session.get.bind(Session);
  Session.get = async (ctx) => {
    const signIn = await visitOf(ctx).signIn();
    // What is stored never names an account, so this is a visitor's.
    const session = await byOwnCookie(ctx);
    if (!signIn) return session;
    const uid = sessionIdFor(core, signIn);
    // A form that was shown to someone else is not this person's to send.
    if (session.uid !== uid) session.state = undefined;
    session.uid = uid;
    const { accountId, amr, ts } = loginOf(signIn);
    session.loginAccount({ accountId, amr, loginTs: ts });
    return session;
  };
  // After a form that came without its cookie, the provider tries to keep a session that it never saved.
  // oxlint-disable-next-line typescript/unbound-method -- It is called with its `this` below.
  const { persist } = Session.prototype;
  Session.prototype.persist = function (this: Session) {
    return this.exp ? persist.call(this) : Promise.reject(new errors.SessionNotFound('no session cookie'));
  };
}
