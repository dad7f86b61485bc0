import type { revocationMap } from '#map/revocation.ts';
import { forbidden, Refusal } from '#server/base/refusal.ts';
import { groupsAdministeredBy } from '#server/changes/groups/administered-groups.ts';
import { revokeToken } from '#server/changes/services/access-tokens.ts';
import { revokeAllTokens } from '#server/changes/services/outliving-tokens.ts';
import type { Reader } from '#server/core/change.ts';
import { type Handlers, OK } from '#server/handlers/handler.ts';
import { held } from '#server/handlers/services/built-in-issuer.ts';
import { idOf, liveSignInsOf, presentSignIn, revokeSignIns } from '#server/handlers/sign-in/live-sign-ins.ts';
import { tokensRevokedMail } from '#server/mail/services.ts';
import { mayRevokeFrom } from '#server/policy/accounts.ts';
import type { Actor } from '#server/policy/actor.ts';
import type { AccountRow } from '#server/store/accounts/accounts.ts';
import { rolesOf } from '#server/store/accounts/roles.ts';
import { liveTokensOf } from '#server/store/services/access-tokens.ts';
import { markServiceSessionsEnding } from '#server/store/services/service-sessions.ts';
import type { Db, Tables } from '#server/store/tables.ts';
import { namedAccount } from './named-account.ts';

async function mayRevoke(db: Db, actor: Actor, account: AccountRow): Promise<boolean> {
  return mayRevokeFrom(actor, await rolesOf(db, account.id));
}

async function accountToRevokeFrom(db: Db, actor: Actor, username: string): Promise<AccountRow> {
  const account = await namedAccount(db, username);
  if (await mayRevoke(db, actor, account)) return account;
  throw forbidden('Only a site admin can revoke the tokens and sign-ins of a member of staff.');
}

async function signInsOfAccount(reader: Reader, { id }: AccountRow): Promise<Tables['sign_ins'][]> {
  const adminOf = await groupsAdministeredBy(reader, id);
  return liveSignInsOf(reader, { id, roles: await rolesOf(reader.db, id), adminOf });
}

export const revocationHandlers: Handlers<typeof revocationMap> = {
  async listAccountTokens({ db, now, actor, input }) {
    const account = await namedAccount(db, input.username);
    const tokens = await liveTokensOf(db, account.id, now);
    return {
      rows: tokens.map((token) => ({ ...held(token), id: String(token.id), kind: token.kind })),
      may_revoke: await mayRevoke(db, actor, account),
    };
  },

  revokeAccountToken: ({ input: { username, id }, change: open }) =>
    open(async (change, { actor }) => {
      const account = await accountToRevokeFrom(change.db, actor, username);
      const why = `by ${actor.name}`;
      if (id === 'all') {
        await revokeAllTokens(change, account, why);
        return OK;
      }
      const live = await liveTokensOf(change.db, account.id, change.now);
      const token = live.find((each) => String(each.id) === id);
      if (!token) throw new Refusal(404, 'This token has already been revoked, or has expired.');
      await revokeToken(change, account, token);
      change.notify(account.email, tokensRevokedMail([token], why));
      return OK;
    }),

  async listAccountSignIns(call) {
    const { db, actor, input, browser } = call;
    const account = await namedAccount(db, input.username);
    return {
      rows: (await signInsOfAccount(call, account)).map((signIn) => presentSignIn(signIn, browser.cookie)),
      may_revoke: await mayRevoke(db, actor, account),
    };
  },

  endAccountSignIn: ({ input: { username, id }, change: open }) =>
    open(async (change, { actor }) => {
      const account = await accountToRevokeFrom(change.db, actor, username);
      const live = await signInsOfAccount(change, account);
      const ending = live.filter((signIn) => id === 'all' || idOf(signIn) === id);
      if (id !== 'all' && ending.length === 0) throw new Refusal(404, 'This sign-in has already ended.');
      await revokeSignIns(change, account.username, ending);
      // A service's session outlasts a sign-in that has lapsed.
      if (id === 'all') await markServiceSessionsEnding(change.db, { account_id: account.id });
      return OK;
    }),
};
