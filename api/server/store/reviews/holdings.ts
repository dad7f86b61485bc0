import { type Expression, sql, type SqlBool } from 'kysely';
import { type Day, dayOf } from '#model/days.ts';
import { NO_SERVICES, parseGroupName } from '#model/groups/group-names.ts';
import type { End } from '#model/groups/membership-end.ts';
import type { ItemKind } from '#model/reviews/items.ts';
import { isActive, isActiveRow } from '#server/store/access/account-end.ts';
import { isInForce } from '#server/store/access/in-force.ts';
import { directNames, type MembershipFilter, otherNames, SELECT } from '#server/store/groups/memberships.ts';
import type { Moment } from '#server/store/tables.ts';
import type { NewItem } from './items.ts';

/** The access that an item is about, at one time. */
export interface Holding {
  names: string[];
  ends_on: End;
  /** When the membership began, which tells it from an earlier one with the same names. */
  since: string | null;
}

/** Two holdings are the same if their snapshots are. The layout is part of the data format. */
export function snapshotOf({ names, ends_on, since }: Holding): string {
  return JSON.stringify({ names, ends_on, since });
}

export function holdingIn(snapshot: string): Holding {
  return JSON.parse(snapshot) as Holding;
}

type Found = (item: NewItem) => Holding | undefined;
type HeldInGroup = Holding & Pick<NewItem, 'group_id' | 'account_id'>;

/** A notification level grants nothing, and a member could change theirs to get out of a review. */
const grantsAccess = (name: string): boolean => parseGroupName(name, NO_SERVICES).slot !== 'notification';

async function heldInGroups({ db, now }: Moment, selection: MembershipFilter): Promise<HeldInGroup[]> {
  const rows = await db
    .selectFrom('memberships')
    .select(['group_id', 'account_id', 'role', 'ends_on', 'created_at as since', otherNames.as('others')])
    .where(selection)
    .where(isInForce(dayOf(now)))
    .execute();
  return rows.map(({ role, others, ...row }) => ({
    ...row,
    names: directNames(row.group_id, role, others?.split(',') ?? []).filter(grantsAccess),
  }));
}

const accountsOf = (items: NewItem[]): number[] => items.map(({ account_id }) => account_id);

const READERS: Record<ItemKind, (moment: Moment, items: NewItem[]) => Promise<Found>> = {
  async membership(moment, items) {
    const keys = items.map((item) => ({ groupId: item.group_id, accountId: item.account_id }));
    const held = await heldInGroups(moment, SELECT.withKeys(keys));
    const byKey = new Map(held.map((each) => [`${each.account_id} ${each.group_id}`, each]));
    return ({ account_id, group_id }) => byKey.get(`${account_id} ${group_id}`);
  },

  async role({ db }, items) {
    const held = await db
      .selectFrom('account_roles')
      .selectAll()
      .where('account_id', 'in', accountsOf(items))
      .execute();
    return ({ account_id, site_role }) => {
      const found = held.find((each) => each.account_id === account_id && each.role === site_role);
      return found && { names: [found.role], ends_on: null, since: null };
    };
  },

  async 'service-account'(moment, items) {
    const ids = accountsOf(items);
    const accounts = moment.db.selectFrom('accounts').select('id').where('id', 'in', ids);
    const active = await accounts.where(isActiveRow(dayOf(moment.now))).execute();
    const held = await heldInGroups(moment, sql`account_id in (${sql.join(ids)})`);
    return ({ account_id }) => {
      if (!active.some(({ id }) => id === account_id)) return undefined;
      const names = held.flatMap((each) => (each.account_id === account_id ? each.names : []));
      return { names: names.toSorted(), ends_on: null, since: null };
    };
  },
};

/** What each of these items is about now. Undefined for access that has ended. */
export async function presentHoldings(moment: Moment, items: NewItem[]): Promise<Found> {
  const found = new Map<ItemKind, Found>();
  for (const kind of new Set(items.map((item) => item.kind))) {
    const ofKind = items.filter((item) => item.kind === kind);
    found.set(kind, await READERS[kind](moment, ofKind));
  }
  return (item) => found.get(item.kind)?.(item);
}

/** For a row of `review_items`: whether `presentHoldings` would find anything. */
export function isStillHeld(today: Day): Expression<SqlBool> {
  return sql`(case review_items.kind
    when 'membership' then exists (
      select 1 from memberships where memberships.group_id = review_items.group_id
        and memberships.account_id = review_items.account_id and ${isInForce(today)})
    when 'role' then exists (
      select 1 from account_roles
      where account_roles.account_id = review_items.account_id and role = review_items.site_role)
    else ${isActive(sql`review_items.account_id`, today)} end)`;
}
