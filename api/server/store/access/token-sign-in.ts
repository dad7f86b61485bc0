import { type RawBuilder, sql } from 'kysely';
import type { Configuration } from '#model/configuration.ts';
import { daysAfter } from '#model/days.ts';
import type { AuthenticationType } from '#model/sign-in/authentication.ts';
import type { Settings } from '#server/base/settings.ts';
import type { Db } from '#server/store/tables.ts';

// The portal and the directory both take an authentication token by these rules.

/** 1 for an admin made by the set-up link or on the command line, for as long as they are a site admin. */
export function foundingAdminFlag(accountColumn: string): RawBuilder<1 | null> {
  return sql`(select 1 from founding_admins join account_roles using (account_id)
    where account_id = ${sql.ref(accountColumn)} and role = 'site-admin')`;
}

/** On a site without tokens, someone has to approve the first card or SecurID account. */
export function usesToken(
  site: Configuration,
  person: { authentication_type: AuthenticationType; is_founding_admin: 1 | null },
): boolean {
  return (
    person.authentication_type === 'token' &&
    (site.supportedAuthentications.token || person.is_founding_admin === 1)
  );
}

export async function mayUseToken(
  { db, site }: { db: Db; site: Configuration },
  { id, authentication_type }: { id: number; authentication_type: AuthenticationType },
): Promise<boolean> {
  if (usesToken(site, { authentication_type, is_founding_admin: null })) return true;
  const { is_founding_admin } = await db
    .selectFrom('accounts')
    .select(foundingAdminFlag('accounts.id').as('is_founding_admin'))
    .where('id', '=', id)
    .executeTakeFirstOrThrow();
  return usesToken(site, { authentication_type, is_founding_admin });
}

export function isTokenTooOld(created: string, { TOKEN_MAX_AGE_DAYS: days }: Settings, now: Date): boolean {
  return days !== undefined && daysAfter(created, days) < now;
}
