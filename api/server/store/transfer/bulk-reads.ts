import { sql } from 'kysely';
import { dayOf } from '#model/days.ts';
import type { End } from '#model/groups/membership-end.ts';
import { inBatches } from '#server/base/batches.ts';
import { membershipsInForce } from '#server/store/access/groups.ts';
import { isInForce } from '#server/store/access/in-force.ts';
import type { AccountRow } from '#server/store/accounts/accounts.ts';
import { groupRows, type StoredGroup, storedGroup } from '#server/store/groups/groups.ts';
import { readEnds } from '#server/store/groups/membership-ends.ts';
import {
  type HeldMembership,
  type MembershipFilter,
  type MembershipKey,
  SELECT,
} from '#server/store/groups/memberships.ts';
import type { Db, Moment } from '#server/store/tables.ts';

// The files hold people. A service account means nothing without its keys, which no file carries.
const isOfPerson = sql`memberships.account_id not in (select id from accounts where kind = 'service')`;

async function lookUp<Key, Row>(keys: Key[], read: (batch: Key[]) => Promise<Row[]>): Promise<Row[]> {
  const rows: Row[] = [];
  for (const batch of inBatches([...new Set(keys)])) rows.push(...(await read(batch)));
  return rows;
}

export async function accountsByUsername(db: Db, usernames: string[]): Promise<Map<string, AccountRow>> {
  const rows = await lookUp(usernames, (batch) =>
    db.selectFrom('accounts').selectAll().where('username', 'in', batch).execute(),
  );
  return new Map(rows.map((row) => [row.username, row]));
}

/** By id in lower case. */
export async function groupsByKey(db: Db, idKeys: string[]): Promise<Map<string, StoredGroup>> {
  const groups = await lookUp(idKeys, async (batch) =>
    (await groupRows(db).where('id_key', 'in', batch).execute()).map(storedGroup),
  );
  return new Map(groups.map((group) => [group.id.toLowerCase(), group]));
}

export type DatedMembership = HeldMembership & { end: End };

async function readDated(moment: Moment, selection: MembershipFilter): Promise<DatedMembership[]> {
  const ends = new Map(
    (await readEnds(moment.db, selection)).map((row) => [`${row.group_id}:${row.account_id}`, row.ends_on]),
  );
  const held = await membershipsInForce(moment, selection);
  return held.map((each) => ({ ...each, end: ends.get(`${each.groupId}:${each.account.id}`) ?? null }));
}

export function membershipsAmong(moment: Moment, keys: MembershipKey[]): Promise<DatedMembership[]> {
  return lookUp(keys, (batch) => readDated(moment, SELECT.withKeys(batch)));
}

export function adminMembershipsIn(moment: Moment, groupIds: string[]): Promise<HeldMembership[]> {
  return lookUp(groupIds, (batch) =>
    membershipsInForce(
      moment,
      sql`memberships.role = 'admin' and ${isOfPerson} and memberships.group_id in (${sql.join(batch)})`,
    ),
  );
}

export function accountsAfter(db: Db, id: number, limit: number): Promise<AccountRow[]> {
  return db
    .selectFrom('accounts')
    .selectAll()
    .where('id', '>', id)
    .where('kind', '=', 'person')
    .where('erased_at', 'is', null)
    .orderBy('id')
    .limit(limit)
    .execute();
}

/** An archived group is left out, or importing the file elsewhere would bring it to life. */
export async function groupsAfter(db: Db, id: string, limit: number): Promise<StoredGroup[]> {
  const query = groupRows(db)
    .where('id', '>', id)
    .where('archived_at', 'is', null)
    .orderBy('id')
    .limit(limit);
  return (await query.execute()).map(storedGroup);
}

export function membershipsAfter(
  moment: Moment,
  after: MembershipKey,
  limit: number,
): Promise<DatedMembership[]> {
  return readDated(
    moment,
    sql`(memberships.group_id, memberships.account_id) in (
      select group_id, account_id from memberships
      where (group_id, account_id) > (${after.groupId}, ${after.accountId}) and ${isInForce(dayOf(moment.now))}
        and ${isOfPerson}
      order by group_id, account_id limit ${limit})`,
  );
}
