import type { Migration } from './migration.ts';

export const signInMethods: Migration = ({ text }) => [
  `create table certificates (
    account_id integer primary key references accounts (id),
    fingerprint ${text} not null unique,
    details ${text} not null
  )`,

  `create table securid_credentials (
    account_id integer primary key references accounts (id),
    pin_hash ${text},
    sealed_seed ${text},
    last_step integer
  )`,

  `create table securid_challenges (
    secret_hash ${text} primary key,
    account_id integer not null references accounts (id),
    state ${text} not null,
    round integer not null,
    expires_at ${text} not null
  )`,

  `create table founding_admins (account_id integer primary key references accounts (id))`,
  `insert into founding_admins (account_id) select account_id from account_roles where role = 'site-admin'`,
];
