import type { Migration } from './migration.ts';

/** Every write that can change what someone holds through their groups. */
const ACCESS_WRITES = Object.entries({
  memberships: ['insert', 'update', 'delete'],
  membership_names: ['insert', 'update', 'delete'],
  group_services: ['insert', 'update', 'delete'],
  user_groups: ['update of archived_at, member_constraint'],
  accounts: ['update of status, ends_on, authentication_type, kind'],
}).flatMap(([table, writes]) =>
  writes.map(
    (write) => `create trigger access_by_${table}_${write.split(' ')[0]} after ${write} on ${table}`,
  ),
);

// Random and not counted, so that no version comes twice, even after a rollback or a failover that lost commits.
const SQLITE_NEW_VERSION = 'update access_version set version = hex(randomblob(16))';
const POSTGRES_NEW_VERSION = 'update access_version set version = gen_random_uuid()';

const SQLITE_VERSION = [
  SQLITE_NEW_VERSION,
  ...ACCESS_WRITES.map((trigger) => `${trigger} begin ${SQLITE_NEW_VERSION} where id = 1; end`),
];

const POSTGRES_VERSION = [
  POSTGRES_NEW_VERSION,
  `create or replace function renew_access_version() returns trigger language plpgsql as $$
    begin ${POSTGRES_NEW_VERSION}; return null; end $$`,
  ...ACCESS_WRITES.map((trigger) => `${trigger} for each statement execute function renew_access_version()`),
];

/** As in `account_trigrams`. */
const placeOf = (row: string): string =>
  `((unicode(${row}.sort_name) << 42) + (min(unicode(substr(${row}.sort_name, 2)), 2047) << 31) + ${row}.id)`;

/** Each pair in hexadecimal, which makes it one word to the tokenizer, whatever its characters. */
const entryOf = (row: string): string => `${placeOf(row)}, (
  with recursive rests (rest) as (
    select ' ' || ${row}.search_text union all select substr(rest, 2) from rests where length(rest) > 2)
  select group_concat(hex(substr(rest, 1, 2)), ' ') from rests)`;

const SQLITE_PAIRS = [
  `create virtual table account_pairs using fts5 (
    words, content = '', contentless_delete = 1, detail = none, tokenize = 'ascii'
  )`,
  `insert into account_pairs (rowid, words) select ${entryOf('accounts')} from accounts order by 1`,
  `create trigger pairs_added after insert on accounts begin
    insert into account_pairs (rowid, words) values (${entryOf('new')});
  end`,
  `create trigger pairs_changed after update of search_text, sort_name on accounts
  when new.search_text <> old.search_text or new.sort_name <> old.sort_name begin
    delete from account_pairs where rowid = ${placeOf('old')};
    insert into account_pairs (rowid, words) values (${entryOf('new')});
  end`,
];

const POSTGRES_PAIRS = [
  `create or replace function pairs_in(words text) returns text[] language sql immutable strict parallel safe as $$
    select array(select substr(words, place, 2) from generate_series(1, length(words) - 1) place) $$`,
  `create index accounts_by_pair on accounts using gin (pairs_in(' ' || search_text))
    with (gin_pending_list_limit = 128)`,
];

export const quickReads: Migration = ({ text }, database) => [
  `create table access_version (id integer primary key, version ${text} not null)`,
  `insert into access_version values (1, '')`,
  ...(database === 'sqlite'
    ? [...SQLITE_VERSION, ...SQLITE_PAIRS]
    : [...POSTGRES_VERSION, ...POSTGRES_PAIRS]),

  // Partial only in name, so that just the count of filings can use it. PostgreSQL would walk it to a queue's first page.
  `drop index requests_by_filing`,
  `create index requests_by_filing on requests (created_at, kind) where created_at <> ''`,

  `create index audit_log_about_admins on audit_log (group_id, recorded_at, sequence)
    where details like '%-admin"%' and group_id is not null`,
];
