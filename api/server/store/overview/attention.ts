import { type RawBuilder, type SelectQueryBuilder, sql } from 'kysely';
import { NO_FILTER } from '#model/accounts/account-list.ts';
import type { AccountKind } from '#model/accounts/account.ts';
import { dayOf, daysAfter } from '#model/days.ts';
import {
  ACCOUNTS_TO_WATCH,
  type Attention,
  type ExpiringKey,
  type GroupWithoutAdmin,
} from '#model/overview.ts';
import type { Page, PageQuery } from '#model/paging.ts';
import { KEY_WARNING_DAYS } from '#model/sign-in/api-keys.ts';
import { isActive } from '#server/store/access/account-end.ts';
import { makerMayUse } from '#server/store/access/owners.ts';
import type { ListMoment } from '#server/store/accounts/account-filters.ts';
import { countOfStaff } from '#server/store/accounts/account-list.ts';
import { isDormant } from '#server/store/accounts/dormancy.ts';
import { fetchPage } from '#server/store/db/search.ts';
import type { Db, Moment, Tables } from '#server/store/tables.ts';

// Each count and its list are made from one query, so they cannot disagree.

function groupsWithoutAdmin(db: Db): SelectQueryBuilder<Tables, 'user_groups', object> {
  // A literal, because a partial index is not used for a parameter.
  return db.selectFrom('user_groups').where('has_admin', '=', sql.lit(0)).where('archived_at', 'is', null);
}

function expiringKeys({ db, now }: Moment): SelectQueryBuilder<Tables, 'api_keys' | 'accounts', object> {
  return db
    .selectFrom('api_keys')
    .innerJoin('accounts', 'accounts.id', 'api_keys.account_id')
    .where('expires_at', '>', now.toISOString())
    .where('expires_at', '<=', daysAfter(now, KEY_WARNING_DAYS).toISOString())
    .where(isActive(sql`api_keys.account_id`, dayOf(now)))
    .where(makerMayUse(sql.ref('api_keys.maker_id'), dayOf(now)));
}

const total: RawBuilder<number> = sql`count(*)`;

export function countAttention(moment: ListMoment): Promise<Omit<Attention, 'dormant_days'>> {
  const { db } = moment;
  const withoutFactor = { ...NO_FILTER, ...ACCOUNTS_TO_WATCH.staff_without_second_factor };
  return db
    .selectNoFrom([
      sql<number>`${groupsWithoutAdmin(db).select(total.as('total'))}`.as('groups_without_admin'),
      sql<number>`(select ${total} from accounts where ${isDormant(moment)})`.as('dormant_accounts'),
      countOfStaff(moment, withoutFactor).as('staff_without_second_factor'),
      sql<number>`${expiringKeys(moment).select(total.as('total'))}`.as('expiring_keys'),
    ])
    .executeTakeFirstOrThrow();
}

export function listGroupsWithoutAdmin(db: Db, page: PageQuery): Promise<Page<GroupWithoutAdmin>> {
  return fetchPage(groupsWithoutAdmin(db).select(['id', 'name', 'description']).orderBy('id_key'), page);
}

export function listExpiringKeys(
  moment: Moment,
  page: PageQuery,
): Promise<Page<Omit<ExpiringKey, 'is_service_account'> & { kind: AccountKind }>> {
  const keys = expiringKeys(moment)
    .select(['api_keys.id', 'name', 'username', 'kind', 'expires_at as expires', 'last_used_at as last_used'])
    .orderBy('expires_at')
    .orderBy('api_keys.id');
  return fetchPage(keys, page);
}
