import { type RawBuilder, sql } from 'kysely';
import type { AccountStatus } from '#model/accounts/account.ts';
import { isPostgres } from '#server/store/db/database.ts';
import { prepared } from '#server/store/db/prepared.ts';
import type { Db, Time } from '#server/store/tables.ts';
import {
  type AccountRow,
  type AccountSummaryRow,
  type AccountUpdateRow,
  SUMMARY_COLUMNS,
} from './accounts.ts';

const DETAIL_COLUMNS = [
  'contact_details',
  'reason',
  'sponsor',
  'owner_group',
  'created_at',
  'updated_at',
  'last_authenticated_at',
  'renewal_due_at',
] as const;

/** What a profile shows of an account. */
export type ProfileRow = AccountSummaryRow & Pick<AccountRow, (typeof DETAIL_COLUMNS)[number]>;
export type HistoryEntry = Omit<AccountUpdateRow, 'account_id'>;

type EntryAsList = [id: number, author: string, comment: string, status: AccountStatus, time: Time];

function historyAsJson(db: Db): RawBuilder<string | null> {
  const entry = sql`(id, author, comment, account_status, created_at)`;
  const list = isPostgres(db)
    ? sql`cast(json_agg(json_build_array${entry}) as text)`
    : sql`json_group_array(json_array${entry})`;
  return sql`(select ${list} from account_updates where account_id = accounts.id)`;
}

type Row = ProfileRow & { history: string | null };

const profileWith = (
  history: (db: Db) => RawBuilder<string | null>,
): ((db: Db, values: { username: string }) => Promise<Row[]>) =>
  prepared<{ username: string }, Row>((db, blank) =>
    db
      .selectFrom('accounts')
      .select([...SUMMARY_COLUMNS, ...DETAIL_COLUMNS, history(db).as('history')])
      .where('username', '=', blank('username')),
  );
const withHistory = profileWith(historyAsJson);
const withoutHistory = profileWith(() => sql`null`);

/** One query, as every visit to the portal starts with a profile. */
export async function findProfile(
  db: Db,
  username: string,
  wantsHistory: boolean,
): Promise<{ account: ProfileRow; history: HistoryEntry[] } | undefined> {
  const [account] = await (wantsHistory ? withHistory : withoutHistory)(db, {
    username: username.toLowerCase(),
  });
  if (!account) return undefined;
  const history = (JSON.parse(account.history ?? '[]') as EntryAsList[]).map(
    ([id, author, comment, account_status, created_at]) => ({
      id,
      author,
      comment,
      account_status,
      created_at,
    }),
  );
  // Sorted here, as SQLite would open a temporary table for it.
  return { account, history: history.toSorted((left, right) => left.id - right.id) };
}
