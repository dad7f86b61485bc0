import type { sessionsMap } from '#map/sessions.ts';
import { Refusal } from '#server/base/refusal.ts';
import { type Keys, randomSecret, sign } from '#server/base/secrets.ts';
import { endSignIn, startSignIn } from '#server/changes/sign-in.ts';
import { passChallenge } from './bot-challenge.ts';
import { type Browser, type Handlers, OK } from './handler.ts';
import { sessionFlags } from './session-flags.ts';
import { checkToken } from './sign-in-attempt.ts';
import { cannotVerify } from './unverifiable-methods.ts';

export function antiForgeryToken(keys: Keys, cookie: string): string {
  return sign(keys.antiForgery, cookie);
}

/** A visitor's cookie is a random value with no row behind it. */
function ensureCookie(browser: Browser): string {
  if (browser.cookie) return browser.cookie;
  const cookie = randomSecret();
  browser.setCookie(cookie);
  return cookie;
}

export const sessionsHandlers: Handlers<typeof sessionsMap> = {
  openHttpSession({ browser }) {
    ensureCookie(browser);
    return OK;
  },

  getAntiForgeryToken: ({ browser, keys }) => ({ ...OK, ok: antiForgeryToken(keys, ensureCookie(browser)) }),

  getSession: async ({ db, actor }) =>
    actor
      ? {
          username: actor.username,
          name: actor.name,
          permissions: [...actor.permissions, ...(await sessionFlags(db, actor))],
          is_group_admin: actor.adminOf.size > 0,
        }
      : { permissions: [] },

  async signInWithToken(call) {
    const { input, browser } = call;
    await passChallenge(call);
    const outcome = await call.change(async (change) => {
      const account = await checkToken(change, input);
      if (account instanceof Refusal) return account;
      const cookie = await startSignIn(change, account, {
        ...browser,
        agreementAccepted: input.agreementAccepted,
      });
      return { cookie, username: account.username };
    });
    if (outcome instanceof Refusal) throw outcome;
    browser.setCookie(outcome.cookie);
    return { ...OK, username: outcome.username };
  },

  signInWithCertificate({ site }) {
    throw cannotVerify(site, 'certificate');
  },

  signInWithSecurId({ site }) {
    throw cannotVerify(site, 'securid');
  },

  async signOut({ actor, browser, change: open }) {
    const { cookie } = browser;
    if (actor && cookie) await open((change) => endSignIn(change, actor.username, cookie));
    browser.setCookie(randomSecret());
    return OK;
  },
};
