import { type Expression, sql, type SqlBool } from 'kysely';
import { emailKey } from '#model/accounts/person-fields.ts';
import type { ApplicantBackground } from '#model/requests/queues.ts';
import type { AccountRow } from '#server/store/accounts/accounts.ts';
import { fold, matchesTerm } from '#server/store/db/search.ts';
import type { Db } from '#server/store/tables.ts';
import { hasKind, isDenied, type StoredRequest } from './requests.ts';

const MOST_SHOWN = 10;

/** Denied requests with the same address, username or name, newest first. */
export async function earlierDenials(
  db: Db,
  request: StoredRequest,
): Promise<ApplicantBackground['denials']> {
  const name = fold(request.first_name, request.last_name);
  const isSameKey = (other: { subject_key: string; username: string }): boolean =>
    other.subject_key === request.subject_key || other.username === request.username;
  const candidates = await db
    .selectFrom('requests')
    .select(['id', 'subject_key', 'username', 'email', 'first_name', 'last_name', 'adjudicator'])
    .select((eb) => {
      const denial = eb
        .selectFrom('request_updates')
        .whereRef('request_id', '=', 'requests.id')
        .where('event', '=', 'deny')
        .orderBy('id', 'desc')
        .limit(1);
      return [denial.select('comment').as('comment'), denial.select('created_at').as('denied')];
    })
    .where(isDenied)
    .where(hasKind('new'))
    .where('id', '<>', request.id)
    .where((eb) =>
      eb.or([
        eb('subject_key', '=', request.subject_key),
        eb('username', '=', request.username),
        matchesTerm('search_text', name),
      ]),
    )
    .orderBy('id', 'desc')
    .execute();
  return candidates
    .filter((other) => isSameKey(other) || fold(other.first_name, other.last_name) === name)
    .slice(0, MOST_SHOWN)
    .map((other) => ({ ...other, comment: other.comment ?? '', denied: other.denied ?? request.created_at }));
}

/** As a range, which an index serves on both databases. */
function startsWith(column: string, prefix: string): Expression<SqlBool> {
  return sql`${sql.ref(column)} >= ${prefix} and ${sql.ref(column)} < ${`${prefix}\u{10FFFF}`}`;
}

/** The strongest likeness first. */
function likenesses({
  email,
  first_name,
  last_name,
  username,
}: StoredRequest): Record<string, Expression<SqlBool>> {
  const [initial = ''] = fold(first_name);
  const stem = username.replace(/\d+$/, '');
  return {
    'Same address': sql`email_key = ${emailKey(email)} and status <> 'closed'`,
    'Had this address': sql`email_key = ${emailKey(email)} and status = 'closed'`,
    'Same name': sql`sort_name = ${fold(last_name, '', first_name)}`,
    'Same last name and initial': startsWith('sort_name', fold(last_name, '', initial)),
    // The colon follows the digits.
    'Same username but for a number': sql`(username = ${stem} or (username >= ${`${stem}0`} and username < ${`${stem}:`}))`,
  };
}

export async function similarAccounts(
  db: Db,
  request: StoredRequest,
): Promise<{ account: AccountRow; likeness: string }[]> {
  const found = new Map<number, { account: AccountRow; likeness: string }>();
  for (const [likeness, condition] of Object.entries(likenesses(request))) {
    for (const account of await db
      .selectFrom('accounts')
      .selectAll()
      .where(condition)
      .limit(MOST_SHOWN)
      .execute()) {
      if (account.id !== request.account_id && !found.has(account.id))
        found.set(account.id, { account, likeness });
    }
  }
  return [...found.values()].slice(0, MOST_SHOWN);
}
