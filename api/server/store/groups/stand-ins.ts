import { type Insertable, type Selectable, sql, type SqlBool, type Expression } from 'kysely';
import { fullName } from '#model/accounts/person-fields.ts';
import { type Day, dayOf } from '#model/days.ts';
import type { Today } from '#server/store/access/account-end.ts';
import { isStanding, standsInNow } from '#server/store/access/stand-ins.ts';
import { prepared } from '#server/store/db/prepared.ts';
import type { Db, Tables } from '#server/store/tables.ts';

interface Person {
  username: string;
  name: string;
  email: string;
}

export type StoredStandIn = Selectable<Tables['stand_ins']> & { person: Person; admin: Person };

type StandInFilter = Expression<SqlBool>;

const standing = (now: Date, condition: StandInFilter): StandInFilter =>
  sql`${condition} and ${isStanding(dayOf(now))}`;

export const STAND_INS = {
  withId: (id: number, now: Date): StandInFilter => standing(now, sql`stand_ins.id = ${id}`),
  inGroup: (groupId: string, now: Date): StandInFilter => standing(now, sql`stand_ins.group_id = ${groupId}`),
  ofPerson: (accountId: number, now: Date): StandInFilter =>
    standing(now, sql`stand_ins.account_id = ${accountId}`),
  standing: (today: Day): StandInFilter => isStanding(today),
  ended: (today: Today): StandInFilter => sql`not ${isStanding(today)}`,
  newlyBegun: (today: Day): StandInFilter => sql`is_announced = 0 and ${standsInNow(today)}`,
};

export async function readStandIns(db: Db, filter: StandInFilter): Promise<StoredStandIn[]> {
  const rows = await db
    .selectFrom('stand_ins')
    .innerJoin('accounts as named', 'named.id', 'stand_ins.account_id')
    .innerJoin('accounts as namer', 'namer.id', 'stand_ins.admin_id')
    .selectAll('stand_ins')
    .select(['named.username', 'named.email', 'named.first_name', 'named.last_name'])
    .select(['namer.username as admin_username', 'namer.email as admin_email'])
    .select(['namer.first_name as admin_first_name', 'namer.last_name as admin_last_name'])
    .where(filter)
    .orderBy('stand_ins.starts_on')
    .orderBy('stand_ins.id')
    .execute();
  return rows.map((row) => ({
    ...row,
    person: { username: row.username, email: row.email, name: fullName(row) },
    admin: {
      username: row.admin_username,
      email: row.admin_email,
      name: fullName({ first_name: row.admin_first_name, last_name: row.admin_last_name }),
    },
  }));
}

const anyEnded = prepared<{ today: Day }>((db, blank) =>
  db
    .selectFrom('stand_ins')
    .select('id')
    .where(STAND_INS.ended(blank('today')))
    .limit(1),
);

export async function hasEndedStandIns(db: Db, today: Day): Promise<boolean> {
  return (await anyEnded(db, { today })).length > 0;
}

export async function insertStandIn(db: Db, standIn: Insertable<Tables['stand_ins']>): Promise<number> {
  return (await db.insertInto('stand_ins').values(standIn).returning('id').executeTakeFirstOrThrow()).id;
}

export async function markStandInAnnounced(db: Db, id: number): Promise<void> {
  await db.updateTable('stand_ins').set({ is_announced: 1 }).where('id', '=', id).execute();
}

export async function deleteStandIn(db: Db, id: number): Promise<void> {
  await db.deleteFrom('stand_ins').where('id', '=', id).execute();
}
