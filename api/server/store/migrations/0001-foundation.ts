import type { Migration } from './migration.ts';

export const foundation: Migration = ({ id, text }) => [
  `create table site_facts (name ${text} primary key, value ${text} not null)`,

  `create table accounts (
    id ${id},
    username ${text} not null unique,
    email ${text} not null,
    email_key ${text} not null,
    first_name ${text} not null,
    last_name ${text} not null,
    search_text ${text} not null,
    sort_name ${text} not null,
    first_name_key ${text} not null,
    last_name_key ${text} not null,
    contact_details ${text} not null,
    reason ${text} not null,
    authentication_type ${text} not null,
    status ${text} not null,
    created_at ${text} not null,
    updated_at ${text} not null,
    last_authenticated_at ${text},
    renewal_due_at ${text} not null
  )`,
  // A closed account keeps its username for good, but frees its address for a person who returns.
  `create unique index accounts_email on accounts (email_key) where status <> 'closed'`,
  `create index accounts_by_name on accounts (sort_name, id, search_text)`,

  `create table account_roles (
    account_id integer not null references accounts (id),
    role ${text} not null,
    primary key (account_id, role)
  )`,

  `create table account_updates (
    id ${id},
    account_id integer not null references accounts (id),
    author ${text} not null,
    comment ${text} not null,
    account_status ${text} not null,
    created_at ${text} not null
  )`,
  `create index account_updates_by_account on account_updates (account_id, id)`,

  `create table authentication_tokens (
    account_id integer primary key references accounts (id),
    token_hash ${text} not null,
    directory_password ${text} not null,
    created_at ${text} not null
  )`,

  `create table sign_ins (
    cookie_hash ${text} primary key,
    account_id integer not null references accounts (id),
    source ${text} not null,
    created_at ${text} not null,
    last_seen_at ${text} not null,
    expires_at ${text} not null
  )`,
  `create index sign_ins_by_account on sign_ins (account_id)`,

  `create table codes (
    code_hash ${text} primary key,
    email_key ${text} not null,
    purpose ${text},
    verified_at ${text},
    expires_at ${text} not null
  )`,
  `create index codes_by_email on codes (email_key)`,

  `create table requests (
    id ${id},
    kind ${text} not null,
    status ${text} not null,
    subject_key ${text} not null,
    claim_key ${text},
    group_id ${text},
    account_id integer references accounts (id),
    submitter ${text},
    username ${text} not null,
    first_name ${text} not null,
    last_name ${text} not null,
    email ${text} not null,
    search_text ${text} not null,
    reason ${text} not null,
    payload ${text} not null,
    email_confirmed_at ${text},
    adjudicator ${text},
    created_at ${text} not null,
    updated_at ${text} not null
  )`,
  `create unique index requests_open_subject on requests (kind, subject_key) where status in ('pending', 'incomplete')`,
  `create unique index requests_open_claim on requests (kind, claim_key) where status in ('pending', 'incomplete')`,
  `create index requests_by_status on requests (status, kind, id)`,
  `create index requests_by_subject on requests (kind, subject_key, id)`,
  `create index requests_by_account on requests (account_id, id)`,
  `create index requests_by_submitter on requests (submitter, id)`,
  `create index requests_by_group on requests (group_id, status, id)`,

  `create table request_updates (
    id ${id},
    request_id integer not null references requests (id),
    event ${text} not null,
    status ${text} not null,
    author ${text} not null,
    comment ${text} not null,
    created_at ${text} not null
  )`,
  `create index request_updates_by_request on request_updates (request_id, id)`,

  `create table links (
    secret_hash ${text} primary key,
    purpose ${text} not null,
    request_id integer references requests (id),
    expires_at ${text} not null
  )`,

  `create table audit_log (
    sequence bigint primary key,
    recorded_at ${text} not null,
    actor ${text},
    source ${text} not null,
    action ${text} not null,
    subject ${text},
    group_id ${text},
    details ${text} not null,
    hash ${text} not null
  )`,

  `create table jobs (
    id ${id},
    type ${text} not null,
    payload ${text} not null,
    created_at ${text} not null,
    run_at ${text} not null,
    attempts integer not null default 0,
    last_error ${text},
    failed_at ${text}
  )`,
  `create index jobs_due on jobs (run_at, id) where failed_at is null`,

  `create table scheduled_rules (name ${text} primary key, run_at ${text} not null)`,

  `create table throttles (
    name ${text} primary key,
    hits integer not null,
    last_hit_at ${text} not null,
    expires_at ${text} not null
  )`,

  `create table used_challenges (nonce ${text} primary key, expires_at ${text} not null)`,
];
