import cookie from '@fastify/cookie';
import { addHours, addMinutes } from 'date-fns';
import { fastify } from 'fastify';
import type { AuditAction } from '#model/audit/events.ts';
import { hashSecret, randomSecret } from '#server/base/secrets.ts';
import {
  findAccountByUsername,
  insertAccountUpdate,
  stampAuthenticated,
} from '#server/store/accounts/accounts.ts';
import { appendToAuditLog } from '#server/store/audit/audit-log.ts';
import { exclusively } from '#server/store/db/exclusively.ts';
import { deleteSubscription, insertSubscription } from '#server/store/services/subscriptions.ts';
import { findAuthenticationToken } from '#server/store/sign-in/authentication-tokens.ts';
import { findLiveSignIn, insertSignIn } from '#server/store/sign-in/sign-ins.ts';
import { closingFacts } from '#server/store/site/closing-facts.ts';
import { countHit } from '#server/store/site/throttles.ts';
import type { Db } from '#server/store/tables.ts';
import { LOOPBACK } from '#test/support/loopback.ts';

/** Not the action of either call, so that the server's own records can still be counted. */
const ACTION: AuditAction = 'sign-in.ended';

async function record(tx: Db, username: string, now: Date) {
  const about = { actor: username, subject: username, group_id: null, source: LOOPBACK };
  const records = [{ ...about, recorded_at: now.toISOString(), action: ACTION, details: '{}' }];
  await appendToAuditLog(tx, 'a key that is only for the benchmark', records, await closingFacts(tx));
}

async function subscribe(tx: Db, sentCookie: string, { service, subscribed }) {
  const now = new Date();
  const signIn = await findLiveSignIn(tx, hashSecret(sentCookie), now);
  if (!signIn) throw new Error('No one is signed in.');
  const { id, username } = signIn.account;
  await (subscribed ? insertSubscription : deleteSubscription)(tx, id, service);
  const entry = { author: username, comment: 'Subscribed.', account_status: 'active' } as const;
  await insertAccountUpdate(tx, { ...entry, account_id: id, created_at: now.toISOString() });
  await record(tx, username, now);
}

async function signInWithToken(tx: Db, { id: username, token }) {
  const now = new Date();
  const account = await findAccountByUsername(tx, username);
  const stored = account && (await findAuthenticationToken(tx, account.id));
  if (!account || stored?.token_hash !== hashSecret(token)) throw new Error('The token is wrong.');
  await insertSignIn(tx, {
    cookie_hash: randomSecret(),
    account_id: account.id,
    source: LOOPBACK,
    proved_by: 'token',
    proved_at: now.toISOString(),
    created_at: now.toISOString(),
    last_seen_at: now.toISOString(),
    expires_at: addHours(now, 1).toISOString(),
  });
  await stampAuthenticated(tx, account.id, now);
  await record(tx, username, now);
}

/** The server's two small writes, with only the statements that they cannot do without, and none of its rules. */
export async function startBareWrites(db: Db) {
  const app = fastify();
  await app.register(cookie);
  app.put('/accounts/rest/subscriptions/:username', async ({ cookies, body }) => {
    await exclusively(db, (tx) => subscribe(tx, cookies.gatehouse ?? '', body));
    return { ok: true };
  });
  app.post('/accounts/rest/sessions', async ({ headers, body }) => {
    const [name, now] = [`bare:${String(headers['x-forwarded-for'])}`, new Date()];
    await countHit(db, name, now, addMinutes(now, 10), 'fixed');
    await exclusively(db, (tx) => signInWithToken(tx, body));
    return { ok: true };
  });
  return app.listen({ host: LOOPBACK, port: 0 });
}
