import { type RawBuilder, sql } from 'kysely';
import type { Configuration } from '#model/configuration.ts';
import type { AuthenticationType } from '#model/sign-in/authentication.ts';
import type { Security } from '#model/sign-in/factors.ts';
import { prepared } from '#server/store/db/prepared.ts';
import type { Db, Moment } from '#server/store/tables.ts';

// The portal, the proxy check, single sign-on and the directory all ask here whether a token is enough by itself.

export interface SecondFactorFacts {
  authentication_type: AuthenticationType;
  has_turned_on_second_factor: 1 | null;
  is_staff: 1 | null;
}

const turnedOn: RawBuilder<1 | null> = sql`(select 1 from second_factors where account_id = accounts.id)`;
const isStaff: RawBuilder<1 | null> =
  sql`(select 1 from account_roles where account_id = accounts.id limit 1)`;

/** For a query on `accounts` that also selects `authentication_type`. */
export const SECOND_FACTOR_FACTS = [
  turnedOn.as('has_turned_on_second_factor'),
  isStaff.as('is_staff'),
] as const;

/** A card, and SecurID's PIN with its code, are two factors already. */
export function siteRequiresSecondFactor(
  { second_factor }: Configuration,
  person: SecondFactorFacts,
): boolean {
  return (
    person.authentication_type === 'token' &&
    (second_factor === 'everyone' || (second_factor === 'staff' && person.is_staff === 1))
  );
}

export function needsSecondFactor(site: Configuration, person: SecondFactorFacts): boolean {
  return person.has_turned_on_second_factor === 1 || siteRequiresSecondFactor(site, person);
}

/** A query for the ids of those who have a passkey or an app, whether or not they must show it. */
export const FACTOR_HOLDERS = sql`select account_id from passkeys union all select account_id from authenticator_apps`;

/** For a row of `accounts`: `on` where it has a factor, and must show it with its token. */
export function secondFactorState({ second_factor }: Configuration): RawBuilder<Security['second_factor']> {
  const isRequired = { optional: sql`null`, staff: isStaff, everyone: sql`1` }[second_factor];
  return sql`case
    when accounts.kind <> 'person' or accounts.authentication_type <> 'token' then 'unavailable'
    when coalesce(${turnedOn}, ${isRequired}) is null then 'off'
    when coalesce(
      (select 1 from passkeys where account_id = accounts.id limit 1),
      (select 1 from authenticator_apps where account_id = accounts.id)) is null then 'off'
    else 'on' end`;
}

const factsOf = prepared<{ accountId: number }, SecondFactorFacts>((db, blank) =>
  db
    .selectFrom('accounts')
    .select(['authentication_type', ...SECOND_FACTOR_FACTS])
    .where('id', '=', blank('accountId')),
);

export function secondFactorFactsOf(db: Db, accountId: number): Promise<SecondFactorFacts> {
  return factsOf.one(db, { accountId });
}

export async function accountNeedsSecondFactor({ db, site }: Moment, accountId: number): Promise<boolean> {
  return needsSecondFactor(site, await secondFactorFactsOf(db, accountId));
}

/** Those who need a second factor, and are signed in to a service by their token alone. */
export async function accountsWithWeakSessions({ db, site }: Moment): Promise<number[]> {
  const people = await db
    .selectFrom('accounts')
    .select(['id', 'authentication_type', ...SECOND_FACTOR_FACTS])
    .where(
      'id',
      'in',
      db.selectFrom('service_sessions').select('account_id').where('proved_by', '=', 'token'),
    )
    .execute();
  return people.filter((person) => needsSecondFactor(site, person)).map(({ id }) => id);
}
