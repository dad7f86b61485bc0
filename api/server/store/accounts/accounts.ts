import { randomUUID } from 'node:crypto';
import { type Insertable, type RawBuilder, type Selectable, sql } from 'kysely';
import type { ContactDetails } from '#model/accounts/account.ts';
import { emailKey, type Identity } from '#model/accounts/person-fields.ts';
import type { AuthenticationType } from '#model/sign-in/authentication.ts';
import { insertRows } from '#server/store/db/insert-rows.ts';
import { type Prepared, prepared } from '#server/store/db/prepared.ts';
import { fold, personSearchText } from '#server/store/db/search.ts';
import type { Db, Tables, Time } from '#server/store/tables.ts';

export type AccountRow = Selectable<Tables['accounts']>;
export type AccountUpdateRow = Selectable<Tables['account_updates']>;

/** What a row of a list shows. */
export const SUMMARY_COLUMNS = [
  'accounts.id',
  'username',
  'first_name',
  'last_name',
  'email',
  'status',
  'authentication_type',
  'accounts.kind',
  'accounts.erased_at',
  'accounts.ends_on',
] as const;
export type AccountSummaryRow = Pick<
  AccountRow,
  | 'id'
  | 'username'
  | 'first_name'
  | 'last_name'
  | 'email'
  | 'status'
  | 'authentication_type'
  | 'kind'
  | 'erased_at'
  | 'ends_on'
>;

export interface NewAccount extends Identity {
  contactDetails: ContactDetails;
  reason: string;
  sponsor?: string;
  authenticationType: AuthenticationType;
  /** Makes it a service account, which belongs to this group or, with null, to the site. */
  service?: { ownerGroup: string | null };
}

type IdentityColumns = Identity &
  Pick<AccountRow, 'email_key' | 'search_text' | 'sort_name' | 'first_name_key' | 'last_name_key'>;

/** The identity with the columns derived from it. Whatever changes one of them writes them all. */
function identityColumns({ username, email, first_name, last_name }: Identity): IdentityColumns {
  const identity = { username, email, first_name, last_name };
  return {
    ...identity,
    email_key: emailKey(email),
    search_text: personSearchText(identity),
    sort_name: fold(last_name, '', first_name),
    first_name_key: fold(first_name),
    last_name_key: fold(last_name),
  };
}

export function newAccountColumns(
  account: NewAccount,
  now: Date,
  renewalDue: Date,
): Insertable<Tables['accounts']> {
  return {
    ...identityColumns(account),
    public_id: randomUUID(),
    kind: account.service ? 'service' : 'person',
    owner_group: account.service?.ownerGroup ?? null,
    contact_details: JSON.stringify(account.contactDetails),
    reason: account.reason,
    sponsor: account.sponsor ?? '',
    authentication_type: account.authenticationType,
    status: 'active',
    created_at: now.toISOString(),
    updated_at: now.toISOString(),
    renewal_due_at: renewalDue.toISOString(),
  };
}

export function insertAccount(db: Db, account: NewAccount, now: Date, renewalDue: Date): Promise<AccountRow> {
  return db
    .insertInto('accounts')
    .values(newAccountColumns(account, now, renewalDue))
    .returningAll()
    .executeTakeFirstOrThrow();
}

type AccountEdit = Partial<
  Omit<
    AccountRow,
    | 'id'
    | 'public_id'
    | 'kind'
    | 'owner_group'
    | 'username'
    | 'email_key'
    | 'search_text'
    | 'sort_name'
    | 'created_at'
    | 'updated_at'
  >
>;

export async function updateAccount(
  db: Db,
  account: AccountRow,
  edit: AccountEdit,
  now: Date,
): Promise<AccountRow> {
  const identity = identityColumns({ ...account, ...edit });
  if (identity.sort_name !== account.sort_name) {
    await db
      .updateTable('memberships')
      .set({ member_sort_name: identity.sort_name })
      .where('account_id', '=', account.id)
      .execute();
  }
  return db
    .updateTable('accounts')
    .set({ ...edit, ...identity, updated_at: now.toISOString() })
    .where('id', '=', account.id)
    .returningAll()
    .executeTakeFirstOrThrow();
}

/** For a new row of `memberships`, which keeps a copy so that a group's members are indexed by name. */
export function sortNameOf(accountId: number): RawBuilder<string> {
  return sql`(select sort_name from accounts where id = ${accountId})`;
}

const accountBy = (column: 'id' | 'username'): Prepared<{ key: number | string }, AccountRow> =>
  prepared((db, blank) =>
    db
      .selectFrom('accounts')
      .select(SUMMARY_COLUMNS)
      .select(['email_key', 'search_text', 'sort_name', 'first_name_key', 'last_name_key', 'contact_details'])
      .select(['reason', 'sponsor', 'created_at', 'updated_at', 'last_authenticated_at', 'renewal_due_at'])
      .select(['public_id', 'renewal_reminded_days', 'active_at', 'inactivity_warned_at', 'owner_group'])
      .select('end_reminded_days')
      .where(column, '=', blank('key')),
  );
const byId = accountBy('id');
const byUsername = accountBy('username');

export function accountById(db: Db, id: number): Promise<AccountRow> {
  return byId.one(db, { key: id });
}

export function findAccountByUsername(db: Db, username: string): Promise<AccountRow | undefined> {
  return byUsername.first(db, { key: username.toLowerCase() });
}

/** Closed accounts no longer own their address. */
export function findAccountByEmail(db: Db, email: string): Promise<AccountRow | undefined> {
  return (
    db
      .selectFrom('accounts')
      .selectAll()
      .where('email_key', '=', emailKey(email))
      // A literal, because a partial index is not used for a parameter.
      .where('status', '<>', sql.lit('closed'))
      .executeTakeFirst()
  );
}

export function findAccountNamed(db: Db, usernameOrEmail: string): Promise<AccountRow | undefined> {
  return (usernameOrEmail.includes('@') ? findAccountByEmail : findAccountByUsername)(db, usernameOrEmail);
}

/** The columns that start the count of inactive days again. */
export function activeAt(now: Date): Pick<AccountRow, 'active_at' | 'inactivity_warned_at'> {
  return { active_at: now.toISOString(), inactivity_warned_at: null };
}

const noteSignIn = prepared<{ accountId: number; now: Time }>((db, blank) =>
  db
    .updateTable('accounts')
    .set({ last_authenticated_at: blank('now'), active_at: blank('now'), inactivity_warned_at: null })
    .where('id', '=', blank('accountId')),
);

export async function stampAuthenticated(db: Db, accountId: number, now: Date): Promise<void> {
  await noteSignIn(db, { accountId, now: now.toISOString() });
}

export async function insertAccountUpdate(db: Db, update: Omit<AccountUpdateRow, 'id'>): Promise<void> {
  await insertRows(db, 'account_updates', [update]);
}
