import cookie from '@fastify/cookie';
import { addHours, addMinutes } from 'date-fns';
import { fastify } from 'fastify';
import type { AuditAction } from '#model/audit/events.ts';
import { hashSecret, randomSecret } from '#server/base/secrets.ts';
import { insertAccountUpdate, stampAuthenticated } from '#server/store/accounts/accounts.ts';
import { appendToAuditLog, type ChainHead, HEAD_COLUMNS } from '#server/store/audit/audit-log.ts';
import { exclusively } from '#server/store/db/exclusively.ts';
import { prepared } from '#server/store/db/prepared.ts';
import { deleteSubscription, insertSubscription } from '#server/store/services/subscriptions.ts';
import { insertSignIn } from '#server/store/sign-in/sign-ins.ts';
import { countHit } from '#server/store/site/throttles.ts';
import type { Db } from '#server/store/tables.ts';
import { LOOPBACK } from '#test/support/loopback.ts';

/** Not the action of either call, so that the server's own records can still be counted. */
const ACTION: AuditAction = 'sign-in.ended';

/** One query finds both the caller and the head of the audit chain. */
type Caller = ChainHead & { id: number; username: string };

const byCookie = prepared<{ hash: string }, Caller>((db, blank) =>
  db
    .selectFrom('sign_ins')
    .innerJoin('accounts', 'accounts.id', 'sign_ins.account_id')
    .select(['id', 'username', ...HEAD_COLUMNS])
    .where('cookie_hash', '=', blank('hash')),
);
const byToken = prepared<{ username: string; hash: string }, Caller>((db, blank) =>
  db
    .selectFrom('accounts')
    .innerJoin('authentication_tokens', 'account_id', 'accounts.id')
    .select(['accounts.id', 'username', ...HEAD_COLUMNS])
    .where('username', '=', blank('username'))
    .where('token_hash', '=', blank('hash')),
);

async function record(tx: Db, { username, ...head }: Caller, now: Date) {
  const about = { actor: username, subject: username, group_id: null, source: LOOPBACK };
  const records = [{ ...about, recorded_at: now.toISOString(), action: ACTION, details: '{}' }];
  await appendToAuditLog(tx, 'a key that is only for the benchmark', records, head);
}

async function subscribe(tx: Db, sentCookie: string, { service, subscribed }) {
  const now = new Date();
  const caller = await byCookie.one(tx, { hash: hashSecret(sentCookie) });
  const { id, username } = caller;
  await (subscribed ? insertSubscription : deleteSubscription)(tx, id, service);
  const entry = { author: username, comment: 'Subscribed.', account_status: 'active' } as const;
  await insertAccountUpdate(tx, { ...entry, account_id: id, created_at: now.toISOString() });
  await record(tx, caller, now);
}

async function signInWithToken(tx: Db, source: string, { id: username, token }) {
  const now = new Date();
  await countHit(tx, `bare:${source}`, now, addMinutes(now, 10), 'fixed');
  const account = await byToken.one(tx, { username, hash: hashSecret(token) });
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
  await record(tx, account, now);
}

/** The server's two small writes, in one turn each: one read, the rows that they must leave, and none of its rules. */
export async function startBareWrites(db: Db) {
  const app = fastify();
  await app.register(cookie);
  app.put('/accounts/rest/subscriptions/:username', async ({ cookies, body }) => {
    await exclusively(db, (tx) => subscribe(tx, cookies.gatehouse ?? '', body));
    return { ok: true };
  });
  app.post('/accounts/rest/sessions', async ({ headers, body }) => {
    await exclusively(db, (tx) => signInWithToken(tx, String(headers['x-forwarded-for']), body));
    return { ok: true };
  });
  return app.listen({ host: LOOPBACK, port: 0 });
}
