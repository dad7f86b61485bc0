import { type RawBuilder, type SelectQueryBuilder, sql } from 'kysely';
import type { Service } from '#model/services.ts';
import type { AccountRow } from './accounts.ts';
import type { Db, Tables, Time } from './tables.ts';

const COLUMNS = [
  'id',
  'username',
  'first_name',
  'last_name',
  'email',
  'status',
  'authentication_type',
] as const;

export type DirectoryPerson = Pick<AccountRow, (typeof COLUMNS)[number]> & {
  directory_password: string | null;
  token_created_at: Time | null;
  founder_id: number | null;
};

function people(db: Db): SelectQueryBuilder<Tables, 'accounts', DirectoryPerson> {
  const ofToken = (column: string): RawBuilder<string | null> =>
    sql<string | null>`(select ${sql.ref(column)} from authentication_tokens where account_id = accounts.id)`;
  return db
    .selectFrom('accounts')
    .select(COLUMNS)
    .select([
      ofToken('directory_password').as('directory_password'),
      ofToken('authentication_tokens.created_at').as('token_created_at'),
      sql<number | null>`(select account_id from founding_admins where account_id = accounts.id)`.as(
        'founder_id',
      ),
    ])
    .where('status', '<>', 'closed');
}

export function findDirectoryPerson(db: Db, username: string): Promise<DirectoryPerson | undefined> {
  return people(db).where('username', '=', username).executeTakeFirst();
}

/** Every account that is not closed, a page at a time. */
export async function* directoryPeople(db: Db): AsyncGenerator<DirectoryPerson> {
  for (let after: number | undefined = 0; after !== undefined;) {
    const page: DirectoryPerson[] = await people(db)
      .where('id', '>', after)
      .orderBy('id')
      .limit(500)
      .execute();
    yield* page;
    after = page.at(-1)?.id;
  }
}

/** The usernames of the active accounts that have the service, directly or through a group. */
export async function activeSubscribersOf(db: Db, service: Service): Promise<string[]> {
  const direct = db.selectFrom('subscriptions').select('account_id').where('service', '=', service);
  const throughGroups = db
    .selectFrom('group_services')
    .innerJoin('memberships', 'memberships.group_id', 'group_services.group_id')
    .select('account_id')
    .where('service', '=', service);
  const rows = await db
    .selectFrom('accounts')
    .select('username')
    .where('status', '=', 'active')
    .where('id', 'in', direct.union(throughGroups))
    .orderBy('id')
    .execute();
  return rows.map(({ username }) => username);
}

export async function allGroupIds(db: Db): Promise<string[]> {
  return (await db.selectFrom('user_groups').select('id').execute()).map(({ id }) => id);
}
