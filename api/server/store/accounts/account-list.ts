import { setImmediate as letOthersRun } from 'node:timers/promises';
import { type RawBuilder, type SelectQueryBuilder, sql, type SqlBool } from 'kysely';
import { type AccountFilter, chosenFilters, type ListedAccount } from '#model/accounts/account-list.ts';
import type { Place } from '#model/list-export.ts';
import { statusAt } from '#server/store/access/account-end.ts';
import { secondFactorState } from '#server/store/access/second-factor.ts';
import { isPostgres } from '#server/store/db/database.ts';
import type { Db, Tables } from '#server/store/tables.ts';
import { type Criterion, criteriaOf, type ListMoment } from './account-filters.ts';
import { type AccountRow, type AccountSummaryRow, SUMMARY_COLUMNS } from './accounts.ts';
import { isDormant } from './dormancy.ts';
import { firstMatches, termOf } from './search-index.ts';

// Neither database can tell how many accounts a filter lets through, so the way to a page is chosen here. If some
// filter has few candidates, they are sorted. Otherwise the accounts are read by name until the page is full.

/** Up to this many, sorting the candidates is quicker. Reading by name is slower with look-ups, so more count as few. */
const FEW = { plain: 400, withLookUps: 1500 };

/** How many accounts one query may make look-ups for. Other calls are answered between one query and the next. */
const BATCH = { first: 96, largest: 1024 };

/** The accounts to give, counted from the start of the list or from a place in it. */
export interface Stretch {
  after?: Place;
  skip: number;
  take: number;
}

export type ListedAccountRow = AccountSummaryRow &
  Pick<AccountRow, 'sort_name' | 'last_authenticated_at' | 'renewal_due_at' | 'created_at'> &
  Pick<ListedAccount, 'second_factor'> & { roles: string | null; is_dormant: 1 | null };

type Ids = SelectQueryBuilder<Tables, 'accounts', { id: number }>;

/** The `coalesce` hides the conditions from the planner, which would otherwise choose an index by them. */
function passesAll(criteria: Criterion[]): RawBuilder<SqlBool> {
  return sql`coalesce(${sql.join(
    criteria.map(({ passes }) => sql`(${passes})`),
    sql` and `,
  )}, false)`;
}

function byName(db: Db, criteria: Criterion[], after: Place | undefined): Ids {
  const accounts = db
    .selectFrom('accounts')
    .select('id')
    .where(passesAll(criteria))
    .orderBy('sort_name')
    .orderBy('id');
  return after ? accounts.where(sql<SqlBool>`(sort_name, id) > (${after.sortName}, ${after.id})`) : accounts;
}

/** With an array, PostgreSQL looks each id up, and never reads the whole table to join it. */
function isAmong(db: Db, ids: RawBuilder<unknown>): RawBuilder<SqlBool> {
  return isPostgres(db) ? sql`accounts.id = any(array(${ids}))` : sql`accounts.id in (${ids})`;
}

/** The smallest of the filters' sets of candidates, if it is small. No set is read further than that. */
async function fewCandidates(db: Db, criteria: Criterion[]): Promise<RawBuilder<unknown> | undefined> {
  const few = criteria.some(({ looksUp }) => looksUp) ? FEW.withLookUps : FEW.plain;
  const sets = criteria.flatMap(({ candidates }) => candidates ?? []);
  if (sets.length === 0) return undefined;
  const counts = sets.map((set, index) =>
    sql<number>`(select count(*) from (${set} limit ${sql.lit(few + 1)}) found)`.as(`set_${index}`),
  );
  const sizes = Object.values(await db.selectNoFrom(counts).executeTakeFirstOrThrow());
  const smallest = Math.min(...sizes);
  return smallest <= few ? sets[sizes.indexOf(smallest)] : undefined;
}

async function readInGrowingBatches(db: Db, criteria: Criterion[], stretch: Stretch): Promise<number[]> {
  const plain = criteria.filter(({ looksUp }) => !looksUp);
  const passes = sql<1 | null>`case when ${passesAll(criteria.filter(({ looksUp }) => looksUp))} then 1 end`;
  const end = stretch.skip + stretch.take;
  const ids: number[] = [];
  let { after } = stretch;
  for (let size = BATCH.first; ; size = Math.min(size * 2, BATCH.largest)) {
    const batch = await byName(db, plain, after)
      .select(['sort_name', passes.as('passes')])
      .limit(size)
      .execute();
    for (const account of batch) if (account.passes) ids.push(account.id);
    const last = batch[size - 1];
    if (!last || ids.length >= end) return ids.slice(stretch.skip, end);
    after = { id: last.id, sortName: last.sort_name };
    await letOthersRun();
  }
}

async function idsIn(moment: ListMoment, filter: AccountFilter, stretch: Stretch): Promise<Ids | number[]> {
  const { db } = moment;
  const criteria = criteriaOf(moment, filter);
  const page = byName(db, criteria, stretch.after).offset(stretch.skip).limit(stretch.take);

  const isPlainSearch = filter.term !== '' && chosenFilters(filter).length === 1 && !stretch.after;
  const matches = isPlainSearch && firstMatches(db, termOf(filter.term), stretch.skip + stretch.take);
  if (matches) return page.where('id', 'in', matches);

  const candidates = await fewCandidates(db, criteria);
  if (candidates) return page.where(isAmong(db, candidates));
  return criteria.some(({ looksUp }) => looksUp) ? readInGrowingBatches(db, criteria, stretch) : page;
}

export async function listAccounts(
  moment: ListMoment,
  filter: AccountFilter,
  stretch: Stretch,
): Promise<ListedAccountRow[]> {
  const ids = await idsIn(moment, filter, stretch);
  if (Array.isArray(ids) && ids.length === 0) return [];
  const rows = await moment.db
    .selectFrom('accounts')
    .select(SUMMARY_COLUMNS)
    .select(['sort_name', 'last_authenticated_at', 'renewal_due_at', 'created_at'])
    .select([
      secondFactorState(moment.site).as('second_factor'),
      sql<1 | null>`case when ${isDormant(moment)} then 1 end`.as('is_dormant'),
      sql<string | null>`(select string_agg(role, ',') from account_roles where account_id = accounts.id)`.as(
        'roles',
      ),
    ])
    .where('id', 'in', ids)
    .orderBy('sort_name')
    .orderBy('id')
    .execute();
  for (const account of rows) account.status = statusAt(account, moment.now);
  return rows;
}

/** A query for the number of the staff who pass the filter. */
export function countOfStaff(moment: ListMoment, filter: AccountFilter): RawBuilder<number> {
  const isStaff = isAmong(moment.db, sql`select account_id from account_roles`);
  return sql`(select count(*) from accounts where ${isStaff} and ${passesAll(criteriaOf(moment, filter))})`;
}
