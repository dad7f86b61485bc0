import type { Migration } from './migration.ts';

export const mailingLists: Migration = ({ text }) => [
  `create table mailing_lists (
    id ${text} primary key,
    group_id ${text} not null references user_groups (id),
    permission_group ${text} not null,
    description ${text} not null,
    search_text ${text} not null,
    posting_permissions ${text} not null check (posting_permissions in ('closed', 'open', 'announce')),
    automatic_subscription integer not null,
    server_stamp ${text},
    created_at ${text} not null
  )`,
  `create index mailing_lists_by_group on mailing_lists (group_id, id)`,

  `create table list_choices (
    list_id ${text} not null references mailing_lists (id),
    account_id integer not null references accounts (id),
    is_subscribed integer not null,
    is_digest integer not null,
    primary key (list_id, account_id)
  )`,
  `create index list_choices_by_account on list_choices (account_id)`,

  `create table list_placements (
    list_id ${text} not null references mailing_lists (id),
    email ${text} not null,
    role ${text} not null,
    account_id integer not null references accounts (id),
    is_confirmed integer not null,
    primary key (list_id, email, role)
  )`,
  `create index list_placements_by_account on list_placements (account_id)`,

  `create table list_accepted_senders (
    list_id ${text} not null references mailing_lists (id),
    email ${text} not null,
    accepted_by ${text} not null,
    created_at ${text} not null,
    primary key (list_id, email)
  )`,
  `create index list_accepted_senders_by_email on list_accepted_senders (email)`,

  `create table leases (name ${text} primary key, holder ${text} not null, expires_at ${text} not null)`,
];
