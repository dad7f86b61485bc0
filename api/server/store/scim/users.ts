import { type Expression, sql, type SqlBool } from 'kysely';
import { emailKey } from '#model/accounts/person-fields.ts';
import { dayOf } from '#model/days.ts';
import { inPacedBatches } from '#server/base/batches.ts';
import { isActiveRow } from '#server/store/access/account-end.ts';
import type { AccountRow } from '#server/store/accounts/accounts.ts';
import { longCount } from '#server/store/db/long-read.ts';
import { fold } from '#server/store/db/search.ts';
import type { Db, Tables } from '#server/store/tables.ts';
import { asKey, type Condition, type Field, field, meets, type Range, readMeeting } from './conditions.ts';

export type FeedNames = Pick<Tables['scim_users'], 'user_name' | 'external_id'>;
export type UserRow = AccountRow & FeedNames;

/** Service accounts are no feed's business, so SCIM neither shows nor changes them. */
export const isPerson = sql<SqlBool>`accounts.kind = 'person'`;

// A literal, because a partial index is not used for a parameter.
const isOpen = sql<SqlBool>`accounts.status <> 'closed'`;

export const userNameKey = (userName: string): string => userName.toLowerCase();

/** Until a feed has named an account, it answers to its username and to its address. That is how a feed finds it. */
function answersTo(userName: string): Expression<SqlBool> {
  const key = userNameKey(userName);
  const unnamed = (column: string): Expression<number> => sql`(
    select id from accounts where ${sql.ref(column)} = ${key} and ${isOpen}
      and (select user_name from scim_users where account_id = accounts.id) is null)`;
  return sql`accounts.id = coalesce(
    (select account_id from scim_users where user_name_key = ${key}), ${unnamed('username')}, ${unnamed('email_key')})`;
}

const shownUserName = field('string', sql`coalesce(user_name_key, username)`, userNameKey);
const address = asKey(field('string', sql`email_key`, emailKey));

export const USER_FIELDS = {
  id: asKey(field('string', sql`public_id`)),
  externalId: asKey(field('string', sql`external_id`)),
  userName: {
    ...asKey(shownUserName),
    compare: (comparison, value) =>
      comparison === 'eq' ? answersTo(value) : shownUserName.compare(comparison, value),
  },
  'name.givenName': field('string', sql`first_name_key`, fold),
  'name.familyName': field('string', sql`last_name_key`, fold),
  displayName: field('string', sql`(first_name_key || ' ' || last_name_key)`, fold),
  emails: address,
  'emails.value': address,
  'emails.type': field('string', sql`'work'`, fold),
  'emails.primary': field('boolean', sql`'true'`),
  'meta.created': field('dateTime', sql`created_at`),
  'meta.lastModified': field('dateTime', sql`updated_at`),
} satisfies Record<string, Field>;

/** With `active`, which depends on the day. */
export function userFieldsAt(now: Date): Record<string, Field> {
  const isActive = sql`(case when ${isActiveRow(dayOf(now))} then 'true' else 'false' end)`;
  return { ...USER_FIELDS, active: field('boolean', isActive) };
}

const isUserWho = (condition: Condition | undefined): Expression<SqlBool> =>
  sql`${isOpen} and ${isPerson} and ${meets(condition)}`;

export function listUsers(
  db: Db,
  condition: Condition | undefined,
  { offset, limit }: Range,
): Promise<UserRow[]> {
  const page = db
    .selectFrom('accounts')
    .leftJoin('scim_users', 'scim_users.account_id', 'accounts.id')
    .where(isUserWho(condition))
    .selectAll('accounts')
    .select(['user_name', 'external_id'])
    .orderBy('accounts.id')
    .offset(offset)
    .limit(limit);
  return readMeeting(db, condition, page);
}

export function countUsers(db: Db, condition: Condition | undefined): Promise<number> {
  const all = db
    .selectFrom('accounts')
    .leftJoin('scim_users', 'scim_users.account_id', 'accounts.id')
    .where(isUserWho(condition));
  return longCount(db, all);
}

export async function findUser(
  db: Db,
  by: 'id' | 'userName' | 'externalId',
  value: string,
): Promise<UserRow | undefined> {
  return (await listUsers(db, { op: 'eq', field: USER_FIELDS[by], value }, { offset: 0, limit: 1 }))[0];
}

/** Closed accounts are among them. */
export async function peopleByPublicId(db: Db, publicIds: string[]): Promise<Map<string, AccountRow>> {
  const people = new Map<string, AccountRow>();
  for await (const batch of inPacedBatches(publicIds)) {
    const rows = await db
      .selectFrom('accounts')
      .selectAll()
      .where('public_id', 'in', batch)
      .where(isPerson)
      .execute();
    for (const row of rows) people.set(row.public_id, row);
  }
  return people;
}

export async function saveFeedNames(db: Db, accountId: number, names: FeedNames): Promise<void> {
  const columns = { ...names, user_name_key: names.user_name && userNameKey(names.user_name) };
  await db
    .insertInto('scim_users')
    .values({ account_id: accountId, ...columns })
    .onConflict((conflict) => conflict.column('account_id').doUpdateSet(columns))
    .execute();
}

export async function deleteFeedNames(db: Db, accountId: number): Promise<void> {
  await db.deleteFrom('scim_users').where('account_id', '=', accountId).execute();
}
