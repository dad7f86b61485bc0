import { type Expression, type RawBuilder, sql, type SqlBool } from 'kysely';
import { type AccountFilter, daysIn } from '#model/accounts/account-list.ts';
import { ACCOUNT_STATUSES } from '#model/accounts/account.ts';
import { type Day, dayAfter, dayOf, daysAfter } from '#model/days.ts';
import { AUTHENTICATION_TYPES } from '#model/sign-in/authentication.ts';
import type { Settings } from '#server/base/settings.ts';
import { awaitsLock, isActiveRow } from '#server/store/access/account-end.ts';
import { FACTOR_HOLDERS, secondFactorState } from '#server/store/access/second-factor.ts';
import { hasService, possibleHoldersOf } from '#server/store/access/services.ts';
import { matchesTerm } from '#server/store/db/search.ts';
import type { Moment } from '#server/store/tables.ts';
import { isDormant } from './dormancy.ts';
import { possibleMatches } from './search-index.ts';

export type ListMoment = Moment & { settings: Settings };

/** One filter, as SQL for a row of `accounts`. */
export interface Criterion {
  passes: Expression<SqlBool>;
  /** Whether `passes` reads more than the index `accounts_to_filter` has, and so costs a look-up for each account. */
  looksUp?: true;
  /** A query for the ids of all who pass, and perhaps of others, which an index answers. */
  candidates?: RawBuilder<unknown>;
}

function indexed(passes: Expression<SqlBool>): Criterion {
  return { passes, candidates: sql`select id from accounts where ${passes}` };
}

const timeAfter = (now: Date, days: number): string => daysAfter(now, days).toISOString();

const oneOf = (values: readonly string[]): RawBuilder<unknown> =>
  sql`(${sql.join(values.map((value) => sql.lit(value)))})`;

/**
 * Method, status and kind share one index, which needs all three to be named. Erased accounts are listed only when
 * asked for. A service account's stored method means nothing, as it never signs in.
 */
function standing({ method, status, kind, term }: AccountFilter, today: Day): Criterion {
  const erasure = sql<SqlBool>`erased_at ${status === 'erased' ? sql`is not null` : sql`is null`}`;
  if (!method && !status && !kind) return { passes: term ? sql`1 = 1` : erasure };

  const besideStatus = sql`authentication_type in ${oneOf(method ? [method] : AUTHENTICATION_TYPES)}
    and kind in ${oneOf(kind ? [kind] : ['person', 'service'])} ${method ? sql`and kind = 'person'` : sql``}
    and ${erasure}`;
  const statuses = status ? [status === 'erased' ? 'closed' : status] : ACCOUNT_STATUSES;
  const asStored = indexed(sql`${besideStatus} and status in ${oneOf(statuses)}`);
  if (status === 'active') return { ...asStored, passes: sql`${besideStatus} and ${isActiveRow(today)}` };
  if (status !== 'locked') return asStored;
  return {
    passes: sql`${besideStatus} and (status = 'locked' or ${awaitsLock(today)})`,
    candidates: sql`${asStored.candidates} union all select id from accounts where ${awaitsLock(today)}`,
  };
}

function byRole(role: Exclude<AccountFilter['role'], ''>): Criterion {
  const holders = sql`select account_id from account_roles ${role === 'staff' || role === 'none' ? sql`` : sql`where role = ${role}`}`;
  // Staff are few, so the database gathers them once.
  return role === 'none'
    ? { passes: sql`accounts.id not in (${holders})` }
    : { passes: sql`accounts.id in (${holders})`, candidates: holders };
}

function byLastSignIn(moment: ListMoment, choice: Exclude<AccountFilter['last_sign_in'], ''>): Criterion {
  if (choice === 'dormant') return indexed(isDormant(moment));
  // A service account cannot sign in, so it tells nothing that it has not.
  if (choice === 'never') return indexed(sql`last_authenticated_at is null and kind = 'person'`);
  const since = timeAfter(moment.now, -daysIn(choice));
  return indexed(
    choice.startsWith('within')
      ? sql`last_authenticated_at > ${since}`
      : sql`last_authenticated_at <= ${since}`,
  );
}

function byRenewal(now: Date, choice: Exclude<AccountFilter['renewal'], ''>): Criterion {
  const isDue =
    choice === 'overdue'
      ? sql`renewal_due_at <= ${now.toISOString()}`
      : sql`renewal_due_at > ${now.toISOString()} and renewal_due_at <= ${timeAfter(now, daysIn(choice))}`;
  return indexed(sql`status <> 'closed' and ${isDue}`);
}

function byEndDate(now: Date, choice: Exclude<AccountFilter['end_date'], ''>): Criterion {
  if (choice === 'none') return { passes: sql`ends_on is null` };
  if (choice === 'set') return indexed(sql`ends_on is not null`);
  if (choice === 'passed') return indexed(sql`ends_on <= ${dayOf(now)}`);
  return indexed(sql`ends_on > ${dayOf(now)} and ends_on <= ${dayAfter(now, daysIn(choice))}`);
}

export function criteriaOf(moment: ListMoment, filter: AccountFilter): Criterion[] {
  const { db, now, site } = moment;
  const { term, role, second_factor, service, last_sign_in, renewal, end_date } = filter;
  const criteria: (Criterion | '')[] = [
    standing(filter, dayOf(now)),
    term && {
      passes: matchesTerm('search_text', term),
      looksUp: true,
      candidates: possibleMatches(db, term),
    },
    role && byRole(role),
    second_factor && {
      passes: sql`${secondFactorState(site)} = ${second_factor}`,
      looksUp: true,
      candidates: second_factor === 'on' ? FACTOR_HOLDERS : undefined,
    },
    service && {
      passes: sql`${hasService(sql`accounts.id`, sql`${service}`, dayOf(now))} is not null`,
      looksUp: true,
      candidates: possibleHoldersOf(db, service),
    },
    last_sign_in && byLastSignIn(moment, last_sign_in),
    renewal && byRenewal(now, renewal),
    end_date && byEndDate(now, end_date),
  ];
  return criteria.filter((criterion) => criterion !== '');
}
