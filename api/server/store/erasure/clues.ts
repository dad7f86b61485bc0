import { sql } from 'kysely';
import { fullName } from '#model/accounts/person-fields.ts';
import { FAILED_STATUSES } from '#model/requests/requests.ts';
import type { AccountRow } from '#server/store/accounts/accounts.ts';
import { possibleMatches } from '#server/store/accounts/search-index.ts';
import { withDetails } from '#server/store/audit/audit-log.ts';
import { fold } from '#server/store/db/search.ts';
import { isOpen, stored, type StoredRequest } from '#server/store/requests/requests.ts';
import type { Db, Moment } from '#server/store/tables.ts';
import { type ErasedPerson, isAmong, mayMention } from './erased-person.ts';
import { isFailedApplication } from './erasures.ts';

/** The requests that can hold a name or an address which the account itself never had. */
export async function identityRequestsOf(db: Db, accountId: number): Promise<StoredRequest[]> {
  const rows = await db
    .selectFrom('requests')
    .selectAll()
    .where('account_id', '=', accountId)
    .where('group_id', 'is', null)
    .execute();
  return rows.map(stored);
}

export async function failedApplicationsFrom(db: Db, addresses: string[]): Promise<StoredRequest[]> {
  const query = db.selectFrom('requests').selectAll().where(isFailedApplication);
  return (await query.where(isAmong('subject_key', addresses)).execute()).map(stored);
}

/**
 * Those of the addresses that another account has, or that another applicant has been approved with or waits with. An
 * application's is spared too while an invitation to it is open, which its erasure must not withdraw.
 */
export async function addressesOfOthers(
  { db, now }: Moment,
  { addresses, account, applications }: Pick<ErasedPerson, 'addresses' | 'account' | 'applications'>,
): Promise<Set<string>> {
  const others = db
    .selectFrom('accounts')
    .select('email_key as address')
    .where(isAmong('email_key', addresses))
    .where('id', '<>', account?.id ?? 0);
  const applicants = db
    .selectFrom('requests')
    .select('subject_key as address')
    .where('kind', '=', 'new')
    .where(isAmong('subject_key', addresses))
    .where('status', 'not in', FAILED_STATUSES)
    .where('id', 'not in', [0, ...applications.map(({ id }) => id)]);
  const invited = db
    .selectFrom('invitations')
    .select('email_key as address')
    .where(isAmong('email_key', account ? [] : addresses))
    .where('status', '=', 'invited')
    .where('expires_at', '>', now.toISOString());
  // In two halves, as each has an index of its own.
  const rows = await others
    .where('status', '=', sql.lit('closed'))
    .union(others.where('status', '<>', sql.lit('closed')))
    .union(applicants)
    .union(invited)
    .execute();
  return new Set(rows.map(({ address }) => address));
}

/** The full names that are this one or hold it: those that other accounts have or had, and those of waiting applicants. */
export async function namesOfOthersWith(
  db: Db,
  name: string,
  { id, username }: AccountRow,
): Promise<string[]> {
  const people = await db
    .selectFrom('accounts')
    .select(['first_name', 'last_name'])
    .where(sql<boolean>`id in (${possibleMatches(db, name)})`)
    .where('id', '<>', id)
    .union(
      db.selectFrom('requests').select(['first_name', 'last_name']).where('kind', '=', 'new').where(isOpen),
    )
    .execute();
  const renamings = await db
    .selectFrom('audit_log')
    .selectAll()
    .where('action', '=', 'account.renamed')
    .where('subject', '<>', username)
    .where(mayMention('details', [name]))
    .execute();
  const former = renamings.map((row) => withDetails<'account.renamed'>(row).details.before);
  return [...people.map(fullName), ...former].filter((other) =>
    ` ${fold(other)} `.includes(` ${fold(name)} `),
  );
}
