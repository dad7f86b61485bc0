import { type Expression, type RawBuilder, sql, type SqlBool } from 'kysely';
import { dayOf } from '#model/days.ts';
import { PAGE_SIZE, type PageQuery } from '#model/paging.ts';
import type { Outcome } from '#model/reviews/items.ts';
import { MOST_COUNTED } from '#model/reviews/reviews.ts';
import { isActiveAdmin } from '#server/store/access/admins.ts';
import { groupsOf } from '#server/store/access/in-force.ts';
import { isPostgres } from '#server/store/db/database.ts';
import { keepPlanOf } from '#server/store/db/postgres-dialect.ts';
import { matchesTerm, pageOf } from '#server/store/db/search.ts';
import type { Moment } from '#server/store/tables.ts';
import { isStillHeld } from './holdings.ts';

export interface ItemFilter {
  reviewId: number;
  term?: string;
  outcome?: Outcome;
  /** Only those that are undecided, and whose access has not ended. */
  isWaiting?: boolean;
}

function matches({ now }: Moment, { reviewId, term, outcome, isWaiting }: ItemFilter): Expression<SqlBool> {
  const conditions = [
    sql`review_items.review_id = ${reviewId}`,
    outcome && sql`outcome = ${outcome}`,
    isWaiting && sql`decision is null and ${isStillHeld(dayOf(now))}`,
    term &&
      sql`exists (
        select 1 from (select search_text || ' ' || lower(review_items.group_id) as words from accounts
          where accounts.id = review_items.account_id) item where ${matchesTerm('words', term)})`,
  ];
  return sql`(${sql.join(conditions.filter(Boolean), sql` and `)})`;
}

const IN_GROUP = sql`review_items.account_id, review_items.id`;
const idsOf = (rows: { id: number }[]): number[] => rows.map(({ id }) => id);

/** Conditions on a row of `review_groups`, and on a row of `review_items` in that group. */
interface Choice {
  groups: Expression<unknown>;
  items?: Expression<unknown>;
}

/**
 * Two queries cost less to run than to plan, and are known by their limits: the count that every page of the portal
 * and every reviewer's mail asks for, and a list's first page.
 */
const USUAL_LIMITS = new Set([MOST_COUNTED, PAGE_SIZE + 1]);

/** In order. It goes group by group and stops at the limit, so the rest of a large group is not read. */
async function idsByGroup(
  moment: Moment,
  filter: ItemFilter,
  choice: Choice,
  limit: number,
  offset = 0,
): Promise<number[]> {
  const { db } = moment;
  const isGroup = sql`review_groups.review_id = ${filter.reviewId} and ${choice.groups}`;
  const isItem = sql`review_items.group_id = review_groups.group_id and ${choice.items ?? sql`1 = 1`}
    and ${matches(moment, filter)}`;
  // SQLite keeps to the order of a cross join. PostgreSQL does so only for a lateral one.
  const joined = isPostgres(db)
    ? sql`lateral (select id, account_id from review_items where ${isItem} order by ${IN_GROUP} limit ${sql.lit(offset + limit)})
        review_items where ${isGroup}`
    : sql`review_items where ${isGroup} and ${isItem}`;
  const items = sql<{ id: number }>`(
    select review_items.id, review_groups.group_id, review_items.account_id from review_groups cross join ${joined}
    order by review_groups.group_id, ${IN_GROUP} limit ${sql.lit(limit)} offset ${sql.lit(offset)})`;
  const listed = db.selectFrom(items.as('items')).select('id');
  const query = listed.orderBy(sql`group_id, account_id, id`).compile();
  if (isPostgres(db) && !filter.term && USUAL_LIMITS.has(limit) && offset === 0) keepPlanOf(query.sql);
  return idsOf((await db.executeQuery(query)).rows);
}

function isGroupOfAdmin({ now }: Moment, adminId: number): Expression<SqlBool> {
  return sql`(review_groups.group_id in ${groupsOf(adminId, now, 'admin')})`;
}

/** A page and one more. With `adminId`, only those in that account's groups. */
export async function itemIdsOnPage(
  moment: Moment,
  filter: ItemFilter & { adminId?: number },
  page: PageQuery,
): Promise<number[]> {
  if (filter.adminId !== undefined) {
    const groups = isGroupOfAdmin(moment, filter.adminId);
    return idsByGroup(moment, filter, { groups }, page.max_results + 1, page.start_index);
  }
  const query = moment.db.selectFrom('review_items').select('id').where(matches(moment, filter));
  return idsOf(await pageOf(query.orderBy('group_id').orderBy(IN_GROUP), page).execute());
}

export interface Reviewer {
  id: number;
  isSiteAdmin: boolean;
}

const HIGHEST_ID = 2 ** 31 - 1;

/** All the items of a group with no admin, and the admin's own in a group with one. That is sought by a range of ids. */
function leftToSiteAdmins(moment: Moment, reviewerId: number): Choice {
  const ofAdmins = (value: Expression<unknown>): RawBuilder<number> => sql`(select ${value} from memberships
    where memberships.group_id = review_groups.group_id and ${isActiveAdmin(dayOf(moment.now))})`;
  return {
    groups: sql`${ofAdmins(sql`count(*)`)} <= 1 and not ${isGroupOfAdmin(moment, reviewerId)}`,
    items: sql`review_items.account_id >= ${ofAdmins(sql`coalesce(min(memberships.account_id), 0)`)}
      and review_items.account_id <= ${ofAdmins(sql`coalesce(min(memberships.account_id), ${sql.lit(HIGHEST_ID)})`)}
      and review_items.account_id <> ${reviewerId}`,
  };
}

/** The first that this person is asked to decide: those of their own groups, then those left to site admins. */
export async function itemIdsAskedOf(
  moment: Moment,
  { id, isSiteAdmin }: Reviewer,
  filter: ItemFilter,
  limit: number,
): Promise<number[]> {
  const ofOwnGroups = { groups: isGroupOfAdmin(moment, id), items: sql`review_items.account_id <> ${id}` };
  const own = await idsByGroup(moment, filter, ofOwnGroups, limit);
  if (!isSiteAdmin || own.length === limit) return own;
  return [...own, ...(await idsByGroup(moment, filter, leftToSiteAdmins(moment, id), limit))].slice(0, limit);
}
