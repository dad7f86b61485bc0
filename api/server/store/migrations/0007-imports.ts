import type { Migration } from './migration.ts';

export const imports: Migration = ({ text }) => [
  `create table import_progress (
    account_id integer primary key references accounts (id),
    done integer not null,
    total integer not null,
    expires_at ${text} not null
  )`,
];
