import type { Migration } from './migration.ts';

/** The first two characters of the sort name, then the id: the index gives its hits nearly in the page's order. */
const placeOf = (row: string): string =>
  `((unicode(${row}.sort_name) << 42) + (min(unicode(substr(${row}.sort_name, 2)), 2047) << 31) + ${row}.id)`;
const entryOf = (row: string): string => `${placeOf(row)}, ' ' || ${row}.search_text`;

const SQLITE_TRIGRAMS = [
  `create virtual table account_trigrams using fts5 (
    words, content = '', contentless_delete = 1, detail = none, tokenize = 'trigram case_sensitive 1'
  )`,
  `insert into account_trigrams (rowid, words) select ${entryOf('accounts')} from accounts order by 1`,
  `create trigger account_added after insert on accounts begin
    insert into account_trigrams (rowid, words) values (${entryOf('new')});
  end`,
  `create trigger account_renamed after update of search_text, sort_name on accounts
  when new.search_text <> old.search_text or new.sort_name <> old.sort_name begin
    delete from account_trigrams where rowid = ${placeOf('old')};
    insert into account_trigrams (rowid, words) values (${entryOf('new')});
  end`,
];

// Where the extension cannot be had, search gives the same answers by reading every account.
const POSTGRES_TRIGRAMS = [
  `do $$ begin
    create extension if not exists pg_trgm;
    execute format(
      'create index accounts_by_trigram on accounts using gin (search_text %s.gin_trgm_ops)
        with (gin_pending_list_limit = 128)',
      (select extnamespace::regnamespace from pg_extension where extname = 'pg_trgm'));
  exception when insufficient_privilege or undefined_file or feature_not_supported then null;
  end $$`,
];

const OPEN = `status in ('pending', 'incomplete')`;

const queueIndexes = (name: string, condition: string): string[] =>
  Object.entries({
    age: 'kind, created_at, id, group_id',
    update: 'kind, updated_at, id',
    username: 'kind, username, id',
    group: 'group_id, kind, created_at, id',
  }).map(
    ([order, columns]) =>
      `create index requests_${name}_by_${order} on requests (${columns}) where ${condition}`,
  );

export const speed: Migration = ({ text }, database) => [
  `drop index accounts_by_name`,
  `create index accounts_by_name on accounts (sort_name, id, status, search_text)`,
  ...(database === 'sqlite' ? SQLITE_TRIGRAMS : POSTGRES_TRIGRAMS),

  `alter table memberships add column member_sort_name ${text} not null default ''`,
  `update memberships set member_sort_name = (select sort_name from accounts where id = account_id)`,
  `create index memberships_by_name on memberships (group_id, member_sort_name, account_id, role)`,

  // SQLite would prefer these two to the indexes that are in a queue's order, and then sort.
  `drop index requests_by_status`,
  `drop index requests_by_group`,
  ...queueIndexes('open', OPEN),
  ...queueIndexes('settled', `not ${OPEN}`),
  `create index requests_pending on requests (kind) where status = 'pending'`,

  `alter table jobs add column is_bulk integer not null default 0`,
  `drop index jobs_by_integration`,
  `create index jobs_by_integration on jobs (integration, is_bulk, run_at, id) where failed_at is null`,
];
