import {
  type AliasedRawBuilder,
  type Expression,
  type RawBuilder,
  type SelectQueryBuilder,
  sql,
} from 'kysely';
import { type Day, dayOf } from '#model/days.ts';
import { withNested } from '#model/groups/group-names.ts';
import type { Catalogue, Service } from '#model/services/services.ts';
import { BoundedMap } from '#server/base/bounded-map.ts';
import { prepared } from '#server/store/db/prepared.ts';
import type { Db, Moment, Tables } from '#server/store/tables.ts';
import { isActiveRow } from './account-end.ts';
import { isInForce } from './in-force.ts';
import { hasService } from './services.ts';

/** What one person can use now. */
export interface PersonAccess {
  /** Every name that they hold in any group, direct or nested, in order. */
  names: readonly string[];
  /** Whether they have the service that was asked about. */
  isSubscribed: boolean;
  /** When they were last seen to use it. It comes along, so that noting a use costs no query of its own. */
  lastUsedOn: Day | null;
}

type Question = { accountId: number; service: string; today: Day };
type Blank = <Name extends keyof Question>(name: Name) => RawBuilder<Question[Name]>;

/** What is cheap to read, however many groups the person has. With the day and the catalogue, it settles the rest. */
export interface AccessBasis {
  version: string | null;
  has_own_subscription: 1 | null;
  last_used_on: Day | null;
}

/** For a row of `accounts`. */
export function basisColumns(
  service: Expression<string>,
): { [Name in keyof AccessBasis]: AliasedRawBuilder<AccessBasis[Name], Name> }[keyof AccessBasis][] {
  const isOfService = sql`own.account_id = accounts.id and own.service = ${service}`;
  return [
    sql<string | null>`(select version from access_version where id = 1)`.as('version'),
    sql<1 | null>`(select 1 from subscriptions own where ${isOfService})`.as('has_own_subscription'),
    sql<Day | null>`(select last_used_on from service_uses own where ${isOfService})`.as('last_used_on'),
  ];
}

function basisQuery(db: Db, blank: Blank): SelectQueryBuilder<Tables, 'accounts', AccessBasis> {
  return db
    .selectFrom('accounts')
    .select(basisColumns(blank('service')))
    .where('id', '=', blank('accountId'))
    .where(isActiveRow(blank('today')));
}

type Row = AccessBasis & Record<'roles' | 'others', string | null> & { is_subscribed: 1 | null };

const readBasis = prepared<Question, AccessBasis>(basisQuery);

const readAll = prepared<Question, Row>((db, blank) => {
  const isHeld = sql`memberships.account_id = ${blank('accountId')} and ${isInForce(blank('today'))}`;
  return basisQuery(db, blank).select([
    sql<string | null>`(
      select string_agg(group_id || '-' || role, ',') from memberships where ${isHeld})`.as('roles'),
    sql<string | null>`(
      select string_agg(name, ',') from membership_names names cross join memberships
      where names.account_id = ${blank('accountId')} and memberships.group_id = names.group_id and ${isHeld})`.as(
      'others',
    ),
    hasService(blank('accountId'), blank('service'), blank('today')).as('is_subscribed'),
  ]);
});

function accessIn(row: Row | undefined, site: Catalogue): PersonAccess {
  const direct = [row?.roles, row?.others].flatMap((list) => list?.split(',') ?? []);
  return {
    names: [...new Set(withNested(direct, site))].toSorted(),
    isSubscribed: row?.is_subscribed === 1,
    lastUsedOn: row?.last_used_on ?? null,
  };
}

/** Nothing, unless the account is active. */
export async function accessOf(
  { db, now, site }: Moment,
  accountId: number,
  service?: Service,
): Promise<PersonAccess> {
  const [row] = await readAll(db, { accountId, service: service ?? '', today: dayOf(now) });
  return accessIn(row, site);
}

interface Remembered {
  access: PersonAccess;
  basis: string;
  services: Catalogue['services'];
}

/** A few megabytes. An entry counts as ten names, beside its own. */
const remembered = new BoundedMap<Remembered>(60_000, ({ access }) => 10 + access.names.length);

const basisIn = (row: AccessBasis, today: Day): string =>
  `${row.version} ${row.has_own_subscription} ${today}`;

/**
 * The same answer, for what is asked again and again, as the proxy check is for every file that a service sends.
 * The last answer stands only if the database says, now, that nothing it came from has been written since.
 * End dates are days, so none can pass while the day is the same. A caller may bring the basis that it has just read.
 */
export async function recheckedAccessOf(
  { db, now, site }: Moment,
  accountId: number,
  service?: Service,
  basis?: AccessBasis,
): Promise<PersonAccess> {
  const question = { accountId, service: service ?? '', today: dayOf(now) };
  const key = `${accountId} ${question.service}`;
  const last = remembered.get(key);
  if (last?.services === site.services) {
    const row = basis ?? (await readBasis.first(db, question));
    if (row && basisIn(row, question.today) === last.basis)
      return {
        names: last.access.names,
        isSubscribed: last.access.isSubscribed,
        lastUsedOn: row.last_used_on,
      };
  }
  const [row] = await readAll(db, question);
  const access = accessIn(row, site);
  if (row?.version)
    remembered.set(key, { access, basis: basisIn(row, question.today), services: site.services });
  return access;
}
