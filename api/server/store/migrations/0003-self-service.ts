import type { Migration } from './migration.ts';

export const selfService: Migration = ({ id, text }) => [
  `alter table accounts add column renewal_reminded_days integer`,
  `create index accounts_by_renewal on accounts (renewal_due_at, renewal_reminded_days) where status = 'active'`,

  `create table subscriptions (
    account_id integer not null references accounts (id),
    service ${text} not null,
    primary key (account_id, service)
  )`,

  `create table access_tokens (
    id ${id},
    account_id integer not null references accounts (id),
    kind ${text} not null,
    token_hash ${text} not null unique,
    description ${text} not null,
    search_text ${text} not null,
    issued_at ${text} not null,
    expires_at ${text} not null,
    last_used_at ${text}
  )`,
  `create index access_tokens_by_account on access_tokens (account_id, kind, id)`,

  `create table access_token_scopes (
    token_id integer not null references access_tokens (id) on delete cascade,
    group_name ${text} not null,
    primary key (token_id, group_name)
  )`,
  `create index access_token_scopes_by_name on access_token_scopes (group_name)`,
];
