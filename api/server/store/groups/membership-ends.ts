import { sql, type SqlBool } from 'kysely';
import { type Day, dayOf } from '#model/days.ts';
import type { End } from '#model/groups/membership-end.ts';
import { hasEnded, isArchived, isInForce } from '#server/store/access/in-force.ts';
import { longRead } from '#server/store/db/long-read.ts';
import type { Db, Moment } from '#server/store/tables.ts';
import { SELECT, type MembershipFilter } from './memberships.ts';
import type { GroupTables } from './tables.ts';

export interface MembershipEnd {
  group_id: string;
  account_id: number;
  username: string;
  email: string;
  ends_on: End;
  end_notice: GroupTables['memberships']['end_notice'];
}

/** The soonest `limit` of the memberships whose end date is `day` or earlier, and that meet `condition`. */
function endingBy(day: Day, limit: number, condition: MembershipFilter): MembershipFilter {
  return sql`(memberships.group_id, memberships.account_id) in (
    select group_id, account_id from memberships where ends_on <= ${day} and ${condition}
    order by ends_on, group_id, account_id limit ${limit})`;
}

export const ENDING = {
  ended: (day: Day, limit: number): MembershipFilter => endingBy(day, limit, hasEnded(day)),
  /** Last admins who are past their date, and of whom the staff have not been told. */
  newlyKept: (day: Day, limit: number): MembershipFilter =>
    endingBy(day, limit, sql`not ${hasEnded(day)} and coalesce(end_notice, '') <> 'kept'`),
  unreminded: (day: Day, limit: number): MembershipFilter =>
    endingBy(day, limit, sql`end_notice is null and not ${isArchived('memberships.group_id')}`),
  laterThan: (among: MembershipFilter, day: Day): MembershipFilter =>
    sql`${among} and (memberships.ends_on is null or memberships.ends_on > ${day})`,
  /** One that has ended is left out, or a new date would bring it back. */
  on: (among: MembershipFilter, end: End, today: Day): MembershipFilter =>
    sql`${among} and coalesce(memberships.ends_on, '') = ${end ?? ''} and ${isInForce(today)}`,
};

export function readEnds(db: Db, selection: MembershipFilter): Promise<MembershipEnd[]> {
  return db
    .selectFrom('memberships')
    .innerJoin('accounts', 'accounts.id', 'memberships.account_id')
    .select(['group_id', 'account_id', 'username', 'email', 'memberships.ends_on', 'end_notice'])
    .where(selection)
    .orderBy('memberships.ends_on')
    .orderBy('account_id')
    .execute();
}

/** Soonest first. */
export function countByEnd(
  { db, now }: Moment,
  groupId: string,
): Promise<{ ends_on: End; members: number }[]> {
  const counts = db
    .selectFrom('memberships')
    .select(['ends_on', (eb) => eb.fn.countAll<number>().as('members')])
    .where('group_id', '=', groupId)
    .where(isInForce(dayOf(now)))
    .groupBy('ends_on')
    .orderBy(sql`ends_on nulls last`);
  return longRead(db, counts);
}

export async function endOfMembership(db: Db, accountId: number, groupId: string): Promise<End> {
  return (await readEnds(db, SELECT.personIn(accountId, groupId)))[0]?.ends_on ?? null;
}

export async function writeEnds(db: Db, selection: MembershipFilter, ends_on: End): Promise<void> {
  await db.updateTable('memberships').set({ ends_on, end_notice: null }).where(selection).execute();
}

/**
 * Call it before anything that can take an admin from a group without a successor. Otherwise an admin who is past
 * their date, but whose row is not yet swept, would become the last one and get the group back.
 */
export async function settleEndedAdmins({ db, now }: Moment): Promise<void> {
  const ended = sql<SqlBool>`(memberships.group_id, memberships.account_id) in (
    select group_id, account_id from memberships where role = 'admin' and ${hasEnded(dayOf(now))})`;
  await markEndNotice(db, ended, 'ended');
}

export async function markEndNotice(
  db: Db,
  selection: MembershipFilter,
  end_notice: MembershipEnd['end_notice'],
): Promise<void> {
  await db.updateTable('memberships').set({ end_notice }).where(selection).execute();
}
